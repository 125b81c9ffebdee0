"""A request that names no item, composed of cue words and values in any order. Every word must be known."""

from collections.abc import Sequence

from core.domain.time import MIDNIGHT
from core.language.requests.english.composed import Bit, sort_bits
from core.language.requests.pieces import Here, Timing, buffer, clear, end_day, start_day
from core.language.requests.values import Days, Late, Lighten, Meals, Request, SetCap, SetGap, Undo
from core.language.values.clocks import Clock


def about_day(here: Here, bits: Sequence[Bit]) -> Request | None:
    cues, lengths, timings = sort_bits(bits)
    if len(lengths) > 1 or len(timings) > 1:
        return None
    timing = next(iter(timings), None)
    if timing and timing.days and timing.days.last < here.today:
        return None
    if "late" in cues and timing and timing.days and timing.days.first != here.today:
        return None
    if lengths and cues == {"cap", "focus"} and timing:
        daily = len(timing.weekdays) == 7
        return SetCap(lengths[0], timing.days) if daily or timing.only_days else None
    if lengths:
        return _with_length(cues, lengths[0]) if timing is None or "late" in cues else None
    if cues and cues <= {"sick", "free", "off"} and (timing or "sick" in cues):
        return clear(here, timing, work_only=cues == {"off"})
    if timing and cues in ({"end"}, {"start"}):
        return _day_bound(here, timing, cues == {"end"})
    if timing and not timing.days:
        return None
    days = timing.days if timing else None
    plain: dict[str, Request] = {
        "light": Lighten(days or here.usual_days),
        "late": Late(),
        "meals": Meals(days),
        "undo": Undo(),
    }
    return plain.get(cues.pop()) if len(cues) == 1 else None


def _day_bound(here: Here, timing: Timing, ends: bool) -> Request | None:
    """The day ends by a time, or starts no sooner."""
    days = Days.of(timing.due) if timing.due else timing.days
    bound = timing.within and (timing.within.end if ends else timing.within.start)
    clock = timing.due_time or timing.start or (bound if timing.within and MIDNIGHT in timing.within else None)
    if not clock or clock == MIDNIGHT or timing.end:
        return None
    is_open = timing.either_half or timing.within
    said = Clock(clock.hour % 12 or 12, clock.minute) if is_open else Clock(clock.hour, clock.minute, full=True)
    return (end_day if ends else start_day)(here, Timing(days, timing.weekdays, always=timing.always), said)


def _with_length(cues: set[str], minutes: int) -> Request | None:
    meanings: list[tuple[set[str], Request]] = [
        ({"late"}, Late(minutes)),
        ({"late", "meetings"}, Late(minutes)),
        ({"between"}, SetGap(minutes)),
        ({"between", "meetings"}, buffer(minutes, (False, True))),
        ({"around", "meetings"}, buffer(minutes, (True, True))),
        ({"before", "meetings"}, buffer(minutes, (True, False))),
        ({"after", "meetings"}, buffer(minutes, (False, True))),
        ({"cap", "focus"}, SetCap(minutes)),
    ]
    return next((request for wanted, request in meanings if wanted == cues - {"free"}), None)
