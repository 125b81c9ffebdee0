"""Work outside working hours, which only the user can allow."""

import datetime as dt

from core.assistant.chat.days import due_day
from core.assistant.chat.names import Names
from core.assistant.chat.phrasing import quoted
from core.assistant.chat.turn import Turn, each
from core.assistant.plan.fixes import DAY_OFF_BEGINS, least_overtime
from core.assistant.plan.formulation.windows import Windows
from core.assistant.views.health import deadline_health
from core.assistant.views.health_fixes import health_fixes
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import Overtime
from core.domain.sense import area_of
from core.domain.state import Put
from core.domain.time import Span, clock_span
from core.language.requests.values import WorkLate

EVENING_ENDS, DAY_OFF_ENDS = dt.time(21), dt.time(18)
_MOST_DAYS = 14


def work_late(turn: Turn, names: Names, request: WorkLate) -> None:
    if request.days is None:
        _as_needed(turn, names.own(request.target) if request.target else None)
        return
    days = [day for day in each(request.days) if day >= turn.today]
    if not 0 < len(days) <= _MOST_DAYS:
        raise InvalidInput(f"Name up to {_MOST_DAYS} days to come. For longer, change your hours: I work 9 to 8.")
    turn.reach(days[-1])
    spans = _beyond_hours(turn, days, request.until)
    work = [
        todo
        for todo in turn.plan.situation.items
        if todo.kind == "todo" and area_of(todo, turn.advisor(todo.title)) == "work" and not todo.someday
    ]
    pressing = [todo for todo in work if _presses(turn, todo, days[0])]
    if not (spans and pressing):
        turn.say("No work that is due or urgent could use that time." if spans else "That adds no time to your hours.")
        return
    until = max(turn.clock(span.end) for span in spans)
    rules = [Put(Overtime(item=todo.id, span=span)) for todo in pressing for span in spans]
    turn.do(rules, f"{quoted(pressing)} may go on until {until:%H:%M} {turn.days_text(request.days)}")
    turn.shown += [todo.id for todo in pressing]


def _presses(turn: Turn, todo: Item, first: dt.date) -> bool:
    """What is due before the first of the days gains nothing from them, unless it is overdue."""
    due = due_day(turn, todo)
    return not turn.today <= due < first if due else todo.priority == "high"


def _beyond_hours(turn: Turn, days: list[dt.date], until: dt.time | None) -> list[Span]:
    """The evenings of the working days, or the daytime if all the days are days off."""
    boundaries = Windows(turn.plan.situation).boundaries
    ends = {day: hours[-1].end for day in days if (hours := boundaries.for_work([day]))}
    if ends:
        spans = [
            Span(end, clock_span(day, DAY_OFF_BEGINS, until or EVENING_ENDS, turn.zone).end)
            for day, end in ends.items()
        ]
    else:
        spans = [clock_span(day, DAY_OFF_BEGINS, until or DAY_OFF_ENDS, turn.zone) for day in days]
    return [span for span in spans if span.end > max(span.start, turn.now)]


def _as_needed(turn: Turn, only: Item | None) -> None:
    def is_meant(item: Item) -> bool:
        return not only or item.id in {one.id for one in (only, *turn.state.descendants(only))}

    short = [one.task for one in turn.plan.unplaced if one.item.kind == "todo" and one.deadline and is_meant(one.item)]
    for task in short:
        left_out = next((one for one in turn.plan.unplaced if one.task == task), None)
        if left_out and (fix := least_overtime(turn.ctx, turn.plan, left_out)):
            turn.do(fix.edits, f'For "{left_out.item.title}": {fix.label}')
        elif left_out:
            turn.say(f'Overtime alone does not make "{left_out.item.title}" fit.')
    for health in () if short else deadline_health(turn.plan):
        offered = health_fixes(turn.ctx, turn.plan, health) if is_meant(health.item) else ()
        if fix := next((one for one in offered if isinstance(one.edits[0].record, Overtime)), None):
            turn.do(fix.edits, f'For "{health.item.title}": {fix.label}')
    if not (short or turn.edits):
        what = f'"{only.title}"' if only else "All that is due"
        turn.say(f'{what} fits without overtime. To allow some, name the days: "I can work late this week".')
