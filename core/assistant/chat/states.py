"""Adds, changes, skips and deletes items."""

import datetime as dt
from dataclasses import replace
from itertools import permutations
from typing import Any

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.conversation import Option
from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.names import Doubt, Names, is_flexible
from core.assistant.chat.pinning import likelier_half, mention_overlaps
from core.assistant.chat.titles import describe
from core.assistant.chat.turn import Turn, each
from core.assistant.items import areas, editing
from core.assistant.items.add import describe_item
from core.assistant.items.filing import filed
from core.assistant.plan.formulation import recurrence
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import ALL_WORDS, closeness
from core.domain.rule import Skip, Standby
from core.domain.state import Put, Remove
from core.domain.text import counted
from core.domain.time import MIDNIGHT, ONE_DAY, WEEKDAYS, Weekday, minutes_between, weekday_of
from core.language.items.chips import date_text, labels
from core.language.requests.values import (
    Add,
    Days,
    Delete,
    IfCancelled,
    Omit,
    Restore,
    Rhythm,
    SetArea,
    Shelve,
    Target,
    Update,
)

LONGEST_PAUSE = 366 * ONE_DAY


def add(turn: Turn, _: Names, request: Add) -> None:
    for item in request.items:
        item = filed(turn.state, item)
        turn.put(item, f"Added {describe_item(item, turn.state.project_of(item))}")
        if item.kind != "event":
            turn.shown.append(item.id)
        elif item.start is not None:
            mention_overlaps(turn, item, own_occurrence(turn.state.items[item.id], turn.zone).span(turn.zone))


def change(turn: Turn, names: Names, request: Update) -> None:
    item = names.own(request.target)
    if request.title:
        turn.put(replace(item, title=request.title), f'"{item.title}" is now called "{request.title}"')
        item = turn.state.items[item.id]
    said = {name: getattr(request, name) for name in ("priority", "weekdays", "times_per_week", "start", "until")}
    fields: dict[str, Any] = {name: value for name, value in said.items() if value is not None}
    if request.start is not None and request.either_half:
        usual = names.span(item, request.target)
        fields["start"] = likelier_half(turn, request.start, usual, turn.today + ONE_DAY)
    if (request.more_weekdays or request.until) and item.kind != "habit":
        raise InvalidInput(f'"{item.title}" does not repeat. Say how often, such as: do it every Friday.')
    if request.every:
        fields |= dict(zip(("period", "interval"), request.every, strict=True))
        fields |= {name: value for name, value in (request.rhythm or Rhythm())._asdict().items() if value}
    for name, opposite in permutations(("days_with", "days_without")):
        if names_said := getattr(request, name):
            fields[name] = tuple(dict.fromkeys([*getattr(item, name), *names_said]))
            fields[opposite] = tuple(one for one in getattr(item, opposite) if one not in names_said)
    if request.more_weekdays:
        fields |= _with_weekdays(item, request.more_weekdays)
    if request.within:
        bounds = zip(("not_before", "not_after"), request.within, strict=True)
        fields |= {name: clock for name, clock in bounds if clock != MIDNIGHT}
    fields |= _new_deadline(turn, item, request)
    if not fields:
        return
    changed = editing.amended(item, _implied(item, fields) | fields)
    turn.put(changed, f'"{item.title}" is now: {", ".join(labels(fields, turn.today)) or "without a deadline"}')
    if item.date and not changed.date:
        turn.say(f"It no longer has to be done {turn.on(item.date)}.")
    if item.kind != "event":
        turn.release(item)


def set_area(turn: Turn, names: Names, request: SetArea) -> None:
    item = names.find(request.target)
    if not is_flexible(item):
        turn.say(f'"{item.title}" has a fixed time. Only habits and ToDos are planned as work or personal.')
        return
    turn.do(areas.set_area(turn.ctx, turn.state, item, request.area), f'"{item.title}" is {request.area}')
    turn.shown.append(item.id)


def _with_weekdays(habit: Item, more: tuple[Weekday, ...]) -> dict[str, Any]:
    if not habit.weekdays:
        raise InvalidInput(f'"{habit.title}" has no fixed days. Name them all, such as: do it on Mondays and Fridays.')
    days = tuple(day for day in WEEKDAYS if day in (*habit.weekdays, *more))
    return {"weekdays": days, "times_per_week": habit.times_per_week}


def _new_deadline(turn: Turn, item: Item, request: Update) -> dict[str, Any]:
    if not (request.due or request.due_by_days or request.no_due):
        return {}
    if item.kind != "todo":
        raise InvalidInput(f'Only a ToDo has a deadline, and "{item.title}" is not one.')
    if request.no_due:
        return {"due": None, "due_time": None, "soft_due": False}
    if request.due:
        if request.due < turn.today:
            raise InvalidInput("That deadline has passed. Name a later day.")
        return {"due": request.due, "due_time": request.due_time}
    if item.due is None:
        raise InvalidInput(f'"{item.title}" has no deadline yet. Say: {item.title} is due Friday.')
    due = item.due + max(-36_600, min(request.due_by_days or 0, 36_600)) * ONE_DAY
    if due < min(turn.today, item.due):
        raise InvalidInput(f'That would make "{item.title}" due on a day that has passed.')
    return {"due": due}


def _implied(item: Item, fields: dict[str, Any]) -> dict[str, Any]:
    """What must give way to the new fields."""
    implied: dict[str, Any] = {}
    if fields.keys() & {"weekdays", "times_per_week", "period"}:
        keeps_rhythm = item.period == "week" and "weekdays" in fields and not item.after_done
        implied |= Rhythm()._asdict() | {"each": None}
        implied |= {"kind": "habit", "weekdays": (), "times_per_week": None, "due": None, "due_time": None}
        implied |= {} if keeps_rhythm else {"period": None, "interval": 1}
        if fields.get("period") == "week" and "weekdays" not in fields:
            implied["weekdays"] = item.weekdays
    if "start" in fields:
        implied |= {"end": None, "not_before": None, "not_after": None, "part_of_day": None}
        implied |= {"zone": None} if item.kind == "habit" else {}
        if item.start is not None and item.end is not None:
            implied |= dict.fromkeys(("min_minutes", "max_minutes"), minutes_between(item.start, item.end) or None)
    if fields.keys() & {"not_before", "not_after"}:
        if item.kind == "event":
            raise InvalidInput(f'"{item.title}" has a fixed time. Give it another, such as: move it to 15:00.')
        implied |= {"start": None, "end": None, "part_of_day": None}
    if due := fields.get("due"):
        implied |= {name: None for name in ("date", "earliest") if (getattr(item, name) or due) > due}
    return implied


def omit(turn: Turn, names: Names, request: Omit) -> None:
    item = names.own(request.target)
    if request.weekdays and not request.days:
        _drop_weekdays(turn, item, request.weekdays)
        return
    if item.kind == "event":
        nearest = request.days and item.date and min(max(item.date, request.days.first), request.days.last)
        _delete(turn, item, nearest or request.target.day)
        return
    day = request.target.day
    if not (request.days or day):
        block = names.block(item, request.target)
        day = turn.day(block.span) if block and not _is_due_today(turn, item) else turn.today
    days = request.days or Days.of(day or turn.today)
    chosen = [Days.of(one) for one in each(days)[: LONGEST_PAUSE.days] if weekday_of(one) in request.weekdays]
    for stretch in chosen or [days]:
        omit_on(turn, item, stretch)


def _drop_weekdays(turn: Turn, habit: Item, dropped: tuple[Weekday, ...]) -> None:
    if habit.kind != "habit" or (habit.period and not habit.weekdays) or habit.positions:
        raise InvalidInput(f'"{habit.title}" does not repeat by weekday. Name a day, such as: skip it on Friday.')
    left = tuple(day for day in habit.weekdays or WEEKDAYS if day not in dropped)
    if not left:
        raise InvalidInput(f'That leaves "{habit.title}" no day of the week. Delete it, or give it other days.')
    times = habit.times_per_week and min(habit.times_per_week, len(left))
    days = labels({"weekdays": left, "times_per_week": times})
    turn.put(replace(habit, weekdays=left, times_per_week=times), f'"{habit.title}" is now: {", ".join(days)}')
    turn.release(habit)


def _is_due_today(turn: Turn, habit: Item) -> bool:
    """Even when its time today has passed, "skip it" must not take tomorrow's."""
    on_fixed_days = habit.kind == "habit" and not recurrence.is_weekly(habit)
    return on_fixed_days and bool(
        recurrence.days_of(habit, turn.today, turn.today + ONE_DAY, turn.state.settings.country)
    )


def omit_on(turn: Turn, item: Item, days: Days) -> None:
    if days.last - days.first > LONGEST_PAUSE:
        raise InvalidInput(f'"{item.title}" can be skipped for at most a year. Delete it instead.')
    for block in turn.blocks_of(item):
        if turn.day(block.span) in days:
            turn.do(editing.skip_block(turn.ctx, turn.state, block))
    skipped = {skip.day for skip in turn.state.rules_of(Skip) if skip.item == item.id}
    skips = [Put(Skip(item=item.id, day=day)) for day in each(days) if day not in skipped]
    turn.do(skips, f'"{item.title}" is skipped {turn.days_text(days)}')
    turn.shown.append(item.id)


def shelve(turn: Turn, names: Names, request: Shelve) -> None:
    item = names.own(request.target)
    if item.kind != "todo":
        remedy = f"skip {item.title} for two weeks" if item.kind == "habit" else f"move {item.title} to Friday"
        raise InvalidInput(f'Only a ToDo can wait for someday, and "{item.title}" is not one. You could say: {remedy}.')
    turn.put(replace(item, someday=True), f'"{item.title}" is for someday: on your list, and off the calendar')
    if day := item.due or item.date:
        turn.say(f"It gets no time, although it is {'due' if item.due else 'for'} {date_text(day, turn.today)}.")
    turn.say(f'To plan it, give it a day or say "bring back {item.title}".')


def wake(turn: Turn, todo: Item) -> Item:
    """Ends "someday"."""
    turn.put(replace(todo, someday=False), f'"{todo.title}" is no longer for someday')
    turn.shown.append(todo.id)
    return turn.state.items[todo.id]


def restore(turn: Turn, names: Names, request: Restore) -> None:
    item, day = names.own(request.target), request.target.day
    if item.someday:
        wake(turn, item)
        return
    skips = [skip for skip in turn.state.rules_of(Skip) if skip.item == item.id and skip.day >= turn.today]
    if lifted := [skip for skip in skips if day in (None, skip.day)]:
        days = Days(min(skip.day for skip in lifted), max(skip.day for skip in lifted))
        turn.do(map(Remove, lifted), f'"{item.title}" is no longer skipped {turn.days_text(days)}')
        turn.release(item)
    else:
        turn.say(f'"{item.title}" is not skipped{" that day" * bool(day)}.')


def delete(turn: Turn, names: Names, request: Delete) -> None:
    done = isinstance(thing := names.find(request.target), Item) and thing.done is not None
    item, day = names.own(request.target, done), request.target.day
    if (item.kind == "habit" and (request.once or day)) or (item.kind == "todo" and day not in (None, item.date)):
        omit(turn, names, Omit(request.target))
        return
    if _may_mean_once(names, item, request.target):
        span = names.span(item, request.target)
        when, title = turn.day(span) if span else turn.today, item.title.replace('"', "")
        raise Doubt(
            Option(f'Skip "{title}" {turn.on(when)}', f'skip "{title}" on {when}', {title: item.id}),
            Option(f'Delete "{title}" for good', f'delete "{title}"', {title: item.id}),
        )
    if item.kind == "event" and request.target.clock and not names.known(request.target):
        raise InvalidInput(f'"{item.title}" is not at that time. {whereabouts(turn, item, request.target)}')
    _delete(turn, item, None if request.target.last else day)


def _may_mean_once(names: Names, item: Item, target: Target) -> bool:
    """It was named by one of its times, or a habit by other words than its own."""
    said = describe(target.name)
    by_time = bool(target.clock or target.within or (said.pick is not None and not names.is_title(target)))
    if item.kind != "habit":
        return by_time and item.kind == "todo" and not (said.words or item.date)
    loosely = said.words and target.name != item.id and closeness(" ".join(said.words), item.title) < ALL_WORDS
    return by_time or bool(loosely)


def _delete(turn: Turn, item: Item, day: dt.date | None) -> None:
    if day and item.date and not item.date <= day <= (item.until or item.date):
        raise InvalidInput(f'"{item.title}" is {turn.on(item.date)}, not on that day.')
    parts = f", with {counted(count, 'subtask')}" if (count := len(turn.state.descendants(item))) else ""
    turn.do(editing.delete_item(turn.state, item), f"Deleted {describe_item(item)}{parts}")


def if_cancelled(turn: Turn, names: Names, request: IfCancelled) -> None:
    event, item = names.find(request.target), names.own(request.other)
    span = names.span(event, request.target)
    if span is None or is_flexible(event) or item.kind == "event":
        raise InvalidInput("Name a meeting that may be cancelled, and a ToDo or habit to take its time.")
    rule = Standby(title=event.title, span=span, item=item.id)
    turn.do([Put(rule)], f'If "{event.title}" is cancelled, "{item.title}" gets its time, {turn.when(span)}')
