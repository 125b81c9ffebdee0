"""Finds the requests in an utterance. Where words can be read in several ways, what exists decides."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from core.language.grammar.engine import Grammar, Parser
from core.language.grammar.languages import tables, uses_cjk
from core.language.grammar.spelling import spell
from core.language.grammar.tokens import Token, tokenise
from core.language.requests import english, japanese, korean, pieces
from core.language.requests.additions import addition, is_plain, says_add
from core.language.requests.known import Known, mentions
from core.language.requests.pieces import Here
from core.language.requests.unread import asked_about, days_in, guesses, is_addressed
from core.language.requests.values import (
    Add,
    Change,
    Clear,
    Delete,
    Finish,
    Inquiry,
    Late,
    Lighten,
    Lock,
    Move,
    Omit,
    Replan,
    Request,
    Resize,
    Target,
    When,
)
from core.model.errors import InvalidInput

MAX_REQUEST_LENGTH = 400
_MOST_CLAUSES = 10
_AND = re.compile(r"\s+(?:and|&)\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Heard:
    requests: tuple[Request, ...] = ()
    known: bool = True  # everything that they name exists
    doubtful: bool = False  # read as a new item, though no word such as "add" says so
    addressed: bool = False  # not understood, yet a question, an order or a remark rather than a new item
    perhaps: tuple[str, ...] = ()  # not understood, but the user may have meant one of these


@cache
def _grammar(cjk: bool) -> Grammar:
    return Grammar(*tables(cjk), *((japanese.TABLE, korean.TABLE) if cjk else ()), *english.TABLES, pieces.TABLE)


def _parser(tokens: Sequence[Token], here: Here | None = None) -> Parser:
    return Parser(_grammar(uses_cjk(tokens)), tokens, here)


def hear(text: str, now: dt.datetime, known: Known) -> Heard:
    if len(text) > MAX_REQUEST_LENGTH:
        raise InvalidInput(f"A request can have at most {MAX_REQUEST_LENGTH} characters. Ask one thing at a time.")
    here, tokens = Here(text, now), tokenise(text, spell=spell)
    parser = _parser(tokens, here)
    openings = _openings(parser)
    start = openings[-1]
    requests, sure = _best(parser, known)
    if sure:
        return Heard(requests)
    added = None if requests else addition(parser, here, start)
    told = says_add(parser, start)
    plain = added is not None and (told or is_plain(parser, here, known, added))
    if added and plain and len(added.items) > 1:
        return Heard((added,))
    clauses = _clauses(parser, here, known)
    if clauses and not (plain and len(clauses) == 1 and isinstance(clauses[0], Add)):
        return Heard(clauses)
    if added and plain:
        return Heard((added,), doubtful=not told)
    if about := asked_about(parser, here, known, openings):
        return Heard((about,))
    perhaps = (*guesses(parser, here, known), *([f"add {text.strip()}"] if added else []))
    return Heard(requests, known=not requests, addressed=is_addressed(parser, here, start), perhaps=perhaps)


def reply_to_question(text: str) -> int | Literal["yes", "no"] | None:
    """A short answer: the number of an option (-1 is the last), yes or no."""
    parser = _parser(tokenise(text[:MAX_REQUEST_LENGTH], spell=spell))
    for rule in ("CHOICE", "yes", "never_mind"):
        for end, value in parser.matches(rule, 0).items():
            if parser.matches("finished", end):
                return int(value) if rule == "CHOICE" else "yes" if rule == "yes" else "no"
    return None


def _openings(parser: Parser) -> list[int]:
    """Where the request may begin, past more and more polite words."""
    places = [0]
    for at in places:
        places += [end for end in parser.matches("lead", at) if end not in places]
    return sorted(places)


def _readings(parser: Parser, rule: str) -> Iterator[Request]:
    ends = [end for end in range(1, len(parser.tokens) + 1) if parser.matches("finished", end)]
    for start in reversed(_openings(parser)):
        yield from (request for _, request in parser.readings(rule, start, ends))


def _targets(request: Request) -> list[Target]:
    """What it cannot do without. An anchor such as "after work" need not exist."""
    named = [getattr(request, name, None) for name in ("target", "other")]
    return [*(target for target in named if target), *getattr(request, "spared", ())]


def _best(parser: Parser, known: Known) -> tuple[tuple[Request, ...], bool]:
    """The first reading all of whose names exist, else the first that is plainly a request."""

    def exists(request: Request) -> bool:
        return all(known.known(target, isinstance(request, Finish | When)) for target in _targets(request))

    wonders = parser.finds("asks_at_end") and not parser.finds("inviting")  # "laundry done?"
    unknown: tuple[Request, ...] = ()
    for rule in ("REQUEST", "LOOSE_REQUEST", "WISH", "GIST"):
        readings = []
        for request in _readings(parser, rule):
            if wonders and _is_statement(rule, request):
                continue
            if exists(request):
                return (request,), True
            readings.append(request)
        for several in map(_for_each_name, readings):
            if len(several) > 1 and all(map(exists, several)):
                return several, True
        if rule == "REQUEST":
            unknown = tuple(readings[:1])
    for request in _readings(parser, "RESTATEMENT"):
        if not wonders and all(map(known.is_title, _targets(request) or [Target()])):
            return (request,), True
    return unknown, False


def _is_statement(rule: str, request: Request) -> bool:
    """With a question mark, such words ask whether it is so."""
    if rule == "LOOSE_REQUEST":
        return isinstance(request, Finish | Delete | Omit)
    return rule == "GIST" and not isinstance(request, Inquiry)


def _for_each_name(request: Request) -> tuple[Request, ...]:
    """In "skip gym and yoga tomorrow", the same holds for each of them."""
    if not isinstance(request, Move | Resize | Omit | Lock | Finish | Delete | Change | When):
        return ()
    names = _AND.split(request.target.name)
    return tuple(replace(request, target=replace(request.target, name=name)) for name in names if name)


def _clauses(parser: Parser, here: Here, known: Known) -> tuple[Request, ...]:
    """Several requests in a row, perhaps among remarks such as "this week looks awful"."""
    requests, remarks = _divide(parser, here, known)
    if days := next(filter(None, map(days_in, remarks)), None):
        requests, remarks = _divide(parser, replace(here, spoken_of=days), known)
    if requests and isinstance(requests[-1], Inquiry):  # "too much going on" only leads up to the question
        requests = [request for request in requests if not isinstance(request, Lighten)]
    if not all(isinstance(request, Inquiry) for request in requests) and any(_matters(r, known) for r in remarks):
        return ()
    return _without_echoes(requests)


def _matters(remark: Parser, known: Known) -> bool:
    """Whether it may limit a request or add to it, as a bare name does."""
    named = remark.matches("THING", 0).get(len(remark.tokens))
    return bool(remark.matches("no_remark", 0) or (named and named.name and known.known(named)))


def _divide(parser: Parser, here: Here, known: Known) -> tuple[list[Request], list[Parser]]:
    """Takes the longest run of clauses that is one request, again and again."""
    spans = _pieces(parser)
    requests: list[Request] = []
    remarks: list[Parser] = []
    first = 0
    while first < len(spans) and 1 < len(spans) <= _MOST_CLAUSES:
        for last in reversed(range(first, min(first + 3, len(spans) - (first == 0)))):
            clause = _parser(parser.tokens[spans[first].start : spans[last].stop], here)
            found, sure = _best(clause, known)
            start = _openings(clause)[-1]
            if not found and last == first and says_add(clause, start) and (added := addition(clause, here, start)):
                found, sure = (added,), True
            if sure:
                requests += found
                named = _targets(found[-1])
                if isinstance(found[-1], Clear) and found[-1].days:
                    here = replace(here, spoken_of=found[-1].days)
                break
        else:
            remarks.append(clause)
            named = [target for _, target in mentions(clause, here, known)]
        here = replace(here, it=named[0]) if named else here
        first = last + 1
    return requests, remarks


def _pieces(parser: Parser) -> list[range]:
    found, start, at = [], 0, 0
    while at < len(parser.tokens):
        if ends := parser.matches("clause_break", at):
            found.append(range(start, at))
            start = max(ends)
        at = max(at + 1, start)
    return [piece for piece in (*found, range(start, len(parser.tokens))) if piece]


def _without_echoes(requests: Sequence[Request]) -> tuple[Request, ...]:
    """In "I'm sick, clear today except lunch" the second clause says the same, more exactly."""
    kept: list[Request] = []
    for request in requests:
        if kept and type(kept[-1]) is type(request) and _restates(request, kept[-1]):
            if request != Late():
                kept[-1] = request
        else:
            kept.append(request)
    return tuple([request for request in kept if not isinstance(request, Replan) or request.fresh] or kept)


def _restates(request: Request, earlier: Request) -> bool:
    if isinstance(request, Clear) and isinstance(earlier, Clear):
        return request.days == earlier.days and earlier.start == earlier.end
    return request == earlier or isinstance(request, Late | Lighten)
