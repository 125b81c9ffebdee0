"""Assembles the problem: fixed things, tasks, caps, travel, and the blocks that should stay."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from core.assistant.plan.formulation.anchors import is_understood
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.links import circle_text
from core.assistant.plan.formulation.order import ordered
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Concessions, Demand, DemandBuilder
from core.assistant.plan.formulation.windows import is_day_off
from core.domain.names import best_matches, closeness
from core.domain.problem import Cap, Fixed, Problem
from core.domain.rule import Buffer, FocusCap, Release, Wish
from core.domain.source import Occurrence
from core.domain.time import ONE_DAY, Span, day_of, day_span, each_day, monday_of, union
from core.domain.watch import Watch
from core.planning.preferences import with_preferences


@dataclass(frozen=True)
class Formulation:
    situation: Situation
    ledger: Ledger
    concessions: Concessions
    problem: Problem
    demands: Mapping[str, Demand]  # by task id
    notes: tuple[str, ...]
    waiting: Mapping[str, str]  # by task id, the title of the ToDo beyond the horizon that it follows


def reach(stop: dt.date) -> dt.date:
    """A weekly habit is spread over its whole week, and the last night runs into the next day."""
    return monday_of(stop - ONE_DAY) + 8 * ONE_DAY


def event_ids(events: Iterable[Occurrence], zone: dt.tzinfo) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for event in events:
        key = event.uid if event.source is None else f"{event.uid}@{event.span(zone).start}"
        yield f"{key}+{seen[key]}" if seen[key] else key  # the same UID can come from two calendars
        seen[key] += 1


def formulate(
    situation: Situation, ledger: Ledger, concessions: Concessions, watch: Watch, *, fresh: bool, common_sense: bool
) -> Formulation:
    settings = situation.state.settings
    travel = _both_ways(settings.travel_minutes)
    fixed = {
        one.id: replace(one, place=_known_place(one.place, travel)) for one in watch.paced(_fixed(situation, ledger))
    }
    builder = DemandBuilder(situation, ledger, concessions)
    demands = list(watch.paced(builder.demands()))
    busy = union(one.span for one in fixed.values())
    tasks, waiting = ordered(situation, ledger, demands, builder.links, builder.postponed, busy)
    wishes = sorted(situation.state.rules_of(Wish), key=lambda wish: wish.turn)
    problem = Problem(
        zone=situation.zone,
        horizon=Span(situation.now, day_span(reach(situation.stop), situation.zone).start),
        fixed=tuple(fixed.values()),
        tasks=tuple(replace(task, place=_known_place(task.place, travel)) for task in tasks),
        gap_minutes=settings.gap_minutes,
        travel_minutes=travel,
        caps=tuple(_caps(situation)),
        wishes=tuple(wish.text for wish in wishes if wish.day == situation.today),
        previous={} if fresh else _previous(situation, ledger, {task.id for task in tasks}),
    )
    watch.check()
    by_task = {demand.task.id: demand for demand in demands}
    problem = with_preferences(problem, situation.advisor) if common_sense else problem
    return Formulation(situation, ledger, concessions, problem, by_task, tuple(_notes(situation, builder)), waiting)


def _notes(situation: Situation, builder: DemandBuilder) -> Iterator[str]:
    for circle in builder.circles:
        chain = circle_text(circle, situation.state.items)
        yield f"This order runs in a circle, so its first link is ignored: {chain}. Drop one of these links."
    for item in situation.items:
        for link in builder.links[item.id]:
            if not is_understood(situation, link):
                yield f'Nothing is called "{link.name}", so "{item.title}" is planned without that order.'


def _fixed(situation: Situation, ledger: Ledger) -> Iterator[Fixed]:
    state, zone = situation.state, situation.zone
    covered = Span(day_span(situation.today, zone).start, day_span(reach(situation.stop), zone).start)
    buffers, busy = state.rules_of(Buffer), [event for event in situation.events if event.busy]
    for key, event in zip(event_ids(busy, zone), busy, strict=True):
        span = event.span(zone)
        if not span.minutes or not span.overlaps(covered) or is_day_off(event, zone):
            continue
        own = [rule for rule in buffers if closeness(rule.title, event.title)]
        before = max([0 if event.all_day else state.settings.buffer_before, *(rule.before for rule in own)])
        after = max([0 if event.all_day else state.settings.buffer_after, *(rule.after for rule in own)])
        yield Fixed(id=key, title=event.title, span=span, place=event.place, before=before, after=after)
    for block in ledger.locked.values():
        if block.span.overlaps(covered) and block.span.minutes:
            item = state.items.get(block.item)
            focus = item.focus if item and item.focus is not None else situation.advisor(block.title).focus
            place = item.place if item else None
            yield Fixed(
                id=block.id, title=block.title, span=block.span, place=place, focus=focus and block.status != "missed"
            )


def _both_ways(minutes: Mapping[str, Mapping[str, int]]) -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = defaultdict(dict)
    for here, row in minutes.items():
        for there, length in row.items():
            table[here][there] = length
            table[there].setdefault(here, length)
    return dict(table)


def _known_place(place: str | None, travel: Collection[str]) -> str | None:
    """A meeting at "Office, room 4" is at the place "office"."""
    if not place or not travel:
        return None
    exact = best_matches(place, travel, str)
    return next(iter(exact or [known for known in travel if closeness(known, place)]), None)


def _caps(situation: Situation) -> Iterator[Cap]:
    special = {rule.day: rule.minutes for rule in situation.state.rules_of(FocusCap)}
    for day in each_day(situation.today, reach(situation.stop)):
        if (minutes := special.get(day, situation.state.settings.focus_cap_minutes)) is not None:
            yield Cap(day_span(day, situation.zone), minutes)


def _previous(situation: Situation, ledger: Ledger, tasks: Collection[str]) -> dict[str, tuple[Span, ...]]:
    releases = situation.state.rules_of(Release)
    spans: dict[str, list[Span]] = defaultdict(list)
    released = set()
    for block in situation.state.blocks.values():
        if block.task in tasks and block.id not in ledger.locked:
            spans[block.task].append(block.span)
            day = day_of(block.span.start, situation.zone)
            if any(rule.day in (None, day) and (not rule.items or block.item in rule.items) for rule in releases):
                released.add(block.task)
    return {task: tuple(sorted(own)) for task, own in spans.items() if task not in released}
