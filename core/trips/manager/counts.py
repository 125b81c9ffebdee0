"""How many cities, how many people, and how much money."""

import re
from decimal import Decimal
from typing import NamedTuple

from core.trips.manager.words import Remaining
from core.trips.money import CURRENCY, NUMBER, currency_of, to_decimal

_COUNT = r"(?<![\w.,])(\d{1,4})"
_GROUPS = {"couple": 2, "pair": 2, "duo": 2, "twosome": 2, "trio": 3, "threesome": 3, "foursome": 4, "quartet": 4}
_CITIES = r"(?:cit(?:y|ies)|towns?|stops?|destinations?|locations|places(?! to (?:eat|stay)))\b"
_EVERYONE = (
    r"people|persons?|ppl|pax|travell?ers?|individuals?|passengers?|guests|tourists|folks|heads|members|tickets"
    r"|seats|attendees|participants|adventurers|souls|of us"
)
_ADULTS = r"adults?|grown-?ups?|seniors?|men|women|guys|girls|ladies|students"
_YOUNG = (
    r"kids?|child(?:ren)?|toddlers?|bab(?:y|ies)|infants?|teens?|teenagers?|sons?|daughters?|little 1s?|twins"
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
_MONEY_WORDS = r"budget|spend|afford|cost|total|under|max|cap|limit|exceed|within|up to|at most|more than|funds|ceiling"


class Budget(NamedTuple):
    amount: Decimal
    currency: str
    each_person: bool
    each_day: bool


def take_city_count(text: Remaining) -> int | None:
    between = (
        r"(?:(?!days?\b|nights?\b|people|persons?|to\b|in\b|for\b|and\b|visit|see|tour|explor|cover)[a-z_']+,? ){0,3}"
    )
    for match in text.take(rf"(?:{_COUNT}|\b(couple|pair|trio)(?= of))[ -]{between}{_CITIES}"):
        return int(match[1]) if match[1] else _GROUPS[match[2]]
    for match in text.take(
        rf"\b{_CITIES}(?: to visit)? ?[:=] ?(\d\d?)\b|\b(?:visit\w*|see\w*|pick|any) (\d) of (?:its|them|the)\b"
    ):
        return int(match[1] or match[2])
    return None


def take_budget(text: Remaining) -> Budget | None:
    """Of several amounts, the one that is called the budget; a bare number counts if it is large or so called."""
    pattern = rf"(?P<before>{CURRENCY})? ?(?<![\d.,])(?P<number>{NUMBER})(?: ?(?P<after>{CURRENCY})(?! ?\d))?"
    ranked = []
    for match in re.finditer(pattern, text.text):
        amount = to_decimal(match["number"], None)
        before, after = text.text[: match.start()].rpartition(";")[2][-40:], text.text[match.end() :][:40]
        currency = match["before"] or match["after"]
        if amount is None or (
            not currency and re.match(rf"[ -]?(?:{_EVERYONE}|{_ADULTS}|km|miles|[a-z]?\d|:\d)", after)
        ):
            continue
        called = bool(
            re.search(_MONEY_WORDS, before) or re.match(r" ?(?:\w+ )?(?:budget|total|max|tops|to spend)", after)
        )
        if currency or amount >= 200 or re.search(r"budget(?: of| is|:)? ?$", before) or (called and amount >= 50):
            each_person = re.match(
                r" ?(?:a day |per day )?(?:each\b|apiece|pp\b|p\.p\.|(?:per |a |/ ?|for each )(?:person|head"
                r"|travell?er|adult|of us))",
                after,
            )
            each_person = each_person or re.search(r"(?:each of us|we each|per[ -]person)[a-z :]*$", before)
            each_day = re.match(r" ?(?:each |per person )?(?:(?:per |a |/ ?|each )day|daily)", after) or re.search(
                r"daily budget[a-z :]*$", before
            )
            partial = bool(re.match(r" ?(?:per |a |/ ?)(?:night|meal)", after))
            stale = bool(re.search(r"\b(?:was|not|instead of|from|originally) ?$", before))
            budget = Budget(amount, currency_of(currency or ""), bool(each_person), bool(each_day))
            if not partial:
                ranked.append(
                    ((not stale, bool(currency), not each_person and not each_day, called, amount), match, budget)
                )
    if not ranked:
        return None
    for _, match, _ in ranked:
        text.mask(match.start() + match[0].startswith(" "), match.end())
    return max(ranked, key=lambda entry: entry[0])[2]


def count_people(text: str) -> int | None:
    """A stated total wins; otherwise everyone who is mentioned is counted."""
    text = re.sub(
        r"\b(?:under|below|younger than|over|aged?|ages)(?: the age of| age)? \d+(?:(?:,| and|, and) \d+\b(?! [a-z]))*",
        "",
        text,
    )
    text = re.sub(
        rf"\b(?:{_FRIENDS}|{_PARTNERS}|people|guests) (?:over|round|who lives?|(?:will |may |might |to "
        r"|can )?(?:visit(?:ing)? us|drop|stop by|come over))",
        "",
        text,
    )
    text = re.sub(
        rf"\b(?:visit|see|meet|invite|host)\w* (?:my|our|a|\d+) (?:{_FRIENDS}|{_PARTNERS}|{_YOUNG})", "", text
    )
    text = re.sub(r"\b\d+ of us (?:is|has|have|smokes?|can't|cannot|hates?|doesn't|don't|won't|gets)\b", "", text)
    totals = (
        r"\b(?:group|party|family|team|crew|gang|squad|total|band|household"
        rf"|bunch) of {_COUNT}(?! (?:{_ADULTS}) (?:and|plus|with) )",
        r"\b(?:people|travell?ers|guests|pax|passengers|persons|(?:party|group) size|headcount|party"
        rf"|group)(?: is| ?[:=]) ?{_COUNT}(?! (?:{_ADULTS}))",
        rf"(?<!with )(?<!and )(?<!plus ){_COUNT}[ -]?(?:{_EVERYONE}|strong|member|man)\b",
        r"\b(?:we are|we're|we'll be|we will be|there are|there will be|there'll be|we number|makes"
        rf"|that's) {_COUNT}(?![ -]{_ADJECTIVES}(?:{_ADULTS}|{_YOUNG}|couples))",
        rf"{_COUNT} (?:in (?:total|all|our|the|my)|altogether|total)\b",
        rf"\b(?:with|and|plus) {_COUNT} (?:of us|travell?ers?|people|persons?)\b(?<!_)",
    )
    for pattern in totals:
        if match := re.search(pattern, text):
            return int(match[1]) + _besides_me(match)
    if counted := _count_companions(text):
        return counted
    if match := re.search(
        rf"\b(?:for|us|x) ?{_COUNT}\b(?![ -]?(?:hours?|rooms?|stars?|meals?|dogs?|cats?|pets?))|{_COUNT}x?p\b", text
    ):
        return int(match[1] or match[2])
    if match := re.search(rf"\b({'|'.join(_GROUPS)})\b(?! of (?!us|friends|travel|adults))", text):
        return _GROUPS[match[1]]
    if re.search(r"\b(?:honeymoon\w*|newlyweds|both of us|us both|plus[ -]1)\b", text):
        return 2
    return 1 if re.search(_ALONE, text) else None


def _besides_me(count: re.Match[str]) -> bool:
    before, after = count.string[: count.start()], count.string[count.end() :]
    joining = re.match(r" (?:\w+ ){0,3}(?:with|besides|joining|join|plus|and) (?:me|myself)\b", after)
    return bool(joining or re.search(r"\b(?:me|myself|i|i'm (?:going|travell?ing)|bring\w*) $", before))


def _count_companions(text: str) -> int:
    def count(nouns: str) -> int:
        pattern = (
            rf"(?:{_COUNT}|\b(a couple of|an?|the|my|our|his|her|and)) {_ADJECTIVES}({nouns})\b(?![ -]friendly|'s)"
        )
        found: dict[str, int] = {}
        for number, word, noun in re.findall(pattern, text):
            plural = noun in ("parents", "grandparents", "twins") or word == "a couple of"
            unnumbered = not number and not plural and (noun.endswith("s") or noun == "children") and noun != "boss"
            found[noun] = max(found.get(noun, 0), int(number) if number else 0 if unnumbered else 1 + plural)
        return sum(found.values())

    young, friends, partners = count(_YOUNG), count(f"{_FRIENDS}|people"), count(_PARTNERS)
    if adults := count(_ADULTS) + 2 * count("couples"):
        return adults + young + bool(re.search(r"\bother adults?\b|\b(?:me|myself) (?:and|plus) \d+ adult", text))
    if not (young or friends or partners):
        return 0
    with_me = re.search(
        r"\b(?:me|myself|i|my|with|plus|others?)\b",
        re.sub(r"\b(?:help|give|find|get|make|plan|book|build) me\b|with (?:a |_)", "", text),
    )
    stated = re.search(rf"\b(?:for|are|we're) {_COUNT} (?:{_FRIENDS})\b(?! and (?:me|myself|i)\b)", text)
    if friends and not partners and not young and (stated or not with_me):
        return friends
    parents = 2 if young and not partners and not friends and re.search(r"\b(?:we|our|couple)\b", text) else 1
    return parents + young + friends + partners
