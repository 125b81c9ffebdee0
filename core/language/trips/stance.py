"""Whether something that a request names is wanted or refused.

People name a house rule or a cuisine because they want it, and mostly name a means of travel in order to refuse it.
So the first kind is refused only by a plain denial, and the second by any negation that reaches it.
"""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from core.language.trips.idioms import without_idioms

Topic = Literal["rule", "cuisine", "room", "mode"]
Stance = Literal["wanted", "refused", "only", "indifferent"]

_SENTENCE = re.compile(r"[.;!?]")
_CLAUSE = re.compile(
    r"[.;!?,()]| - |\b(?:and|but|so|because|since|as|although|though|while|however|plus|also|if|please)\b"
)
_FRESH_WISH = re.compile(r"(?<!thing )(?<!what )\b(?:we|i)'(?:d|ll) (?=like|love|want|stay|go|take)")
_NEGATION = re.compile(
    r"n't\b|\b(?:no|not|non|never|none|nobody|nothing|neither|cannot|without|zero|nope|minus|sans|except|than"
    r"|instead of|against|avoid\w*|skip\w*|exclud\w+|omit\w*|forgo\w*|forego\w*|refrain\w*|refus\w+|declin\w+|oppos\w+"
    r"|averse|aversion|reluctant|unable|unwilling|unwanted|unavailable|uncomfortable|impossible|unacceptable|forget"
    r"|hat(?:e|es|ing)|dislik\w+|detest\w*|loathe\w*|dread\w*|afraid|scare[ds]|fear\w*|terrifie[ds]|phobi\w+|allergic"
    r"|nervous|anxi\w+|sick|spare|lack\w*|lost|prevent\w*|eliminat\w+|barred|discourag\w+|stress\w*|ditch\w*"
    r"|dodg\w+|bypass\w*|sidestep\w*|shun\w*|eschew\w*|evad\w+|scratch|scrap|nix|veto\w*|boycott\w*|reject\w*|forsak\w+"
    r"|despis\w+|abhor\w*|disinclined|hesitant|loath|frighten\w+|petrified|panic\w*|queasy|uneasy|disregard"
    r"|remov\w+|preclud\w+"
    r"|ban|bans|bann\w+|forbid\w*|prohibit\w*|disallow\w*|restrict\w*)\b"
)
_DENIAL = re.compile(
    r"(?:n't|\b(?:no|not|non|never|nobody|none|neither|without|except|than|instead of|hates?|dislikes?|avoid|skip"
    r"|allergic to))(?:[ -](?:have|having|got|bring\w*|tak\w+|travel\w*|with|like|eat|want|stand|be|any|an?|the|our|my"
    r"|plan\w*|to|on|throw\w*|host\w*|into|keen|interested|in|fond|care|for|enjoy|need|fancy|mood|much|too"
    r"|fans?|of|us|big|really|even|expect\w*))*[ -]$"
)
_VERB = (
    r"(?:is|are|was|should|must|will|would|can|has|have|wo|does|do|scares?|terrifies|makes?|gives?|stays?|holds?"
    r"|seems?|sounds?|feels?|needs?|remains?)(?:n?'t|not)?"
)
_PREDICATE = re.compile(
    rf"(?: ?[:=]|(?: (?!that|which|where|who|with|we\b|i\b)[\w']+){{0,4}}? (?:{_VERB}\b|excluded|prohibited|banned"
    r"|not (?:allowed|wanted|an option|possible|for|needed)))"
)
_ABOUT_IT = re.compile(rf"^ ?{_VERB}\b|\b(?:them|it|that|those|thanks)(?: (?:altogether|entirely|at all|out))? ?$")
_INDIFFERENT = re.compile(
    r"(?:n't|\bnot) (?:\w+ )?(?:mind|care|matter|fussy|picky|need(?:ed)?|required?|necessary)\b"
    r"|\bno (?:\w+ )?(?:preferences?|need|requirements?)"
)
_ALLOWED = re.compile(r" (?:\w+ )?(?:(?:is|are|would be) )?(?:fine|ok|okay|acceptable)\b")
_STATEMENT = re.compile(rf" (?:(?:just|really|always) )?(?:{_VERB}|\w+s (?:me|us|my|our|him|her))\b")
_APPROVAL = re.compile(
    r"\b(?:fine|ok|okay|good|great|best|better|ideal|nice|fun|lovely|prefer\w*|favou?rite|welcome|allowed|accept\w+"
    r"|possible|option|includ\w+|cover\w+|paid|booked|cheap\w*|fast\w*|quick\w*|eas\w+|must|suits?|works?|do"
    r"|yes|way|perfect|\w+ful|amazing|convenient|essential|required|necessary|needed|appreciated|like|love|want"
    r"|choice|plan|leaves?|departs?|arrives?|lands?|only|costs?|at|from)\b|[_\d]"
)
_AT_HOME = re.compile(r" (?:(?:\w+ ){0,3}(?:at home|behind|in the garage)|(?:\w+ )?stay\w* home)\b")
_ONLY = re.compile(r"\b(?:only|exclusively) (?:(?:by|travel|go|take|use|want|to) )*$")
_JOINT = re.compile(
    r"(?: (?:food|cuisine|rooms?|ourselves|myself))?(?:,? (?:and|or|nor) |/|(?P<comma>, ))"
    r"(?:(?:by|an?|any|to|take|taking|use) )*"
)
_NEW_STATEMENT = re.compile(r"[.;!?]|\b(?:we|i|but|so|just|only|please|instead|rather)\b")


class Hit(NamedTuple):
    start: int
    end: int
    topic: Topic
    name: str


def stances(text: str, topics: Mapping[Topic, Mapping[str, str]]) -> list[tuple[Hit, Stance]]:
    """`topics` gives a pattern for each name."""
    text = without_idioms(text)
    hits = [
        Hit(*match.span(), topic, name)
        for topic, patterns in topics.items()
        for name, pattern in patterns.items()
        for match in re.finditer(rf"\b(?:{pattern})(?!\w)", text)
    ]
    groups = _lists(text, sorted(hits, key=lambda hit: (hit.start, -hit.end)))
    found: list[tuple[Hit, Stance]] = []
    for index, group in enumerate(groups):
        following = groups[index + 1][0].start if index + 1 < len(groups) else None
        before = text[found[-1][0].end if found else 0 : group[0].start]
        clause = _FRESH_WISH.split(_CLAUSE.split(before)[-1])[-1]
        stance = _stance(group[0].topic, clause, text[group[-1].end : following], bool(following))
        if stance in ("wanted", "indifferent") and found and _carries_on(text, *found[-1], group[0]):
            stance = found[-1][1]
        found += [(hit, stance) for hit in group]
    return found


def _lists(text: str, hits: list[Hit]) -> list[list[Hit]]:
    """Commas join a list only if "and" or "or" ends it: "no flights, driving" is two statements."""
    apart: list[Hit] = []
    for hit in hits:
        if not apart or hit.start >= apart[-1].end:
            apart.append(hit)
    groups: list[list[Hit]] = []
    for hit in reversed(apart):
        following = groups[-1] if groups and groups[-1][0].topic == hit.topic else []
        joint = _JOINT.fullmatch(text[hit.end : following[0].start]) if following else None
        if joint and (len(following) > 1 or not joint["comma"]):
            following.insert(0, hit)
        else:
            groups.append([hit])
    return groups[::-1]


def _carries_on(text: str, earlier: Hit, stance: Stance, hit: Hit) -> bool:
    """As the "not" does in "not drive, take a taxi or share a room"."""
    between = text[earlier.end : hit.start]
    wanted_by_default = hit.topic in ("rule", "cuisine") and hit.topic != earlier.topic
    if _NEW_STATEMENT.search(between) or len(between.split()) > 6 or (stance == "refused" and wanted_by_default):
        return False
    alternative = bool(re.search(r"\bn?or\b", between))
    if stance == "indifferent" or re.fullmatch(r", (?:take|use|ride|rent)\w* (?:an? )?", between):
        alternative |= "," in between and bool(re.match(r"(?:,? \w+){0,3},? or\b", text[hit.end :]))
    both = re.search(r"\b(?:both|avoid\w*(?: of)?) $", text[: earlier.start]) and between.strip() == "and"
    return bool(alternative or both)


def _stance(topic: Topic, before: str, after: str, more_follows: bool) -> Stance:
    """`before` is the clause up to the thing; `after` is all up to the next thing."""
    rest = _CLAUSE.split(after)[0]
    predicate = re.sub(r"\b(?:with|that|which|where|than)\b.*", "", rest) if _PREDICATE.match(rest) else ""
    if (unconcerned := _INDIFFERENT.search(before + predicate)) and not _ruled_out(topic, unconcerned[0]):
        return "indifferent"
    free = bool(re.match(r"[ -]free\b|\? no\b", after))
    negations = len(_NEGATION.findall(f"{before} {predicate}")) + free
    left_behind = bool(_AT_HOME.match(rest) and re.search("leav|stay", before + rest))
    if topic in ("rule", "cuisine"):
        if re.fullmatch(
            r" (?:food )?(?:we|i)(?: can| could| will|'ll|'d)? (?:skip|do without|dislike|hate|don't \w+)", rest
        ):
            return "refused"
        denied = free or left_behind or _DENIAL.search(before) or re.search(r"n't|\b(?:not|no|none)\b", predicate)
        return "refused" if denied and negations + left_behind == 1 else "wanted"
    if negations:
        return "wanted" if negations == 2 and re.search(r"without|except|than|against|afraid", before) else "refused"
    if _ALLOWED.match(rest):
        return "indifferent"
    if left_behind or _refused_later(after, more_follows) or (topic == "mode" and _complains(before, rest)):
        return "refused"
    return "only" if _ONLY.search(before) or re.match(r" only\b", rest) else "wanted"


def _complains(before: str, rest: str) -> bool:
    """Whoever makes a means of travel the subject of a sentence, and says nothing good of it, is against it."""
    is_subject = re.fullmatch(r" ?(?:long |all that )?", before) and _STATEMENT.match(rest)
    return bool(is_subject) and not _APPROVAL.search(rest)


def _ruled_out(topic: Topic, words: str) -> bool:
    """Whoever does not need a flight does not want one."""
    return topic == "mode" and bool(re.search(r"need|required?\b|necessary", words))


def _refused_later(after: str, more_follows: bool) -> bool:
    """As in "as for flights, we would skip them" and "flying, sadly, is not possible"."""
    sentence, *others = _SENTENCE.split(after)
    clauses = _CLAUSE.split(sentence)[1 : -1 if more_follows and not others else None]
    return any(_NEGATION.search(clause) and _ABOUT_IT.search(clause) for clause in clauses)
