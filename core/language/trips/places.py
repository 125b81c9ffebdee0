"""Where the trip starts and where it goes. The shortlist's own cities are recognised in any phrasing."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from core.domain.trip_options import Shortlist
from core.language.trips.gazetteer import city_names, is_famous, is_region, known_city, place_key, regions
from core.language.trips.words import CAPITAL, MONTH, WEEKDAY, Remaining

Cue = Literal["origin", "destination", "home", "excluded", ""]

_ORIGIN = (
    r"from|out of|leav\w+|depart\w*(?: city| point)?|origin\w*|(?:start|begin|commenc|originat|kick)\w*(?: \w+){0,3}"
    r" (?:in|at)|start(?:ing)?(?: point| city)?|(?:based|live|lives|living|located|i'?m|i am|we're|we are) in"
    r"|moved (?:from \w+(?: \w+)? )?to|home(?: city| town| base|town| airport)?(?: of| in)?|ex"
)
_DESTINATION = (
    r"to|towards?|into|in|for|at|visit\w*|see|seeing|explor\w+|tour\w*|around|across|through(?:out)?|via|within"
    r"|destinations?|then|covering|hit"
)
_HOME = r"(?:back|return\w*|home)(?: home)? (?:to|in)"
_LINK = r"(?: is| will be|:| ?=)? (?:the (?:city|state) of |the )?$"
_CUES: dict[Cue, re.Pattern[str]] = {
    "excluded": re.compile(
        r"\b(?:not|skip\w*|avoid\w*|except|instead of|rather than|(?:moved|originally|relocated) from"
        r"|(?:already|previously)(?: \w+)?)(?: (?:to|in|visit))? $",
        re.I,
    ),
    "home": re.compile(rf"\b(?:{_HOME}){_LINK}", re.I),
    "destination": re.compile(rf"\b(?:back|home|return\w*) from{_LINK}", re.I),
    "origin": re.compile(rf"\b(?:{_ORIGIN}){_LINK}", re.I),
}
_TOWARDS = re.compile(rf"\b(?:{_DESTINATION}){_LINK}", re.I)
_NO_PLACE = (
    rf"(?i:{MONTH}|{WEEKDAY}|i|we|my|our|the|a|an|on|in|at|for|to|from|with|and|by|next|this|today|tomorrow|between"
    r"|budget|usd|eur|gbp|please|plan|trip|go|travel|visit|see|fly|drive|stay|home|somewhere|easter|christmas|no"
    r"|italian|french|chinese|indian|mexican|american|mediterranean|japanese|thai|under|over|starting|leaving"
    r"|grand(?:ma|pa)|granny|mum|mom|dad|weekend|day|need|want|going|departing|returning|back|solo|just|only|me|us|it"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|a?round|about|off|up|down|out|get|take|like|love|hi|hello"
    r"|destination|origin|departure|start|dates?|travell?ers?|people|itinerary|holiday|vacation)\b"
)
_WORD = rf"(?!{_NO_PLACE})(?:(?:St|Ste|Ft|Mt)\.|{CAPITAL}[^\W\d_]+(?:-[^\W\d_]{{2,}})*)"
_NAME = rf"(?<![\w'])(?:The (?=Hague))?{_WORD}(?: (?:(?:de|del|am|upon|la) )?{_WORD}){{0,3}}"
_ANY_WORDS = rf"(?!{_NO_PLACE})[^\W\d_]+(?: (?!{_NO_PLACE})[^\W\d_]+){{0,2}}"
_LOWER_CASE_PAIRS = (
    rf"\bfrom ({_ANY_WORDS}) to ({_ANY_WORDS})",
    rf"\b(?:to|in) ({_ANY_WORDS}),? from ({_ANY_WORDS})",
    rf"(?:^|(?<=[,:;] ))({_ANY_WORDS}) to ({_ANY_WORDS})",
)
_HEADS_THE_REQUEST = (
    rf",? (?:\(?from\b|for (?:\w+ ){{1,2}}(?:night|day|week)|trip|weekend|(?:in |on )?(?:\d|{MONTH}\b))"
)


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    kind: Literal["city", "region", "unknown"]
    cue: Cue


class Places(NamedTuple):
    origin: str
    cities: tuple[str, ...]
    region: str


def take_mentions(text: Remaining, shortlist: Shortlist) -> list[Mention]:
    original = text.text
    mentions = list(_known(original, shortlist))
    if sum(original[mention.start].isupper() for mention in mentions) > 1:  # then "a nice hotel" is not in Nice
        mentions = [mention for mention in mentions if mention.cue or not original[mention.start].islower()]
    for mention in mentions:
        text.mask(mention.start, mention.end)
    spans = [match.span() for match in re.finditer(_NAME, text.text)]
    if not mentions and not any(_cue(original, *span) for span in spans):  # all in lower case
        pair = next(filter(None, (re.search(pattern, original, re.I) for pattern in _LOWER_CASE_PAIRS)), None)
        famous = [word.span() for word in re.finditer(r"\w+", original) if is_famous(word[0])]
        spans = famous if len(famous) > 1 or not pair else [pair.span(1), pair.span(2)]
    for start, end in spans:
        name, cue = original[start:end], _cue(original, start, end)
        if city := known_city(name, shortlist):
            mentions.append(Mention(start, end, city, "city", cue))
        elif cue := cue or _bare_destination(original, start, end, mentions):
            mentions.append(Mention(start, end, name.title() if name.islower() else name, "unknown", cue))
    return sorted(mentions)


def _bare_destination(text: str, start: int, end: int, mentions: list[Mention]) -> Cue:
    """As Vienna is in "to Prague and Vienna", "Berlin - Vienna" and "Vienna, 3 May", though the shortlist lacks it."""
    if any(m.cue == "origin" and _joins_two_ends(text, m, start) for m in mentions):
        return "destination"
    heads = not start and re.match(_HEADS_THE_REQUEST, text[end:], re.I)
    heads = heads or re.match(r" (?:trip|getaway|holiday|vacation|break|weekend|itinerary)\b", text[end:])
    if all(m.cue == "origin" for m in mentions) and (heads or is_famous(text[start:end])):
        return "destination"
    follows = any(m.cue == "destination" and text[m.end : start] == " and " for m in mentions)
    return "destination" if follows and re.match(r"$|[,.;]| (?:from|on|in|for|between|\d)", text[end:]) else ""


def _joins_two_ends(text: str, origin: Mention, start: int) -> bool:
    joint = " and " if text[: origin.start].lower().endswith("between ") else " ?[->/] ?"
    return bool(re.fullmatch(joint, text[origin.end : start]))


def _known(text: str, shortlist: Shortlist) -> Iterator[Mention]:
    """The longest name wins, so Kansas City is not Kansas."""
    cities, areas = city_names(shortlist), regions()
    words = list(re.finditer(r"\w+", text))
    taken = 0
    for index, first in enumerate(words):
        for last in reversed(words[index : index + 5] if first.start() >= taken else []):
            start, end = first.start(), last.end()
            key = place_key(text[start:end])
            if key not in cities and key not in areas:
                continue
            cue = _cue(text, start, end)
            as_state = re.match(r" state\b", text[end:], re.I) or text[:start].lower().endswith("state of ")
            if key in cities and not (as_state and key in areas):
                yield Mention(start, end, cities[key], "city", cue)
            elif not re.search(r"\b(?:food|dishes|cuisines?|cooking|flavou?rs) (?:of|from) [\w, ]*$", text[:start]):
                yield Mention(start, end, areas[key], "region", cue)
            else:
                continue
            taken = end
            break


def _cue(text: str, start: int, end: int) -> Cue:
    before, after = text[max(0, start - 60) : start], text[end:]
    for cue, pattern in _CUES.items():
        if pattern.search(before):
            return cue
    if re.match(r"-based| is (?:home|where (?:i|we) (?:live|start)|(?:my|our|the) (?:home|start|origin))", after):
        return "origin"
    if _TOWARDS.search(before):
        return "destination"
    between = "| and" if before.lower().endswith("between ") else ""
    ahead = _ANY_WORDS if text[start:end].islower() and not before.strip() else _NAME
    return "origin" if re.match(rf"(?: to| ?[->/]{between}) ?(?:{ahead}|_)", after) else ""


def choose_places(text: str, mentions: list[Mention], shortlist: Shortlist, city_count: int | None) -> Places:
    pairs = zip([None, *mentions], mentions, strict=False)
    mentions = [mention for before, mention in pairs if not (before and _says_which(text, before, mention, shortlist))]
    wanted = [mention for mention in mentions if mention.cue != "excluded"]
    mentions = wanted if len({mention.name for mention in wanted}) > 1 else mentions  # "why not Prague?"
    origin = _origin(mentions, shortlist)
    others = [m for m in mentions if m is not origin and m.cue != "home"]
    home = origin.name if origin else ""
    cities = tuple(dict.fromkeys(m.name for m in others if m.kind == "city" and m.name != home))
    areas = [m.name for m in others if m.kind == "region" or is_region(m.name)]
    strange = [m for m in others if m.kind == "unknown" and m.cue == "destination" and m.name != home]
    strange.sort(key=lambda m: (not re.search(r"\b(?:to|in) $", text[: m.start], re.I), not is_famous(m.name)))
    unknown = [m.name for m in strange]
    if city_count and city_count > len(cities):
        region = next(iter(areas or unknown), "")
        return Places(home, tuple(city for city in cities if city != region), region)
    if cities:
        further = (m.name for m in others if m.kind == "unknown" and text[: m.start].endswith(("then ", "and ")))
        return Places(home, (*cities, *further), "")
    return Places(home, (), areas[0]) if areas else Places(home, tuple(unknown[:1]), "")


def _says_which(text: str, city: Mention, state: Mention, shortlist: Shortlist) -> bool:
    """In "Austin, Texas" the state is no destination."""
    joined = re.fullmatch(r",? \(?| in ", text[city.end : state.start])
    lodged = any(stay.city == state.name for stay in shortlist.lodgings)
    return bool(joined) and city.kind != "region" and is_region(state.name) and not lodged


def _origin(mentions: list[Mention], shortlist: Shortlist) -> Mention | None:
    """The words decide if they mark both ends. Otherwise home is the city that has rides but no lodging."""
    lodged = {stay.city for stay in shortlist.lodgings}
    marked = [m for m in mentions if m.cue == "origin"] + [m for m in mentions if m.cue == "home"]
    marked.sort(key=lambda m: (m.kind != "city", m.name in lodged))
    unlodged = [m for m in mentions if m.kind == "city" and m.name not in lodged and lodged - {""}]
    if unlodged and not (marked and all(m.cue == "destination" for m in unlodged)):
        alone = len({m.name for m in mentions}) == 1 and not marked and unlodged[0].cue == "destination"
        return None if alone else min(unlodged, key=lambda m: m not in marked)
    if marked:
        return marked[0]
    unmarked = [m for m in mentions if m.kind == "city" and not m.cue]
    return unmarked[0] if unmarked and unmarked[0] is mentions[0] and len(mentions) > 1 else None
