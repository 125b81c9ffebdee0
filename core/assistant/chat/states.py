"""Adds, changes, skips and deletes items."""

import datetime as dt
from dataclasses import replace
from typing import Any

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.names import Names
from core.assistant.chat.pinning import likelier_half, mention_overlaps
from core.assistant.chat.turn import Scene, each
from core.assistant.items import editing
from core.assistant.items.add import describe
from core.assistant.plan.formulation import recurrence
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import Skip, Standby
from core.domain.state import Put, Remove
from core.domain.time import MIDNIGHT, ONE_DAY, WEEKDAYS, Weekday, weekday_of
from core.language.items.chips import labels
from core.language.requests.values import Add, Change, Days, Delete, IfCancelled, Omit, Restore

LONGEST_PAUSE = 366 * ONE_DAY


def add(scene: Scene, _: Names, request: Add) -> None:
    for item in request.items:
        scene.put(item, f"Added {describe(item)}")
        if item.kind != "event":
            scene.shown.append(item.id)
        elif item.start is not None:
            mention_overlaps(scene, item, own_occurrence(scene.state.items[item.id], scene.zone).span(scene.zone))


def change(scene: Scene, names: Names, request: Change) -> None:
    item = names.own(request.target)
    if request.title:
        scene.put(replace(item, title=request.title), f'"{item.title}" is now called "{request.title}"')
        item = scene.state.items[item.id]
    said = {name: getattr(request, name) for name in ("priority", "weekdays", "times_per_week", "start", "until")}
    fields: dict[str, Any] = {name: value for name, value in said.items() if value is not None}
    if request.start is not None and request.either_half:
        usual = names.span(item, request.target)
        fields["start"] = likelier_half(scene, request.start, usual, scene.today + ONE_DAY)
    if (request.more_weekdays or request.until) and item.kind != "habit":
        raise InvalidInput(f'"{item.title}" does not repeat. Say how often, such as: do it every Friday.')
    if request.every:
        fields |= dict(zip(("period", "interval"), request.every, strict=True))
    if request.more_weekdays:
        fields |= _with_weekdays(item, request.more_weekdays)
    if request.within:
        bounds = zip(("not_before", "not_after"), request.within, strict=True)
        fields |= {name: clock for name, clock in bounds if clock != MIDNIGHT}
    fields |= _new_deadline(scene, item, request)
    if not fields:
        return
    changed = replace(item, **_implied(item, fields) | fields)
    scene.put(changed, f'"{item.title}" is now: {", ".join(labels(fields, scene.today)) or "without a deadline"}')
    if item.kind != "event":
        scene.release(item)


def _with_weekdays(habit: Item, more: tuple[Weekday, ...]) -> dict[str, Any]:
    if not habit.weekdays:
        raise InvalidInput(f'"{habit.title}" has no fixed days. Name them all, such as: do it on Mondays and Fridays.')
    days = tuple(day for day in WEEKDAYS if day in (*habit.weekdays, *more))
    return {"weekdays": days, "times_per_week": habit.times_per_week}


def _new_deadline(scene: Scene, item: Item, request: Change) -> dict[str, Any]:
    if not (request.due or request.due_by_days or request.no_due):
        return {}
    if item.kind != "todo":
        raise InvalidInput(f'Only a ToDo has a deadline, and "{item.title}" is not one.')
    if request.no_due:
        return {"due": None, "due_time": None, "soft_due": False}
    if request.due:
        if request.due < scene.today:
            raise InvalidInput("That deadline has passed. Name a later day.")
        return {"due": request.due, "due_time": request.due_time}
    if item.due is None:
        raise InvalidInput(f'"{item.title}" has no deadline yet. Say: {item.title} is due Friday.')
    return {"due": item.due + min((request.due_by_days or 0) * ONE_DAY, 100 * LONGEST_PAUSE)}


def _implied(item: Item, fields: dict[str, Any]) -> dict[str, Any]:
    """What must give way to the new fields."""
    implied: dict[str, Any] = {}
    if fields.keys() & {"weekdays", "times_per_week", "period"}:
        keeps_rhythm = item.period == "week" and "weekdays" in fields
        implied |= {"kind": "habit", "weekdays": (), "times_per_week": None, "due": None, "due_time": None}
        implied |= {} if keeps_rhythm else {"period": None, "interval": 1}
        if fields.get("period") == "week" and "weekdays" not in fields:
            implied["weekdays"] = item.weekdays
    if "start" in fields:
        implied |= {"end": None, "not_before": None, "not_after": None, "part_of_day": None}
        if item.start is not None and item.end is not None:
            length = dt.datetime.combine(dt.date.min, item.end) - dt.datetime.combine(dt.date.min, item.start)
            implied |= dict.fromkeys(("min_minutes", "max_minutes"), length.seconds // 60 or None)
    if fields.keys() & {"not_before", "not_after"}:
        if item.kind == "event":
            raise InvalidInput(f'"{item.title}" has a fixed time. Give it another, such as: move it to 15:00.')
        implied |= {"start": None, "end": None, "part_of_day": None}
    if due := fields.get("due"):
        implied |= {name: None for name in ("date", "earliest") if (getattr(item, name) or due) > due}
    return implied


def omit(scene: Scene, names: Names, request: Omit) -> None:
    item = names.own(request.target)
    if request.weekdays and not request.days:
        _drop_weekdays(scene, item, request.weekdays)
        return
    if item.kind == "event":
        _delete(scene, item, request.target.day)
        return
    day = request.target.day
    if not (request.days or day):
        block = names.block(item, request.target)
        day = scene.day(block.span) if block and not _is_due_today(scene, item) else scene.today
    days = request.days or Days(*[day or scene.today] * 2)
    chosen = [Days(one, one) for one in each(days)[: LONGEST_PAUSE.days] if weekday_of(one) in request.weekdays]
    for stretch in chosen or [days]:
        omit_on(scene, item, stretch)


def _drop_weekdays(scene: Scene, habit: Item, dropped: tuple[Weekday, ...]) -> None:
    if habit.kind != "habit" or (habit.period and not habit.weekdays):
        raise InvalidInput(f'"{habit.title}" does not repeat by weekday. Name a day, such as: skip it on Friday.')
    left = tuple(day for day in habit.weekdays or WEEKDAYS if day not in dropped)
    if not left:
        raise InvalidInput(f'That leaves "{habit.title}" no day of the week. Delete it, or give it other days.')
    times = habit.times_per_week and min(habit.times_per_week, len(left))
    days = labels({"weekdays": left, "times_per_week": times})
    scene.put(replace(habit, weekdays=left, times_per_week=times), f'"{habit.title}" is now: {", ".join(days)}')
    scene.release(habit)


def _is_due_today(scene: Scene, habit: Item) -> bool:
    """Even when its time today has passed, "skip it" must not take tomorrow's."""
    return (
        habit.kind == "habit"
        and not recurrence.is_weekly(habit)
        and bool(recurrence.days_of(habit, scene.today, scene.today + ONE_DAY))
    )


def omit_on(scene: Scene, item: Item, days: Days) -> None:
    if days.last - days.first > LONGEST_PAUSE:
        raise InvalidInput(f'"{item.title}" can be skipped for at most a year. Delete it instead.')
    for block in scene.blocks_of(item):
        if days.first <= scene.day(block.span) <= days.last:
            scene.do(editing.skip_block(scene.ctx, scene.state, block))
    skipped = {skip.day for skip in scene.state.rules_of(Skip) if skip.item == item.id}
    skips = [Put(Skip(item=item.id, day=day)) for day in each(days) if day not in skipped]
    scene.do(skips, f'"{item.title}" is skipped {scene.days_text(days)}')
    scene.shown.append(item.id)


def restore(scene: Scene, names: Names, request: Restore) -> None:
    item, day = names.own(request.target), request.target.day
    skips = [skip for skip in scene.state.rules_of(Skip) if skip.item == item.id and skip.day >= scene.today]
    if lifted := [skip for skip in skips if day in (None, skip.day)]:
        days = Days(min(skip.day for skip in lifted), max(skip.day for skip in lifted))
        scene.do(map(Remove, lifted), f'"{item.title}" is no longer skipped {scene.days_text(days)}')
        scene.release(item)
    else:
        scene.say(f'"{item.title}" is not skipped{" that day" * bool(day)}.')


def delete(scene: Scene, names: Names, request: Delete) -> None:
    item, day = names.own(request.target, done=_is_done(names, request)), request.target.day
    if (item.kind == "habit" and (request.once or day)) or (item.kind == "todo" and day not in (None, item.date)):
        omit(scene, names, Omit(request.target))
    else:
        _delete(scene, item, day)


def _is_done(names: Names, request: Delete) -> bool:
    thing = names.find(request.target)
    return isinstance(thing, Item) and thing.done is not None


def _delete(scene: Scene, item: Item, day: dt.date | None) -> None:
    if day and item.date and not item.date <= day <= (item.until or item.date):
        raise InvalidInput(f'"{item.title}" is {scene.days_text(Days(item.date, item.date))}, not on that day.')
    scene.do(editing.delete_item(scene.state, item), f"Deleted {describe(item)}")


def if_cancelled(scene: Scene, names: Names, request: IfCancelled) -> None:
    event, item = names.find(request.target), names.own(request.other)
    span = names.span(event, request.target)
    if span is None or (isinstance(event, Item) and event.kind != "event") or item.kind == "event":
        raise InvalidInput("Name a meeting that may be cancelled, and a ToDo or habit to take its time.")
    rule = Standby(title=event.title, span=span, item=item.id)
    scene.do([Put(rule)], f'If "{event.title}" is cancelled, "{item.title}" gets its time, {scene.when(span)}')
