"""The occurrences of habits that nobody expects, so that they are neither left out nor a clash."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.assistant.plan.formulation.closures import is_medicine
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Demand
from core.assistant.plan.formulation.windows import has_room
from core.domain.problem import Fixed
from core.domain.text import listed
from core.domain.time import Span, day_span, difference
from core.language.sense.nights import is_sleep

LONG_SHIFT_MINUTES = 7 * 60
WHOLE_DAY_MINUTES = 23 * 60


class Cover(NamedTuple):
    title: str
    span: Span


def whole_days(situation: Situation, fixed: Iterable[Fixed]) -> list[Cover]:
    """Such as a holiday or a conference, but not a long duty."""
    duties = {night.work for night in situation.nights}
    return [
        Cover(one.title, one.span) for one in fixed if one.span.minutes >= WHOLE_DAY_MINUTES and one.span not in duties
    ]


def without_lapsed(
    situation: Situation, demands: Sequence[Demand], fixed: Sequence[Fixed]
) -> tuple[list[Demand], dict[str, Cover]]:
    """The demands that remain, and by task id what each of the others gives way to.

    A meal gives way to sleep, rest and a long shift. Night work takes the place of flexible habits and of sleep at a
    fixed time, and an event of a whole day that of any habit. Medicine never lapses.
    """
    night_work = [Cover(night.title, night.work) for night in situation.nights]
    no_meals = [*_without_meals(demands, fixed), *(Cover(night.label, night.rest) for night in situation.nights)]
    days, kept, lapsed = whole_days(situation, fixed), [], {}
    for demand in demands:
        item, task, covers = demand.item, demand.task, []
        guess, windows = situation.advisor(item.title), task.windows or ()
        if item.kind == "habit" and guess.category == "meal":
            covers = no_meals
        elif item.kind == "habit" and is_sleep(item.title):
            covers = night_work if item.start is not None else days
        elif item.kind == "habit" and not is_medicine(guess):
            covers = days if item.start is not None else [*days, *night_work]
        covers = [one for one in covers if one.title != item.title and any(map(one.span.overlaps, windows))]
        if not covers or not has_room(windows, task.shortest_block):
            kept.append(demand)
        elif not has_room(left := difference(windows, [one.span for one in covers]), task.shortest_block):
            lapsed[task.id] = covers[0]
        else:
            kept.append(demand if item.start is None else replace(demand, task=replace(task, windows=tuple(left))))
    return kept, lapsed


def paused_notes(situation: Situation, demands: Iterable[Demand], lapsed: Mapping[str, Cover]) -> Iterator[str]:
    """One for each whole-day event that is about to begin, since someone else may have to stand in."""
    paused: dict[Cover, dict[str, None]] = defaultdict(dict)
    midnight = day_span(situation.today, situation.zone).start
    for demand in demands:
        cover, title = lapsed.get(demand.task.id), demand.item.title
        if cover and situation.advisor(title).category != "meal" and not is_sleep(title):
            paused[cover][f'"{title}"'] = None
    for cover, titles in paused.items():
        if cover.span.minutes >= WHOLE_DAY_MINUTES and midnight <= cover.span.start < situation.firm_until:
            yield f'"{cover.title}" takes the whole day, so the plan does without {listed(list(titles))} then.'


def _without_meals(demands: Iterable[Demand], fixed: Iterable[Fixed]) -> Iterator[Cover]:
    for one in fixed:
        if one.span.minutes >= LONG_SHIFT_MINUTES or is_sleep(one.title):
            yield Cover(one.title, Span(one.span.start - one.before, one.span.end + one.after))
    for demand in demands:
        minutes, windows = demand.task.ideal_minutes or 0, demand.task.windows or ()
        is_shift = demand.item.start is not None and minutes >= LONG_SHIFT_MINUTES
        if (is_shift or is_sleep(demand.item.title)) and len(windows) == 1 and windows[0].minutes < 2 * minutes:
            yield Cover(demand.item.title, windows[0])
