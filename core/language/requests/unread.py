"""What can still be made of words that no rule reads as a whole. None of it changes anything."""

from collections.abc import Sequence
from typing import Any

from core.language.engine.parser import Parser
from core.language.engine.tokens import tokenise
from core.language.items.reader import read
from core.language.requests.known import Known, mentions
from core.language.requests.pieces import Here
from core.language.requests.values import Days, Inquiry, Question, When, Why

_FORMS_BY_VALUE = {"NEW_TIMING": "move {} to {}", "SPAN": "make {} {}"}
_FORMS_BY_CUE = {
    "done": "mark {} as done",
    "skip": "skip {}",
    "delete": "delete {}",
    "high": "make {} high priority",
    "low": "make {} low priority",
    "lock": "pin {}",
    "split": "split {}",
}


def asked_about(parser: Parser, here: Here, known: Known, starts: Sequence[int]) -> Inquiry | None:
    """Any question about one thing is answered with where that stands, and about a day with its plan."""
    asks = any(parser.matches("asking_fact", start) for start in starts)
    if not (asks or parser.matches("wondering", starts[-1])):
        return None
    named = [target for _, target in mentions(parser, here, known)]
    if len(named) == 1:
        kind = Why if any(parser.matches("asking_why", start) for start in starts) else When
        return kind(named[0])
    days = days_in(parser)
    return Question("agenda", days) if asks and days and not named and parser.finds("about_me") else None


def is_addressed(parser: Parser, here: Here, start: int) -> bool:
    """Whether it is a question, an order or a remark, rather than the title of a new item."""
    if parser.matches("asking", start) or parser.matches("ordering", start) or parser.finds("asks_at_end"):
        return True
    title = parser.on(tokenise(str(read(here.text, here.now).said.get("title", ""))))
    return not title.matches("verb", 0) and title.finds("clause_word")


def guesses(parser: Parser, here: Here, known: Known) -> tuple[str, ...]:
    """The requests, in plain words, that its one name would make with a time, a length or a telling word."""
    named = [target.name for _, target in mentions(parser, here, known)]
    if len(named) != 1 or parser.finds("negation"):
        return ()
    said = {form: _longest(parser, rule) for rule, form in _FORMS_BY_VALUE.items()}
    filled = [form.format(named[0], here.words(parser.tokens[at[0] : at[1]])) for form, at in said.items() if at]
    cues = {cue for _, _, cue in parser.anywhere("ITEM_CUE")}
    return (*filled, *(form.format(named[0]) for cue, form in _FORMS_BY_CUE.items() if cue in cues))


def days_in(parser: Parser) -> Days | None:
    return found[2] if (found := _longest(parser, "DAYS")) else None


def _longest(parser: Parser, rule: str) -> tuple[int, int, Any] | None:
    return max(parser.anywhere(rule), key=lambda match: match[1] - match[0], default=None)
