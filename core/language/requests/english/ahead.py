"""English questions about whether more work would fit, and how soon it could be done."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.errors import InvalidInput
from core.domain.item import MAX_MINUTES
from core.language.engine.parser import Table, same
from core.language.engine.tokens import Token, as_typed
from core.language.items.reader import read
from core.language.requests.pieces import Here, Timing
from core.language.requests.values import NAMELESS, CanFinish, CanFit, Target

WORKING_DAY = 8 * 60


def _job(here: Here, minutes: int | None, kind: str, tokens: Sequence[Token] | None) -> CanFit | None:
    """As the line would read it. Hours without a name are work."""
    words = as_typed(here.text, tokens or ())
    if kind == "nameless" or not read(words, here.now).said.get("title"):
        words, kind = f"{NAMELESS} {words}".strip(), "work"
    if minutes:  # last, as "20 h before Friday" would be a wait
        words += f", {minutes} min" if minutes % 60 else f", {minutes // 60} h"
    item = read(words, here.now).item
    if minutes and minutes > MAX_MINUTES:
        raise InvalidInput(f"A ToDo can take at most {MAX_MINUTES // 60} hours. Ask about a part of it.")
    if item and kind == "work" and not item.area:
        item, words = replace(item, area="work"), f"{words} #work"
    return CanFit(item, words) if item else None


def _sized(request: CanFit) -> CanFit | None:
    return request if request.item.min_minutes or request.item.max_minutes else None


def _bounded(request: CanFit) -> CanFit | None:
    return request if request.item.due or (request.item.date and request.item.start is None) else None


def _soonest(request: CanFit) -> CanFit:
    return replace(request, soonest=True)


def _can_finish(target: Target, timing: Timing) -> CanFinish | None:
    due = timing.due or (timing.days and timing.days.last)
    return CanFinish(target, due, timing.due_time) if due and timing.start is None else None


TABLE: Table = {
    "REQUEST": {
        """<could_i> <take_on> JOB | <have_room> (for|to) (<take_on>|<get_through>) NEW_JOB |
        (<have_room> for|(do|will|would) i have|have i got) &LENGTH &(<anything> (by|before)) DUE_JOB |
        <could_i> <get_through> !<time_for_something> (DUE_JOB|&<more_of_it> NEW_JOB &?) |
        (will|would|does|do|can|could) NEW_JOB_THAT_FITS | (is|are|would) NEW_JOB [be] <feasible> |
        [<anything> <was_asked>] NEW_JOB <clause_break> <can_i_do_it>""": same,
        """<how_soon> (<take_on>|<get_through>) NEW_JOB | <how_soon> <get_done> &<a_new> JOB |
        how long (would|will) it take [me|us] to <get_through> NEW_JOB | when (would|could) NEW_JOB be <done>""": (
            _soonest
        ),
        "HERE <how_much_more> <could_i> (<take_on>|fit [in]|handle) [JOB_WORD+] &<finished>": (
            lambda here, tokens: _job(here, None, "nameless", tokens)
        ),
        "<could_i> FINISHED TIMING": _can_finish,
        "<how_soon_at_best> FINISHED": CanFinish,
        """((can|could|will) (we|you) [still]|will i [still]) (fit|squeeze) [in] JOB &? |
        (!(can we|could we|will) <could_i>) (fit|squeeze) [in] JOB | <have_room> (for|to) JOB |
        [any|enough] (time|room|space) (for|to) JOB &? | (when|<what_is>) ['s|is|would be] (a good|the best) time
        (for|to) JOB | (when|where) (can|could|should) i [fit [in]|squeeze in|do] JOB""": same,
    },
    "FINISHED": {"!(have|get) <get_done> !<no_todo> NAMED | (have|get) !<no_todo> NAMED <done>": same},
    "NEW_JOB": {"&<a_sized_job> JOB": _sized},
    "DUE_JOB": {"NEW_JOB": _bounded},
    "NEW_JOB_THAT_FITS": {"&(<anything> fit) HERE JOB_SIZE JOB_KIND [WORD_BUT_FIT+] &<finished>": _job},
    "JOB": {
        "HERE JOB_SIZE JOB_KIND [JOB_WORD+] [<job_padding>] &<job_over>": _job,
        "HERE !JOB_SIZE JOB_KIND JOB_WORD+ [<job_padding>] &<job_over>": lambda here, *job: _job(here, None, *job),
    },
    "JOB_SIZE": {
        """[<a_new>+] [<job_padding>] JOB_LENGTH !<length_goes_on> ['s|`'`]
        [<job_padding>] (of|on|for|!(of|on|for)|&(on DAY))""": same
    },
    "JOB_LENGTH": {
        "LENGTH": same,
        "AMOUNT (more|extra|additional) <hours>": lambda hours: round(60 * hours),
        "COUNT [more|extra|full|working] [-] (day|days) &<of_work>": lambda days: days * WORKING_DAY,
        "COUNT [more|extra|full|working] [-] (week|weeks) &<of_work>": lambda weeks: weeks * 5 * WORKING_DAY,
    },
    "JOB_WORD": {"[<job_padding>] !<job_padding> !? TOKEN": same},
    "WORD_BUT_FIT": {"[fit [in]] !fit !? TOKEN": same},
}
