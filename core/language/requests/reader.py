"""Finds the requests in an utterance. Where words can be read in several ways, what exists decides."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeGuard

from core.domain.errors import InvalidInput
from core.language.engine.parser import Grammar, Parser, Table
from core.language.engine.spelling import spell
from core.language.engine.tokens import Token, tokenise
from core.language.engine.wording import CJK, wording
from core.language.items.languages import tables, uses_cjk
from core.language.items.slips import amend
from core.language.requests import english, pieces
from core.language.requests import values as v
from core.language.requests.additions import addition, is_plain, says_add
from core.language.requests.known import Known, mentions
from core.language.requests.meanings import MEANINGS
from core.language.requests.pieces import Here
from core.language.requests.unread import asked_about, days_in, guesses, is_addressed
from core.language.requests.values import Request

MAX_REQUEST_LENGTH = 400
_MOST_CLAUSES = 10
_ForEachName = (
    v.Reschedule
    | v.Resize
    | v.Omit
    | v.Shelve
    | v.SetArea
    | v.Attend
    | v.Lock
    | v.Finish
    | v.Missed
    | v.Delete
    | v.Update
    | v.When
    | v.Refile
    | v.Tag
)
_AND = re.compile(r"\s+(?:and|&)\s+(?:(?:the|my)\s+)?", re.IGNORECASE)


@dataclass(frozen=True)
class Heard:
    requests: tuple[Request, ...] = ()
    known: bool = True  # everything that they name exists
    doubtful: bool = False  # read as a new item, though no word such as "add" says so
    addressed: bool = False  # not understood, yet a question, an order or a remark rather than a new item
    wondering: bool = False  # it would be a request, but for its question mark
    perhaps: tuple[str, ...] = ()  # not understood, but the user may have meant one of these


def request_tables(cjk: bool) -> tuple[Table, ...]:
    others = wording("requests", *CJK, meanings=MEANINGS) if cjk else ()
    return (*tables(cjk), *others, *english.TABLES, *wording("requests", "english"), pieces.TABLE)


@cache
def _grammar(cjk: bool) -> Grammar:
    return Grammar(*request_tables(cjk))


def _parser(tokens: Sequence[Token], here: Here | None = None) -> Parser:
    return Parser(_grammar(uses_cjk(tokens)), tokens, here)


def hear(text: str, now: dt.datetime, known: Known) -> Heard:
    if len(text) > MAX_REQUEST_LENGTH:
        raise InvalidInput(f"A request can have at most {MAX_REQUEST_LENGTH} characters. Ask one thing at a time.")
    text = amend(text).text
    here, tokens = Here(text, now), tokenise(text, spell=spell)
    parser = _parser(tokens, here)
    openings = _openings(parser)
    start = openings[-1]
    requests, sure = _best(parser, known)
    if sure:
        return Heard(_with_illness(parser, _one_or_several(parser, here, known, requests)))
    if _wonders(parser) and _best(parser, known, literally=True)[1]:
        about = asked_about(parser, here, known, openings)
        return Heard((about,)) if about else Heard(addressed=True, wondering=True, perhaps=(text.strip(" ?？"),))
    added = None if requests else addition(parser, here, start)
    told = says_add(parser, start)
    plain = added is not None and (told or is_plain(parser, here, known, added))
    if added and plain and len(added.items) > 1:
        return Heard((added,))
    clauses = _clauses(parser, here, known)
    if clauses and not (plain and len(clauses) == 1 and isinstance(clauses[0], v.Add)):
        return Heard(_with_illness(parser, clauses))
    if added and plain:
        return Heard((added,), doubtful=not told)
    if about := asked_about(parser, here, known, openings):
        return Heard((about,))
    perhaps = (*guesses(parser, here, known), *([f"add {text.strip()}"] if added else []))
    return Heard(requests, known=not requests, addressed=is_addressed(parser, here, start), perhaps=perhaps)


def _with_illness(parser: Parser, requests: tuple[Request, ...]) -> tuple[Request, ...]:
    """It may be told anywhere, even in a remark, and says why time is cleared."""

    def clears(request: Request) -> TypeGuard[v.Clear]:
        return isinstance(request, v.Clear) and request.of == "everything"

    if not any(map(clears, requests)) or not parser.finds("illness"):
        return requests
    return tuple(replace(request, unwell=True) if clears(request) else request for request in requests)


def _one_or_several(parser: Parser, here: Here, known: Known, whole: tuple[Request, ...]) -> tuple[Request, ...]:
    """The gist passes over commas, so it may have blended two requests: "move it to Friday, it needs an hour"."""
    if isinstance(whole[0], v.Resize) and parser.finds("clause_break"):
        clauses = _clauses(parser, here, known)
        return clauses if len({type(request) for request in clauses}) > 1 else whole
    return whole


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


def _targets(request: Request) -> list[v.Target]:
    """What it cannot do without. An anchor such as "after work" need not exist."""
    named = [getattr(request, name, None) for name in ("target", "other", "beside")]
    return [*(target for target in named if target), *getattr(request, "spared", ())]


def _best(parser: Parser, known: Known, literally: bool = False) -> tuple[tuple[Request, ...], bool]:
    """The first reading all of whose names exist, else the first that is plainly a request.

    With a question mark only questions count, unless it is taken `literally`.
    """
    only_questions = _wonders(parser) and not literally
    requests, sure = _first_reading(parser, known, only_questions)
    plain = [token for at, token in enumerate(parser.tokens) if not parser.matches("aside", at)]
    if not sure and len(plain) < len(parser.tokens):
        retried = _first_reading(parser.on(plain), known, only_questions)
        return retried if retried[1] else (requests, sure)
    return requests, sure


def _wonders(parser: Parser) -> bool:
    """A "holiday on Friday?" asks whether it is so, where "clear Friday?" and "could you…?" ask for something."""
    if not parser.finds("asks_at_end") or parser.finds("inviting"):
        return False
    return not any(parser.matches("imperative", start) for start in _openings(parser))


def _first_reading(parser: Parser, known: Known, only_questions: bool) -> tuple[tuple[Request, ...], bool]:
    def exists(request: Request) -> bool:
        return all(known.known(target, isinstance(request, v.Finish | v.When)) for target in _targets(request))

    unknown: tuple[Request, ...] = ()
    for rule in ("REQUEST", "LOOSE_REQUEST", "WISH", "GIST", "IT_GIST"):
        readings = []
        for request in _readings(parser, rule):
            if only_questions and not isinstance(request, v.Inquiry):
                continue
            if isinstance(request, v.Finish) and request.done and parser.finds("for_today"):
                request = v.EndSession(replace(request.target, day=None))  # however it is put, never the whole ToDo
            if exists(request):
                return (request,), True
            readings.append(request)
        for several in map(_for_each_name, readings):
            if len(several) > 1 and all(map(exists, several)):
                return several, True
        if rule == "REQUEST":
            unknown = tuple(readings[:1])
    for request in () if only_questions else _readings(parser, "RESTATEMENT"):
        if all(map(known.is_title, _targets(request) or [v.Target()])):
            return (request,), True
    return unknown, False


def _for_each_name(request: Request) -> tuple[Request, ...]:
    """In "skip gym and yoga tomorrow", the same holds for each of them."""
    if not isinstance(request, _ForEachName):
        return ()
    names = _AND.split(request.target.name)
    return tuple(replace(request, target=replace(request.target, name=name)) for name in names if name)


def _clauses(parser: Parser, here: Here, known: Known) -> tuple[Request, ...]:
    """Several requests in a row, perhaps among remarks such as "this week looks awful"."""
    requests, remarks = _divide(parser, here, known)
    if days := next(filter(None, map(days_in, remarks)), None):
        requests, remarks = _divide(parser, replace(here, spoken_of=days), known)
    if requests and isinstance(requests[-1], v.Inquiry):  # "too much going on" only leads up to the question
        requests = [request for request in requests if not isinstance(request, v.Lighten)]
    if not all(isinstance(request, v.Inquiry) for request in requests) and any(_matters(r, known) for r in remarks):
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
    first, verb = 0, parser.tokens[:0]
    while first < len(spans) and 1 < len(spans) <= _MOST_CLAUSES:
        for last in reversed(range(first, min(first + 3, len(spans) - (first == 0)))):
            clause = _parser(parser.tokens[spans[first].start : spans[last].stop], here)
            start = _openings(clause)[-1]
            found, sure = _with_verb(verb, clause, known, requests) or _best(clause, known)
            if not found and last == first and says_add(clause, start) and (added := addition(clause, here, start)):
                found, sure = (added,), True
            if sure:
                requests += found
                verb = clause.tokens[start : clause.longest("shared_verb", start)] or verb
                named = _targets(found[-1])
                if isinstance(found[-1], v.Clear) and found[-1].days:
                    here = replace(here, spoken_of=found[-1].days)
                break
        else:
            remarks.append(clause)
            verb = ()
            named = [target for words, target in mentions(clause, here, known) if _begins_name(clause, words.start)]
        here = replace(here, it=named[0]) if named else here
        first = last + 1
    return requests, remarks


def _begins_name(clause: Parser, at: int) -> bool:
    """In "visa form", the word "form" names no other item."""
    return at == 0 or any(clause.matches(rule, at - 1) for rule in ("small_word", "lead", "verb", "PAST"))


def _with_verb(
    verb: Sequence[Token], clause: Parser, known: Known, earlier: Sequence[Request]
) -> tuple[tuple[Request, ...], bool] | None:
    """In "skip gym today and yoga tomorrow", the first clause's verb holds for the second too."""
    if not verb or clause.matches("command", 0) or clause.finds("own_meaning"):
        return None
    found, sure = _best(clause.on([*verb, *clause.tokens]), known)
    return (found, sure) if sure and type(found[0]) is type(earlier[-1]) else None


def _pieces(parser: Parser) -> list[range]:
    found, start, at = [], 0, 0
    while at < len(parser.tokens):
        if ends := parser.matches("clause_break", at):
            found.append(range(start, at + (parser.tokens[at].text == "?")))
            start = max(ends)
        at = max(at + 1, start)
    return [piece for piece in (*found, range(start, len(parser.tokens))) if piece]


def _without_echoes(requests: Sequence[Request]) -> tuple[Request, ...]:
    """In "I'm sick, clear today except lunch" the second clause says the same, more exactly."""
    kept: list[Request] = []
    for request in requests:
        if kept and isinstance(request, v.Finish) and kept[-1] == v.Delete(request.target):
            continue  # "delete it, I did it already"
        if kept and isinstance(request, v.Lighten) and kept[-1] == v.Clear(request.days):
            kept.pop()  # "I have a headache, keep it light"
        if kept and isinstance(request, v.Split | v.Resize) and _complains_of_length(kept[-1], request.target):
            kept.pop()  # "it is too long, split it"
        if kept and type(kept[-1]) is type(request) and _restates(request, kept[-1]):
            if request != v.Late():
                kept[-1] = request
        else:
            kept.append(request)
    return tuple([request for request in kept if not isinstance(request, v.Replan) or request.fresh] or kept)


def _complains_of_length(request: Request, target: v.Target) -> bool:
    return isinstance(request, v.Resize) and request.factor is not None and request.target == target


def _restates(request: Request, earlier: Request) -> bool:
    if isinstance(request, v.Clear) and isinstance(earlier, v.Clear):
        return request.days == earlier.days and earlier.start == earlier.end
    if isinstance(request, v.Reschedule) and isinstance(earlier, v.Reschedule) and earlier.direction:
        return request.target == earlier.target  # "too early, make it 9"
    return request == earlier or isinstance(request, v.Late | v.Lighten)
