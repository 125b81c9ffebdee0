"""How many people travel."""

import re

from core.language.trips.words import CAPITAL, COUNT, GROUPS, MONTH, WEEKDAY

EVERYONE = (
    r"people|persons?|personen|ppl|pax|travell?ers?|individuals?|passengers?|guests|tourists|folks|heads"
    r"|members|tickets"
    r"|seats|attendees|participants|adventurers|souls|of us"
)
ADULTS = (
    r"adults?|grown-?ups?|seniors?|men|women|guys|girls|ladies|students|retirees|gentlemen|hikers|backpackers"
    r"|foodies|professionals|lads|blokes|gals|gents|pensioners|vegetarians|vegans|smokers|nurses|teachers"
    r"|pupils|college kids"
)
_YOUNG = (
    r"kids?|child(?:ren)?|toddlers?|bab(?:y|ies)|infants?|teens?|teenagers?|sons?|daughters?|little (?:1|ones)|twins"
    r"|grand(?:kids?|child(?:ren)?|sons?|daughters?)|boys?|newborn|\d+[ -]years?[ -]old(?! (?:son|daughter|kid"
    r"|child|boy|girl|twin))"
)
_FRIENDS = (
    r"friends?|colleagues?|co-?workers?|buddies|buddy|mates?|pals?|others?|companions?|relatives?|cousins?"
    r"|siblings?|sisters?|brothers?|besties?|classmates?|flatmates?|housemates?|neighbou?rs?|teammates?|clients?"
)
_PARTNERS = (
    r"wife|wives|husbands?|partners?|spouses?|girlfriends?|boyfriends?|fianc\w+|(?:other|better) half|significant other"
    r"|missus|hubby|gf|bf|sweetheart|mom|mum|mother|dad|father|parents|in-laws|grand(?:ma|pa|mother|father|parents)"
    r"|gran|granny|nan|roommates?|aunts?|uncles?|nieces?|nephews?|boss|assistant"
)
_ANYONE = f"{_YOUNG}|{_FRIENDS}|{_PARTNERS}"
_ADJECTIVES = (
    r"(?:(?:other|more|young|small|little|close|best|good|old|college(?! kids)|adult|teenage|elderly|of my|of our"
    r"|older|younger|big|work|school|dear|fellow|additional|grown|\d+[ -]years?[ -]old) ){0,2}"
)
_ALONE = (
    r"\b(?:solo|alone|by myself|on my own|just (?:me|myself)|only me|myself only|for myself|single (?:person"
    r"|travell?er|adult|individual)|single-person|lone|only 1 (?:going|travell?ing)|nobody else|unaccompanied)\b"
)
_TOTALS = (
    r"\b(?:group|party|family|team|crew|gang|squad|total|band|household"
    rf"|bunch|delegation|club|class) of {COUNT}(?! (?:{ADULTS}) (?:and|plus|with) )",
    r"\b(?:people|travell?ers|guests|pax|passengers|persons|(?:party|group) size|headcount|party"
    rf"|group|family|who|count|travell?ing)(?: is| will be| numbers| has| totals| (?:consists|is made up) of| comprises"
    rf"| includes| ?[:=]|(?<=size)|(?<=count)|(?<=pax)) ?{COUNT}(?! {_ADJECTIVES}(?:{ADULTS}|{_YOUNG}|couples))",
    rf"(?<!ing with )(?<!go with )(?<!me with )(?<!and )(?<!plus ){COUNT}[ -]?(?:{EVERYONE}|strong|member|man)\b",
    r"\b(?:we are|we're|we'll be|we will be|there are|there will be|there'll be|we number|makes"
    rf"|that's) {COUNT}(?![ -]{_ADJECTIVES}(?:{ADULTS}|{_YOUNG}|couples))",
    rf"{COUNT} (?:in (?:total|all|our|the|my)|altogether|total)\b",
)
_NOT_TRAVELLERS = (
    r"\b(?:under|below|younger than|aged?|ages)(?: the age of| age)? \d+(?:(?:,| and|, and) \d+\b(?! [a-z]))*"
    rf"|\b(?:{_FRIENDS}|{_PARTNERS}|people|guests) (?:over\b(?! [_\d])|round\b(?![ -]trip)|who lives?"
    r"|(?:will |may |might |to |can )?(?:visit(?:ing)? us|drop|stop by|come over))"
    rf"|\b(?:visit|see|meet|invite|host)\w* (?:my|our|a|\d+) (?:{_FRIENDS}|{_PARTNERS}|{_YOUNG})"
    rf"|\b(?:home|behind) with (?:my |our |the )?(?:{_PARTNERS})"
    r"|\b1 of us\b|\b\d+ of us (?:smokes?|can't|cannot|hates?|doesn't|don't|won't|gets)\b"
)
_AGES = r"\b(?:the|our|my) (kids|children|boys|girls|sons|daughters),? \(?(?:age[ds] )?(\d\d?(?:(?:,| and) \d\d?)+)"
_BARE_COUNT = rf"\b(?:for|us|x) ?{COUNT}\b(?![ -]?(?:hours?|rooms?|stars?|meals?|dogs?|cats?|pets?))|{COUNT}x?p\b"
_UNKNOWN_FOLK = (  # a count of something that goes: "5 cyclists want to"
    rf"(?:^|[.!;,] ){COUNT} (?:[a-z]+ )?[a-z]+(?:ers|ors|ists|ians|ies|ds|ts|es)(?<!nights)(?<!cities)"
    r"(?:, _| from _| (?:are|want|need|would|going|travell?ing|heading|looking|seek)\b)"
)
_SEVERAL_GROUPS = rf"{COUNT} (?:families|groups|teams|households) of (\d\d?)\b"
_ME_AND_SOME = rf"\b(?:me|myself) (?:plus|and) {COUNT}\b(?![ -](?:dog|cat|pet))"
_GROUP = rf"\b({'|'.join(GROUPS)})\b(?! of (?:_|\w*(?:days|nights|hours|weeks|things|meals|rooms|sights|dogs|cats)))"
_TWO = (
    r"\b(?:honeymoon\w*|newlyweds|mr\.? and mrs|(?:our|wedding) (?:\w+ ){0,2}anniversary|both of us|us both"
    r"|plus[ -]1)\b"
)
_REWRITES = {
    _NOT_TRAVELLERS: "",
    rf"\b\d+[ -]years?[ -]old (?={_ANYONE})": "",
    rf"\bi(?:'m| am) 1 of {COUNT}(?: (?:{_FRIENDS}))?": r"\1 people",
    r"\bx(?=\d\b)": "for ",
    r"\banother couple\b": "2 others",
    rf"{COUNT} is our number": r"\1 people",
    r"\bboth (?:of )?(?:my|our) ": "my 2 ",
    r"\b(?<!my )(?:mother|mom|mum|father|dad)(?: and |[-/])(?:daughter|son)\b": "pair",
    r"(?<!my )(?<!our )\b(?:mother|mom|mum|father|dad)(?:,| and) (?:mother|mom|mum|father|dad)\b(?=,"
    r"| and| plus)": "2 adults",
    rf"(?<=[:,] )(?=(?:{_PARTNERS})(?:,| and) (?:me|i|myself)\b)": "my ",
}


def count_named_companions(text: str) -> int:
    """Of "with Anna and Tom" or "Anna, Tom and I", in a text that still has its capitals."""
    name = rf"(?!(?i:{MONTH}|{WEEKDAY}|me|my)\b){CAPITAL}[a-z]+(?<!ian)(?<!ese)(?<!can)(?<!ish)(?<!nch)(?<!ean)"
    names = rf"{name}(?:(?:, | and ){name})*"
    match = re.search(
        r"\b(?:(?<![Ss]taying )(?<![Ss]tay )(?<!up )(?<![Ff]ly )(?<![Ff]lying )with|[Mm]e and"
        rf"|[Mm]e,) ({names})(?=[,.;)]|$| (?:from|to"
        r"|on|in|for)\b)",
        text,
    )
    match = match or re.search(rf"(?:^|[.:;,] |for )({names}) and (?:I|me)\b", text)
    return len(re.split(", | and ", match[1])) if match else 0


def count_people(text: str, named: int) -> int | None:
    """A stated total wins; otherwise everyone who is mentioned is counted. `named` companions are known by name."""
    text = _plainer(text)
    if (total := _stated_total(text)) is not None:
        return total
    bare = re.search(_BARE_COUNT, text)
    count = int(bare[1] or bare[2]) if bare else None
    if counted := _count_companions(text) or (named and 1 + named):
        return max(counted, count or 0)  # not everyone need be mentioned
    if match := re.search(_ME_AND_SOME, text):
        return int(match[1]) + 1
    return _implied(text) if count is None else count


def _plainer(text: str) -> str:
    """Without those who stay behind, and with a number or a "my" before each of the others."""
    text = re.sub(_AGES, lambda match: f"{len(re.findall('[0-9]+', match[2]))} {match[1]}", text)
    for pattern, plain in _REWRITES.items():
        text = re.sub(pattern, plain, text)
    return text


def _stated_total(text: str) -> int | None:
    if match := re.search(_SEVERAL_GROUPS, text):
        return int(match[1]) * int(match[2])
    match = next(filter(None, (re.search(pattern, text) for pattern in _TOTALS)), None)
    return int(match[1]) + _besides(match) if match else None


def _implied(text: str) -> int | None:
    if match := re.search(_UNKNOWN_FOLK, text):
        return int(match[1])
    if match := re.search(_GROUP, text):
        return GROUPS[match[1]]
    return 2 if re.search(_TWO, text) else 1 if re.search(_ALONE, text) else None


def _besides(count: re.Match[str]) -> int:
    """Those whom the number leaves out: the speaker, or the baby in "the two of us and the baby"."""
    before, after = count.string[: count.start()], count.string[count.end() :]
    if more := re.match(
        rf",? (?:and|plus)( (?:\S+ ){{1,3}}?(?:{_ANYONE})\b)(?! (?:is|are|will|has|have|smokes?|can|does|do)\b)", after
    ):
        return _mentioned(_ANYONE, more[1])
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
    stated = re.search(rf"\b(?:for|are|we're) {COUNT} (?:{_FRIENDS})\b(?! and (?:me|myself|i)\b)", text)
    if friends and not partners and not young and (stated or not with_me):
        return friends
    speakers = 2 if young and not partners and not friends and re.search(r"\b(?:we|our|couple)\b", text) else 1
    return speakers + young + friends + partners


def _mentioned(nouns: str, text: str) -> int:
    """Each noun counts once, however often it comes up. "My friends" gives no number."""
    pattern = rf"(?:{COUNT}|\b(a couple of|an?|the|my|our|his|her|and)) {_ADJECTIVES}({nouns})\b(?![ -]friendly|'s)"
    found: dict[str, int] = {}
    for number, word, noun in re.findall(pattern, text):
        if number:
            count = int(number)
        elif noun in ("parents", "grandparents", "in-laws", "twins") or word == "a couple of":
            count = 2
        else:
            count = int(not re.fullmatch(rf"\w*[^s]s|children|\w*men|{EVERYONE}", noun) or noun == "missus")
        found[noun] = max(found.get(noun, 0), count)
    return sum(found.values())
