"""Answers questions from the plan as it would be now. Nothing here makes an edit."""

import datetime as dt
from collections import Counter
from collections.abc import Callable
from itertools import combinations, islice

from core.assistant.chat.conversation import Option
from core.assistant.chat.days import can_wait, due_day, expendability
from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.names import Names, is_flexible
from core.assistant.chat.phrasing import quoted, shortfalls
from core.assistant.chat.slots import free_spans
from core.assistant.chat.turn import Turn, each
from core.assistant.items import assumptions, editing
from core.assistant.plan.explain import slack_of
from core.assistant.plan.formulation.duties import overdue_duties
from core.assistant.views import progress
from core.assistant.views.health import Health, deadline_health
from core.assistant.views.health_fixes import health_fixes
from core.domain.errors import InvalidInput
from core.domain.rule import Release
from core.domain.sense import ClockRange
from core.domain.source import Occurrence, Verdict
from core.domain.state import Put
from core.domain.text import counted
from core.domain.time import MIDNIGHT, ONE_DAY, Span, clock_span, day_of, day_text, difference, length_text, monday_of
from core.language.items.chips import date_text
from core.language.requests.values import Days, OnTrack, Question, Replan, WhatFollows

MOST_LINES = 6
_MOST_DAYS = 31
_MOST_NAMED = 30
_MOST_FIXED = 3  # each fix takes several plans to check
_USEFUL_GAP = 20
_DONE = " (done)"
_OVERRULED: dict[Verdict | None, str] = {"skipped": " (not going)", "free": " (free)", "away": " (away)"}
HELP = (
    "You can say: move gym to 6pm; skip the run today; laundry done; make the report 2 hours; end my day by 8;"
    " running 20 min late; add a call at 10. Or ask: what next? why is gym there? will I make my deadlines?"
)


def question(turn: Turn, _: Names, request: Question) -> None:
    if request.minutes:
        _quick_wins(turn, request.minutes)
    elif request.within:
        _free_then(turn, request.days, request.within)
    else:
        _ANSWERS[request.topic](turn, request.days)


def replan(turn: Turn, _: Names, request: Replan) -> None:
    if request.fresh:
        turn.do(
            [Put(Release(day=day)) for day in each(request.days)[:_MOST_DAYS]],
            f"Planned afresh {turn.days_text(request.days)}",
        )
    turn.replan = True
    _agenda(turn, request.days)


def _clocks(turn: Turn, span: Span) -> str:
    return "–".join(f"{turn.clock(minute):%H:%M}" for minute in span)


def _title(event: Occurrence) -> str:
    verdict = "skipped" if event.not_going else event.overruled
    return event.title + _OVERRULED.get(verdict, " (tentative)" * event.tentative)


def _clashes(turn: Turn, day: dt.date) -> list[str]:
    meetings = [(span, event.title) for event, span in turn.meetings(day) if not event.all_day]
    blocks = [(block.span, block.title) for block in turn.blocks_on(day) if block.status in ("planned", "started")]
    coming = sorted(entry for entry in [*meetings, *blocks] if entry[0].end > turn.now)
    pairs = [(one, other) for one, other in combinations(coming, 2) if one[0].overlaps(other[0])]
    lines = [f'  Clash: "{a}" and "{b}" overlap from {turn.clock(span.start):%H:%M}.' for (_, a), (span, b) in pairs]
    return lines[:MOST_LINES] + [f"  And {len(lines) - MOST_LINES} more."] * (len(lines) > MOST_LINES)


def _entries(turn: Turn, day: dt.date) -> list[tuple[Span, str]]:
    turn.reach(day)
    events = [(event.span(turn.zone), _title(event)) for event in turn.events_on(day) if not event.all_day]
    blocks = [block for block in turn.blocks_on(day) if block.status != "missed"]
    return sorted([*events, *((b.span, b.title + _DONE * (b.status == "done")) for b in blocks)])


def _agenda(turn: Turn, days: Days | None) -> None:
    shown = each(days or Days.of(turn.today))[:_MOST_DAYS]
    turn.reach(shown[-1])
    for day in shown:
        lines = [f"  all day      {_title(event)}" for event in turn.events_on(day) if event.all_day]
        lines += [f"  {_clocks(turn, span)}  {title}" for span, title in _entries(turn, day)]
        date = date_text(day, turn.today)
        turn.say(f"{date}:" if lines else f"{date}: nothing planned.", *lines, *_clashes(turn, day))
    turn.say(*shortfalls([one for one in turn.plan.unplaced if one.day in shown]))


def _rest(turn: Turn, _: Days | None) -> None:
    coming = [(span, title) for span, title in _entries(turn, turn.today) if span.end > turn.now]
    lines = [f"  {_clocks(turn, span)}  {title}" for span, title in coming if not title.endswith(_DONE)]
    turn.say("Still to come today:" if lines else "Nothing more is planned today.", *lines, *_clashes(turn, turn.today))


def _next(turn: Turn, _: Days | None) -> None:
    entries = [entry for n in range(8) for entry in _entries(turn, turn.today + n * ONE_DAY) if entry[0].end > turn.now]
    entries = [entry for entry in entries if not entry[1].endswith(_OVERRULED["skipped"])]
    now = [f'Now: "{title}", until {_clocks(turn, span)[-5:]}.' for span, title in entries if span.start <= turn.now]
    coming = [f'"{title}", {turn.when(span)}' for span, title in entries if span.start > turn.now]
    turn.say(*now, *(f"{word}: {entry}." for word, entry in zip(("Next", "Then"), coming, strict=False)))
    if not entries:
        turn.say("Nothing is planned for the coming week.")


def what_follows(turn: Turn, names: Names, request: WhatFollows) -> None:
    thing = names.find(request.target)
    if (span := names.span(thing, request.target)) is None:
        raise InvalidInput(f'"{thing.title}" is not in the plan.')
    later = [entry for entry in _entries(turn, turn.day(span)) if entry[0].start >= span.end]
    turn.say(
        f'After "{thing.title}", {turn.when(span)}{":" if later else ", nothing is planned that day."}',
        *(f"  {_clocks(turn, times)}  {title}" for times, title in later[:MOST_LINES]),
    )


def _quick_wins(turn: Turn, minutes: int) -> None:
    coming = [block for block in turn.plan.blocks if block.span.start >= turn.now and block.kind == "todo"]
    short = [f'"{b.title}" ({length_text(b.span.minutes)})' for b in coming if b.span.minutes <= minutes][:3]
    length = length_text(minutes)
    turn.say(f"In {length} you could do: {', '.join(short)}." if short else f"No ToDo is as short as {length}.")


def _free(turn: Turn, days: Days | None) -> None:
    for day in each(days or Days.of(turn.today))[:_MOST_DAYS]:
        free = difference(free_spans(turn, day), [night.rest for night in turn.plan.situation.nights])
        spans = [_clocks(turn, span) for span in free if span.minutes >= _USEFUL_GAP]
        turn.say(f"{day_text(day)}: free {', '.join(spans)}." if spans else f"{day_text(day)}: no free time.")


def _load(turn: Turn, days: Days | None) -> None:
    """The quietest and the busiest day, of the coming seven unless others are named."""
    asked = each(days or Days(turn.today, turn.today + 6 * ONE_DAY))[:_MOST_DAYS]
    loads = sorted((sum(span.minutes for span, _ in _entries(turn, day)), day) for day in asked)
    for name, (minutes, day) in (("Quietest", loads[0]), ("Busiest", loads[-1])):
        turn.say(f"{name}: {day_text(day)}, with {length_text(minutes) if minutes else 'nothing'} planned.")


def _free_then(turn: Turn, days: Days | None, within: ClockRange) -> None:
    """What is planned then, beside the day's gaps."""
    for day in each(days or Days.of(turn.today))[:_MOST_DAYS]:
        asked = clock_span(day, *within, turn.zone)
        busy = [f'"{title}" {_clocks(turn, span)}' for span, title in _entries(turn, day) if span.overlaps(asked)]
        _free(turn, Days.of(day))
        turn.say(f"  From {within.start:%H:%M}: {', '.join(busy[:MOST_LINES]) or 'nothing planned'}.")


def _deadlines(turn: Turn, _: Days | None) -> None:
    healths = deadline_health(turn.plan)
    risks = [health for health in healths if health.at_risk]
    unticked = [health for health in healths if health.unticked]
    tight = [health for health in healths if health.standing == "tight" and not health.unticked]
    if not healths:
        turn.say("Nothing has a deadline.")
    elif risks:
        turn.say(f"No: {counted(len(risks), 'deadline')} of {len(healths)} could be missed.")
    elif unticked:
        title = unticked[0].item.title
        turn.say(f'Only if you did what was planned earlier. If so, tick it off; if not, say "I missed {title}".')
    elif tight:
        turn.say(f"Yes, but {counted(len(tight), 'deadline')} {'is' if len(tight) == 1 else 'are'} tight.")
    elif any(health.standing == "not_planned_yet" for health in healths):
        turn.say(f"Nothing is at risk up to {day_text(turn.plan.stop - ONE_DAY)}, where the plan ends.")
    else:
        turn.say("Yes, every deadline is met.")
    ordered = list(dict.fromkeys([*risks, *unticked, *tight, *healths]))
    shown = ordered[: max(MOST_LINES, len(risks) + len(unticked))]
    for place, health in enumerate(shown):
        turn.say(_health_text(turn, health), *_fix_texts(turn, health, int(place < _MOST_FIXED)))
    if ordered[len(shown) :]:
        turn.say(f"{len(ordered) - len(shown)} more, none of them at risk.")


def _due(turn: Turn, days: Days | None) -> None:
    last = days.last if days else turn.today
    due = [one for one in deadline_health(turn.plan) if day_of(one.deadline - 1, turn.zone) <= last]
    turn.say(f"Due by {day_text(last)}:" if due else f"Nothing is due by {day_text(last)}.")
    turn.say(*(f"  {_health_text(turn, one)}" for one in sorted(due, key=lambda one: one.deadline)[:_MOST_NAMED]))


def _health_text(turn: Turn, health: Health) -> str:
    clock = turn.clock(health.deadline)
    due = day_text(day_of(health.deadline - 1, turn.zone)) + (f", {clock:%H:%M}" if clock != MIDNIGHT else "")
    return f'"{health.item.title}", {health.bound} {due}. {health.text}.'


def _fix_texts(turn: Turn, health: Health, most: int) -> list[str]:
    return [f"  You could: {fix.label}." for fix in islice(health_fixes(turn.ctx, turn.plan, health), most)]


def on_track(turn: Turn, names: Names, request: OnTrack) -> None:
    thing = names.find(request.target)
    family = {one.id for one in (thing, *turn.state.descendants(thing))} if is_flexible(thing) else set()
    healths = [one for one in deadline_health(turn.plan) if one.item.id in family]
    for health in healths:
        turn.say(_health_text(turn, health), *_fix_texts(turn, health, 1 if healths[1:] else _MOST_FIXED))
    if is_flexible(thing) and thing.kind == "todo" and thing.min_minutes and not thing.done:
        done = min(editing.done_minutes(turn.state, thing), thing.min_minutes)
        turn.say(
            f"{length_text(thing.min_minutes - done)} to go" + (f", after {length_text(done)} done." if done else ".")
        )
    turn.say(whereabouts(turn, thing, request.target))
    if is_flexible(thing) and (coming := [one for one in turn.blocks_of(thing) if one.span.start >= turn.now]):
        first = min(coming, key=lambda block: block.span)
        turn.say(*(f"Next, {turn.when(first.span)}. {line}" for line in slack_of(turn.plan, first)))


def _drop(turn: Turn, days: Days | None) -> None:
    days = days or Days(turn.today, turn.today + 6 * ONE_DAY)
    minutes: Counter[str] = Counter()
    for block in turn.plan.blocks:
        if turn.day(block.span) in days and block.id not in turn.plan.formulation.ledger.locked:
            minutes[block.item] += block.span.minutes
    items = [item for item in turn.flexible if item.id in minutes and can_wait(turn, item, days.last)]
    items.sort(key=lambda item: (*expendability(item), -minutes[item.id]))
    when = turn.days_text(days)
    turn.say(f"The easiest to drop or put off {when}:" if items else f"Nothing {when} is easy to drop.")
    for item in items[:MOST_LINES]:
        todo = f"not due until {day_text(due)}" if (due := due_day(turn, item)) else "no deadline"
        reason = "low priority" if item.priority == "low" else "a habit" if item.kind == "habit" else todo
        turn.say(f'  "{item.title}" frees {length_text(minutes[item.id])} ({reason})')


def _catch_up(turn: Turn, _: Days | None) -> None:
    overdue = [
        item
        for item in turn.flexible
        if item.kind == "todo" and not item.someday and (item.due or item.date or turn.today) < turn.today
    ]
    duties = {habit.id: day for habit, day in overdue_duties(turn.state, turn.today, turn.zone)}
    overdue += [turn.state.items[key] for key in duties]
    behind = {item.id: item for item in [*overdue, *(one.item for one in progress.leftovers(turn.ctx, turn.state))]}
    turn.replan = True
    count = counted(len(behind), "thing" if duties else "ToDo")
    expiry = "Other missed habits simply expire." if duties else "Missed habits simply expire."
    turn.say(f"{count} left over. {expiry}" if behind else "Nothing is left over.")
    for item in list(behind.values())[:MOST_LINES]:
        block = next(iter(turn.coming(item)), None)
        without = "waits for a day with room" if item in turn.plan.waiting else "does not fit yet"
        due = duties.get(item.id, item.due)
        was = f" (was due {day_text(due)})" if due and due < turn.today else ""
        turn.say(f'  "{item.title}"{was}: {"now " + turn.when(block.span) if block else without}')
    if len(behind) > MOST_LINES:
        turn.say(f"  and {len(behind) - MOST_LINES} more")
    if behind:
        turn.say('Tell me what is done or no longer needed, such as: "laundry done" or "delete laundry".')
    _agenda(turn, None)
    if todos := progress.lighter_offer(turn.ctx, turn.state):
        limit = f"at most {counted(todos, 'task')} a day"
        turn.offers = (Option("yes", limit),)
        turn.say(f"Much has been left over day after day. Would you like a lighter plan, of {limit}?")


def _unplaced(turn: Turn, _: Days | None) -> None:
    turn.say(*shortfalls(turn.plan.unplaced) or [f"Everything {'that is due ' * bool(turn.plan.waiting)}fits."])
    if turn.plan.waiting:
        turn.say(_waiting_text(turn))


def _waiting(turn: Turn, _: Days | None) -> None:
    someday = [item for item in turn.state.items.values() if item.someday and not item.done]
    turn.say(f"For someday: {quoted(someday, _MOST_NAMED)}." if someday else "Nothing is for someday.")
    if turn.plan.waiting:
        turn.say(_waiting_text(turn))


def _waiting_text(turn: Turn) -> str:
    return f"Waiting for time after {day_text(turn.plan.stop - ONE_DAY)}: {quoted(turn.plan.waiting)}."


def _progress(turn: Turn, _: Days | None) -> None:
    monday = monday_of(turn.today)
    done = [item for item in turn.state.items.values() if item.done and item.done >= monday]
    turn.say(f"{counted(len(done), 'ToDo')} done this week.")
    turn.say(
        *(f'"{w.item.title}": {w.done} of {w.wanted}.' for w in progress.habit_weeks(turn.state, monday, turn.zone))
    )


def _memory(turn: Turn, _: Days | None) -> None:
    turn.say(
        *[assumptions.describe_memory(one) for one in assumptions.memories(turn.state)]
        or ["Nothing is remembered yet."]
    )


_ANSWERS: dict[str, Callable[[Turn, Days | None], None]] = {
    "next": _next,
    "rest": _rest,
    "agenda": _agenda,
    "free": _free,
    "load": _load,
    "deadlines": _deadlines,
    "due": _due,
    "drop": _drop,
    "catch_up": _catch_up,
    "unplaced": _unplaced,
    "waiting": _waiting,
    "progress": _progress,
    "memory": _memory,
    "help": lambda turn, _: turn.say(HELP),
}
