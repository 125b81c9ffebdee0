"""Whether something that a request names is wanted or refused.

People name a house rule or a cuisine because they want it, and mostly name a means of travel in order to refuse it.
So the first kind is refused only by a plain denial, and the second by any negation that reaches it.
"""

from typing import Literal

from core.language.engine.passage import Hit, Passage

Stance = Literal["wanted", "refused", "only", "indifferent"]
TOPICS = ("Rule", "Room", "Mode", "Cuisine")
_WANTED_BY_DEFAULT = ("Rule", "Cuisine")
_REACH = 6  # of a stance, in words, from one thing to the next


def stances(text: Passage) -> list[tuple[Hit, Stance]]:
    groups = _lists(text)
    found: list[tuple[Hit, Stance]] = []
    for group, following in zip(groups, [*groups[1:], None], strict=False):
        before = text[found[-1][0].end if found else 0 : group[0].start].split("CLAUSE_START")[-1]
        after = text[group[-1].end : following[0].start if following else None]
        stance = _stance(group[0].words, before, after, bool(following))
        if text.around(group[0]).has("outranked") and group[0].words not in _WANTED_BY_DEFAULT:
            stance = "refused"
        elif stance in ("wanted", "indifferent") and found and _carries_on(text, *found[-1], group[0]):
            stance = found[-1][1]
        found += [(thing, stance) for thing in group]
    return found


def _lists(text: Passage) -> list[list[Hit]]:
    """Commas join a list only if "and" or "or" ends it: "no flights, driving" is two statements."""
    groups: list[list[Hit]] = []
    for thing in reversed(text.marks(*TOPICS)):
        rest = groups[-1] if groups and groups[-1][0].words == thing.words else []
        between = text[thing.end : rest[0].start if rest else 0]
        if between.has("conjunction") or (rest[1:] and between.has("comma")):
            rest.insert(0, thing)
        else:
            groups.append([thing])
    return groups[::-1]


def _carries_on(text: Passage, earlier: Hit, stance: Stance, thing: Hit) -> bool:
    """As the "not" does in "not drive, take a taxi or share a room"."""
    between = text[earlier.end : thing.start]
    if between.has("new_statement") or len(between) > _REACH:
        return False
    if stance == "refused" and thing.words in _WANTED_BY_DEFAULT and thing.words != earlier.words:
        return False
    listed = between.has("has_a_comma" if stance == "indifferent" else "further_means")
    ends_in_or = listed and text[thing.end :].has("list_goes_on")
    return ends_in_or or between.has("alternative") or text.around(thing).has("both_of_them")


def _stance(topic: str, before: Passage, after: Passage, more_follows: bool) -> Stance:
    """`before` is the clause up to the thing; `after` is all up to the next thing."""
    rest = after.split("clause_end")[0]
    predicate = rest.split("aside")[0] if rest.has("predicate") else rest[:0]
    needs_no_ride = topic == "Mode" and (before.has("no_need") or predicate.has("no_need"))
    if (before.has("indifference") or predicate.has("indifference")) and not needs_no_ride:
        return "indifferent"
    free = after.has("free_of_it")
    negations = len(before.find("negation")) + len(predicate.find("negation")) + free
    left_behind = rest.has("at_home") and (before.has("leaves_it") or rest.has("leaves_it"))
    if topic in _WANTED_BY_DEFAULT:
        denied = free or left_behind or before.has("denial") or predicate.has("plain_no")
        return "refused" if rest.has("dismissal") or (denied and negations + left_behind == 1) else "wanted"
    if negations:
        return "wanted" if negations == 2 and before.has("turns_a_negation") else "refused"
    if rest.has("tolerated"):
        return "indifferent"
    # Whoever makes a means of travel the subject of a sentence, and says nothing good of it, is against it.
    complains = topic == "Mode" and before.has("as_subject") and rest.has("statement") and not rest.has("approval")
    if left_behind or complains or _refused_later(after, more_follows):
        return "refused"
    return "only" if before.has("only_before") or rest.has("only_after") else "wanted"


def _refused_later(after: Passage, more_follows: bool) -> bool:
    """As in "as for flights, we would skip them" and "flying, sadly, is not possible"."""
    sentence, *others = after.split("sentence_end")
    clauses = sentence.split("clause_end")[1 : -1 if more_follows and not others else None]
    return any(clause.has("negation") and clause.has("about_it") for clause in clauses)
