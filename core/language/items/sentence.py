"""Divides a line into its facts, the names of other items, and the words of its title."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.language.engine.parser import Parser
from core.language.engine.tokens import Token, as_typed
from core.language.items.facts import Facts
from core.language.items.leftovers import leftovers
from core.language.items.phrases import Phrase, find_phrases
from core.language.items.title import title_tokens
from core.language.items.waits import with_lengths

LINK_FIELDS = ("after", "before", "needs")
LIST_FIELDS = (*LINK_FIELDS, "waits", "days_with", "days_without")  # each phrase adds to them
_SAYS_WHEN = frozenset({"date", "due", "days", "weekdays", "period", "through"})
_NO_NOUNS = ("with", "at", "in", "to", "for", "and")
_MOST_LINKS = 5
_MERGED = ("weekdays", "again", "days_with", "days_without")
_RIVALS = ({"start", "range", "in_minutes"}, {"date", "through"})


@dataclass(frozen=True)
class Sentence:
    tokens: Sequence[Token]
    phrases: Sequence[Phrase]  # those that count
    facts: Facts
    title: Sequence[Token]
    unused: list[tuple[int, int]]  # in characters


def divide(text: str, parser: Parser) -> Sentence:
    tokens, phrases = parser.tokens, find_phrases(parser)

    def title_without(taken: Sequence[Phrase]) -> list[Token]:
        free = _free(len(tokens), taken)
        return title_tokens(parser, free, timed=any("keep" not in phrase.facts for phrase in taken))

    phrases = _without_adjectives(tokens, phrases, title_without(phrases))
    phrases = list(with_lengths(parser, phrases, parser.on(_before_link(title_without(phrases), tokens, phrases))))
    links = [phrase for phrase in phrases if phrase.facts.keys() & {"link", "link_back"}]
    offered = [phrase for phrase in phrases if phrase not in links]
    phrases = _consistent(offered)
    rejected = [phrase for phrase in offered if phrase not in phrases]
    del links[_MOST_LINKS:]
    for link in links:
        free = _free(len(tokens), [*phrases, *(other for other in links if other.start >= link.start)])
        ways = [_linked(text, parser, link, named) for named in _names(parser, link, free)]
        titled = [taken for taken in ways if title_without([*phrases, taken])]
        has_length = any("min_minutes" in phrase.facts for phrase in phrases)
        phrases += (titled or (ways if "every_time" in link.facts and has_length else []))[:1]
    title, in_order = title_without(phrases), sorted(phrases, key=lambda phrase: phrase.start)
    return Sentence(tokens, in_order, _merged(phrases), title, leftovers(parser, title, in_order, rejected))


def _free(count: int, phrases: Sequence[Phrase]) -> list[bool]:
    free = [True] * count
    for phrase in phrases:
        if not phrase.facts.get("keep"):
            free[phrase.start : phrase.end] = [False] * (phrase.end - phrase.start)
    return free


def _before_link(title: Sequence[Token], tokens: Sequence[Token], phrases: Sequence[Phrase]) -> Sequence[Token]:
    """The title still holds the names of the other items. What precedes them is its own."""
    first = next((tokens[phrase.start].start for phrase in phrases if "link" in phrase.facts), 0)
    return [token for token in title if token.start < first] or title


def _without_adjectives(tokens: Sequence[Token], phrases: Sequence[Phrase], title: Sequence[Token]) -> list[Phrase]:
    """In "write the weekly report" and "weekly report by Friday", nothing repeats."""
    once = any("due" in p.facts or ("date" in p.facts and not p.facts["date"].is_bare_weekday) for p in phrases)
    repeats = any("adjective" not in p.facts and p.facts.keys() & {"weekdays", "period"} for p in phrases)

    def before_noun(phrase: Phrase) -> bool:
        if "adjective" not in phrase.facts or phrase.end == len(tokens):
            return False
        return (
            tokens[phrase.end] in title
            and tokens[phrase.end].kind == "word"
            and tokens[phrase.end].text not in _NO_NOUNS
        )

    def describes_title(phrase: Phrase) -> bool:
        follows_title = bool(title and title[0].start < tokens[phrase.start].start)
        return before_noun(phrase) and (follows_title or (once and "priority" not in phrase.facts))

    def named(phrase: Phrase) -> Phrase:
        """In "weekly report every Friday" it does repeat, and is the report's name too."""
        twice = before_noun(phrase) and "priority" not in phrase.facts and repeats
        return phrase._replace(facts=phrase.facts | {"keep": True}) if twice else phrase

    return [named(phrase) for phrase in phrases if not describes_title(phrase)]


def _consistent(phrases: Sequence[Phrase]) -> list[Phrase]:
    """A phrase that contradicts an earlier one is left in the title, and so is one that is known to be beyond us."""
    kept: list[Phrase] = []
    known: Facts = {}
    for phrase in sorted(phrases, key=lambda phrase: "weak" in phrase.facts):
        stated = phrase.stated
        clash = any(known.get(key, value) != value for key, value in stated.items() if key not in _MERGED)
        rival = any(group & stated.keys() and (group - stated.keys()) & known.keys() for group in _RIVALS)
        topic = "weak" in phrase.facts and stated.keys() & {"date", "days"} and _SAYS_WHEN & known.keys()
        if not (clash or rival or topic or "unread" in stated or _days_differ(known | stated)):
            kept.append(phrase)
            known |= stated
    return kept


def _days_differ(facts: Facts) -> bool:
    """Only a weekday or a number can be one of some days. A habit's first day may be any."""
    repeats = facts.keys() & {"weekdays", "period", "times_per_week"}
    return "date" in facts and "days" in facts and not (facts["date"].floats or repeats)


def _names(parser: Parser, link: Phrase, free: Sequence[bool]) -> list[range]:
    """The tokens that may name the other item: as many as possible, or fewer if that would leave no title."""
    tokens = parser.tokens
    if "link" in link.facts:
        first, end = link.end, link.end
        while end < len(tokens) and free[end] and not parser.matches("link_end", end):
            end += 1
        second = parser.longest("link_start", first) + 1
        verb = next((at for at in range(second, end) if parser.matches("verb", at)), second)
        stops = [end] if verb < end and tokens[verb].glued else [end, verb]  # "1:1" is one name
        return [range(first, stop) for stop in stops if second <= stop <= end]
    start = link.start
    while start and free[start - 1] and not parser.matches("link_back_end", start - 1):
        start -= 1
    breaks = [at for at in range(start + 1, link.start) if not tokens[at].glued or tokens[at - 1].text == "を"]
    return [range(first, link.start) for first in (start, *breaks[-1:]) if first < link.start]


def _linked(text: str, parser: Parser, link: Phrase, named: range) -> Phrase:
    name = as_typed(text, parser.tokens[parser.longest("link_start", named.start) : named.stop]).strip('"“”「」')
    end = max(link.end, parser.longest("is_done", named.stop))
    facts = {key: value for key, value in link.facts.items() if key not in ("link", "link_back", "wait", "every_time")}
    facts[link.facts.get("link") or link.facts["link_back"]] = (name,)
    if "every_time" in link.facts:
        facts["each"] = name
    if "wait" in link.facts:
        facts["waits"] = (link.facts["wait"]._replace(name=name),)
    return Phrase(min(link.start, named.start), end, facts)


def _merged(phrases: Sequence[Phrase]) -> Facts:
    facts: Facts = {}
    for phrase in phrases:
        for key, value in phrase.stated.items():
            if key in LIST_FIELDS:
                facts[key] = facts.get(key, ()) + value
            elif key == "weekdays" and key in facts:  # "daily, Monday to Friday"
                facts[key] = min(facts[key], value, key=len)
            else:
                facts[key] = value
    return facts
