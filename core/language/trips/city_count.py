"""How many cities to visit."""

from core.language.trips.words import COUNT, GROUPS, Remaining

_CITIES = (
    r"(?:cit(?:y|ies)|towns?|stops?|destinations?|locations|locales|spots|metros|municipalities|urban \w+"
    r"|places(?! to (?:eat|stay)))\b"
)
_BEFORE_CITIES = (
    r"(?:(?!days?\b|nights?\b|people|persons?|to\b|in\b|for\b|and\b|visit|see|tour|explor|cover)[a-z_']+,? ){0,3}"
)
_CITY_COUNTS = (
    rf"{COUNT}[ -]{_BEFORE_CITIES}{_CITIES}",
    rf"\b(couple|pair|trio) of {_BEFORE_CITIES}{_CITIES}",
    rf"\b{_CITIES}(?: to visit)? ?[:=] ?(\d\d?)\b",
    r"\b(?:visit\w*|see\w*|pick|any) (\d) of (?:its|them|the)\b",
)


def take_city_count(text: Remaining) -> int | None:
    for pattern in _CITY_COUNTS:
        for match in text.take(pattern):
            return GROUPS.get(match[1]) or int(match[1])
    return None
