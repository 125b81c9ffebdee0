"""How many people travel."""

from collections import Counter

from core.language.engine.parser import Table, same
from core.language.engine.passage import Hit, Passage
from core.language.trips.words import with_capitals

_TOTALS = ("GROUPS", "GROUP_OF", "GROUP_IS", "HEADS", "WE_ARE", "IN_ALL")  # the surest first

TABLE: Table = {
    "GROUPS": {"NUMBER (families|groups|teams|households) of NUMBER": lambda groups, size: groups * size},
    "ME_AND_SOME": {"(me|myself) (plus|and) NUMBER !<no_heads>": lambda others: others + 1},
    "FOLK": {  # of whatever kind: "5 cyclists want to"
        "(^|<edge>) NUMBER [<word>] TOKEN ((,|from) Place|are|want|need|would|<going>|heading|looking|seek)": (
            lambda count, noun: count if noun.text.islower() and noun.text.endswith("s") else None
        )
    },
    "AGES": {"(the|<my>) <young> [,] [`(`] [age|aged|ages] NUMBER AGE+": lambda _, others: ("young", 1 + len(others))},
    "SOME_KIN": {
        "&<unnumbered> KIN": lambda kind: (kind, 0),
        "&<in_pairs> KIN": lambda kind: (kind, 2),
        "KIN": lambda kind: (kind, 1),
    },
    "COMPANIONS": {
        "<one_of_them> <kin_adjectives> SOME_KIN !<no_kin> | (:|,) &(<partners> (,|and) <me>) SOME_KIN": same,
        "NUMBER <kin_adjectives> KIN !<no_kin>": lambda count, kind: (kind, count),
        "(a couple of|both [of] <my>) <kin_adjectives> KIN": lambda kind: (kind, 2),
        "<parent> (,|and) <parent> &(,|and|plus) | [a] <parent> (and|-|/) (daughter|son)": ("adult", 2),
        "another couple": ("friend", 2),
        "&Ages MARK": same,
    },
    "JOINING": {"^ [,] (and|plus) [<my>|the|their] COMPANIONS !<speaks_of>": lambda companions: companions[1]},
}


def count_people(text: Passage) -> int | None:
    """A stated total wins; otherwise everyone who is mentioned is counted."""
    text = text.marked(text.find("AGES", "BYSTANDERS"))
    if total := next((found for rule in _TOTALS for found in text.find(rule)), None):
        return int(total.value) + _besides(text, total)
    if counted := _with_companions(text) or _with_names(text):
        return max(counted, text.first("FOR_SO_MANY") or 0)  # not everyone need be mentioned
    implied: int | None = text.first("ME_AND_SOME", "FOR_SO_MANY", "FOLK", "GROUP", "TWO", "ALONE")
    return implied


def _besides(text: Passage, total: Hit) -> int:
    """Those whom the number leaves out: the speaker, or the baby in "the two of us and the baby"."""
    return text[total.end :].first("JOINING") or int(text.around(total).has("one_more"))


def _with_companions(text: Passage) -> int:
    nouns: Counter[tuple[str, str]] = Counter()  # each counts once, however often it comes up
    for found in text.find("COMPANIONS"):
        kind, count = found.value
        nouns |= {(kind, text.tokens[found.end - 1].text): count}
    young, friends, partners, adults, couples = (
        sum(count for (its_kind, _), count in nouns.items() if its_kind == kind)
        for kind in ("young", "friend", "partner", "adult", "couple")
    )
    if adults or couples:
        return adults + 2 * couples + young + text.has("with_other_adults")
    if not young and not partners and (not friends or text.has("all_the_friends") or not text.find("SPEAKER")):
        return friends
    speakers = 2 if not partners and not friends and text.has("as_a_couple") else 1
    return speakers + young + friends + partners


def _with_names(text: Passage) -> int:
    """Of "with Anna and Tom" or "Anna, Tom and I"."""
    text = with_capitals(text, "no_name")
    return next((1 + len(text[start:end].marks("Capital")) for start, end, *_ in text.find("NAMED")), 0)
