"""How many cities, and how many people."""

import re

from core.trips.manager.words import Remaining

_COUNT = r"(?<![\w.,])(\d{1,4})"
_GROUPS = {"couple": 2, "pair": 2, "duo": 2, "twosome": 2, "trio": 3, "threesome": 3, "foursome": 4, "quartet": 4}
_CITIES = r"(?:cit(?:y|ies)|towns?|stops?|destinations?|locations|places(?! to (?:eat|stay)))\b"
EVERYONE = (
    r"people|persons?|ppl|pax|travell?ers?|individuals?|passengers?|guests|tourists|folks|heads|members|tickets"
    r"|seats|attendees|participants|adventurers|souls|of us"
)
ADULTS = (
    r"adults?|grown-?ups?|seniors?|men|women|guys|girls|ladies|students|retirees|gentlemen|hikers|backpackers"
    r"|foodies|professionals"
)
_YOUNG = (
    r"kids?|child(?:ren)?|toddlers?|bab(?:y|ies)|infants?|teens?|teenagers?|sons?|daughters?|little (?:1|ones)|twins"
    r"|\d+-year-old"
)
_FRIENDS = (
    r"friends?|colleagues?|co-?workers?|buddies|buddy|mates?|pals?|others?|companions?|relatives?|cousins?"
    r"|siblings?|sisters?|brothers?"
)
_PARTNERS = (
    r"wife|husband|partner|spouse|girlfriend|boyfriend|fianc\w+|other half|mom|mum|mother|dad|father|parents"
    r"|grand(?:ma|pa|mother|father|parents)|roommate|aunt|uncle|niece|nephew|boss"
)
_ADJECTIVES = (
    r"(?:(?:other|more|young|small|little|close|best|good|old|college|adult|teenage|elderly|of my|of our) ){0,2}"
)
_ALONE = (
    r"\b(?:solo|alone|by myself|on my own|just (?:me|myself)|only me|myself only|for myself|single (?:person"
    r"|travell?er|adult|individual)|single-person|lone|only 1 (?:going|travell?ing)|nobody else|unaccompanied)\b"
)
_TOTALS = (
    r"\b(?:group|party|family|team|crew|gang|squad|total|band|household"
    rf"|bunch) of {_COUNT}(?! (?:{ADULTS}) (?:and|plus|with) )",
    r"\b(?:people|travell?ers|guests|pax|passengers|persons|(?:party|group) size|headcount|party"
    rf"|group)(?: is| ?[:=]) ?{_COUNT}(?! (?:{ADULTS}))",
    rf"(?<!ing with )(?<!go with )(?<!me with )(?<!and )(?<!plus ){_COUNT}[ -]?(?:{EVERYONE}|strong|member|man)\b",
    r"\b(?:we are|we're|we'll be|we will be|there are|there will be|there'll be|we number|makes"
    rf"|that's) {_COUNT}(?![ -]{_ADJECTIVES}(?:{ADULTS}|{_YOUNG}|couples))",
    rf"{_COUNT} (?:in (?:total|all|our|the|my)|altogether|total)\b",
)
_NOT_TRAVELLERS = (
    r"\b(?:under|below|younger than|aged?|ages)(?: the age of| age)? \d+(?:(?:,| and|, and) \d+\b(?! [a-z]))*"
    rf"|\b(?:{_FRIENDS}|{_PARTNERS}|people|guests) (?:over\b(?! [_\d])|round\b(?![ -]trip)|who lives?"
    r"|(?:will |may |might |to |can )?(?:visit(?:ing)? us|drop|stop by|come over))"
    rf"|\b(?:visit|see|meet|invite|host)\w* (?:my|our|a|\d+) (?:{_FRIENDS}|{_PARTNERS}|{_YOUNG})"
    rf"|\b(?:home|behind) with (?:my |our |the )?(?:{_PARTNERS})"
    r"|\b1 of us\b|\b\d+ of us (?:smokes?|can't|cannot|hates?|doesn't|don't|won't|gets)\b"
)
_BARE_COUNT = rf"\b(?:for|us|x) ?{_COUNT}\b(?![ -]?(?:hours?|rooms?|stars?|meals?|dogs?|cats?|pets?))|{_COUNT}x?p\b"
_BEFORE_CITIES = (
    r"(?:(?!days?\b|nights?\b|people|persons?|to\b|in\b|for\b|and\b|visit|see|tour|explor|cover)[a-z_']+,? ){0,3}"
)
_CITY_COUNTS = (
    rf"{_COUNT}[ -]{_BEFORE_CITIES}{_CITIES}",
    rf"\b(couple|pair|trio) of {_BEFORE_CITIES}{_CITIES}",
    rf"\b{_CITIES}(?: to visit)? ?[:=] ?(\d\d?)\b",
    r"\b(?:visit\w*|see\w*|pick|any) (\d) of (?:its|them|the)\b",
)


def take_city_count(text: Remaining) -> int | None:
    for pattern in _CITY_COUNTS:
        for match in text.take(pattern):
            return _GROUPS.get(match[1]) or int(match[1])
    return None


def count_people(text: str) -> int | None:
    """A stated total wins; otherwise everyone who is mentioned is counted."""
    text = re.sub(_NOT_TRAVELLERS, "", text)
    for pattern in _TOTALS:
        if match := re.search(pattern, text):
            return int(match[1]) + _besides_me(match)
    if counted := _count_companions(text):
        return counted
    if match := re.search(rf"\b(?:me|myself) (?:plus|and) {_COUNT}\b(?![ -](?:dog|cat|pet))", text):
        return int(match[1]) + 1
    if match := re.search(_BARE_COUNT, text):
        return int(match[1] or match[2])
    if match := re.search(
        rf"\b({'|'.join(_GROUPS)})\b(?! of (?:_|\w*(?:days|nights|hours|weeks|things|meals|rooms|sights|dogs|cats)))",
        text,
    ):
        return _GROUPS[match[1]]
    if re.search(r"\b(?:honeymoon\w*|newlyweds|both of us|us both|plus[ -]1)\b", text):
        return 2
    return 1 if re.search(_ALONE, text) else None


def _besides_me(count: re.Match[str]) -> bool:
    before, after = count.string[: count.start()], count.string[count.end() :]
    joining = re.match(r" (?:\w+ ){0,3}(?:with|besides|joining|join|plus|and) (?:me|myself)\b", after)
    return bool(joining or re.search(r"\b(?:me|myself|i|i'm (?:going|travell?ing)|bring\w*) $", before))


def _count_companions(text: str) -> int:
    young, friends = _mentioned(_YOUNG, text), _mentioned(f"{_FRIENDS}|{EVERYONE}", text)
    partners = _mentioned(_PARTNERS, text)
    if adults := _mentioned(ADULTS, text) + 2 * _mentioned("couples", text):
        return adults + young + bool(re.search(r"\bother adults?\b|\b(?:me|myself) (?:and|plus) \d+ adult", text))
    if not (young or friends or partners):
        return 0
    company = re.sub(r"\b(?:help|give|find|get|make|plan|book|build) me\b|with (?:a (?:\w+ )?budget|_)", "", text)
    with_me = re.search(r"\b(?:me|myself|i|my|with|plus|others?)\b", company)
    stated = re.search(rf"\b(?:for|are|we're) {_COUNT} (?:{_FRIENDS})\b(?! and (?:me|myself|i)\b)", text)
    if friends and not partners and not young and (stated or not with_me):
        return friends
    speakers = 2 if young and not partners and not friends and re.search(r"\b(?:we|our|couple)\b", text) else 1
    return speakers + young + friends + partners


def _mentioned(nouns: str, text: str) -> int:
    """Each noun counts once, however often it comes up. "My friends" gives no number."""
    pattern = rf"(?:{_COUNT}|\b(a couple of|an?|the|my|our|his|her|and)) {_ADJECTIVES}({nouns})\b(?![ -]friendly|'s)"
    found: dict[str, int] = {}
    for number, word, noun in re.findall(pattern, text):
        if number:
            count = int(number)
        elif noun in ("parents", "grandparents", "twins") or word == "a couple of":
            count = 2
        else:
            count = int(not re.fullmatch(rf"\w*[^s]s|children|\w*men|{EVERYONE}", noun))
        found[noun] = max(found.get(noun, 0), count)
    return sum(found.values())
