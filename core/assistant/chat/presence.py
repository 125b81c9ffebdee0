"""Where the user will be: at a meeting or not, away on business, or back after all."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from core.assistant.calendars.overrule import overrule
from core.assistant.chat import states
from core.assistant.chat.names import MEETINGS_REACH, Names
from core.assistant.chat.turn import Turn, each
from core.domain.errors import InvalidInput
from core.domain.item import Item, new_id
from core.domain.rule import KeepFree
from core.domain.source import Occurrence, Verdict
from core.domain.state import Put, Remove
from core.domain.time import ONE_DAY, day_text, weekday_of
from core.language.requests.values import Attend, Days, Delete, Omit, Quit, Reinstate, Restore

_VERDICTS: dict[Verdict | None, str] = {
    "skipped": "You are not going to {}",
    "free": "Your time stays free during {}",
    "away": "You are away for {}",
    None: "Back as your calendar has it: {}",
}
_LABELS = {"work": "Time off", "home": "Away on business", "everything": "Cleared"}
AWAY = "What needs you at home pauses or moves, and work goes on."


def omit(turn: Turn, names: Names, request: Omit) -> None:
    """An imported meeting stays in its calendar, and its time becomes free."""
    event = names.find(request.target)
    if isinstance(event, Item):
        states.omit(turn, names, request)
    elif request.days or request.weekdays:
        found = _occurrences(turn, event.title, request.days)
        chosen = [one for one in found if weekday_of(turn.day(one.span(turn.zone))) in request.weekdays]
        if not (chosen := chosen if request.weekdays else found):
            raise InvalidInput(f'Your calendar has no coming "{event.title}" then.')
        _overrule(turn, chosen, "skipped")
    else:
        _overrule(turn, [event], "skipped")


def restore(turn: Turn, names: Names, request: Restore) -> None:
    if isinstance(names.find(request.target), Item):
        states.restore(turn, names, request)
    else:
        attend(turn, names, Attend(request.target))


def give_up(turn: Turn, names: Names, request: Quit) -> None:
    if isinstance(names.find(request.target), Item):
        states.delete(turn, names, Delete(request.target))
    else:
        attend(turn, names, Attend(request.target, "skipped", series=True))


def attend(turn: Turn, names: Names, request: Attend) -> None:
    """That a meeting is only for information holds for its whole series, unless a day is named."""
    thing, day = names.find(request.target), request.target.day
    if isinstance(thing, Item):
        _attend_own(turn, names, thing, request)
    elif request.how is None:
        found = [thing] if day else _occurrences(turn, thing.title)
        if overruled := [one for one in found if one.overruled]:
            _overrule(turn, overruled, None, series=not day)
        else:
            turn.say(f'"{thing.title}" counts as your calendar has it.')
    elif request.series or (request.how == "free" and not day):
        _overrule(turn, _occurrences(turn, thing.title) or [thing], request.how, series=True)
    else:
        _overrule(turn, [thing], request.how)


def _occurrences(turn: Turn, title: str, days: Days | None = None) -> list[Occurrence]:
    """The imported ones that are not over."""
    days = days or Days(turn.today, turn.today + MEETINGS_REACH)
    found = turn.events_on(days.first, min(days.last, days.first + states.LONGEST_PAUSE))
    coming = [one for one in found if one.source and one.title == title and one.span(turn.zone).end > turn.now]
    return [one for one in coming if turn.day(one.span(turn.zone)) in days] or coming  # not the night before's shift


def _overrule(turn: Turn, events: Sequence[Occurrence], how: Verdict | None, series: bool = False) -> None:
    short = [one.item for one in turn.plan.unplaced if one.item.kind == "todo"] if how else []
    for event in {one.uid: one for one in reversed(events)}.values() if series else events:
        turn.do(overrule(turn.state, event, how, series))
    days = [turn.day(event.span(turn.zone)) for event in events]
    if series and events[0].repeats:
        times = "every time"
    else:
        times = (
            f"{len(events)} times {turn.days_text(Days(days[0], days[-1]))}" if events[1:] else _when(turn, events[0])
        )
    turn.do([], _VERDICTS[how].format(f'"{events[0].title}", {times}'))
    turn.shown += [todo.id for todo in short if any(turn.day(block.span) in days for block in turn.coming(todo))]
    if how:
        turn.say(
            AWAY if how == "away" else "Its time can be planned. Your calendar is not changed, and nobody is told."
        )


def _when(turn: Turn, event: Occurrence) -> str:
    span = event.span(turn.zone)
    if not event.all_day:
        return turn.when(span)
    return " to ".join(dict.fromkeys(day_text(day) for day in (event.start, event.end - ONE_DAY)))


def _attend_own(turn: Turn, names: Names, item: Item, request: Attend) -> None:
    if request.how == "skipped":
        raise InvalidInput(f'"{item.title}" is your own. Say "skip {item.title}" for once, or "delete {item.title}".')
    if item.kind != "event" and request.how:
        raise InvalidInput(f'"{item.title}" is no meeting. You could skip it, or delete it.')
    if item.kind != "event":
        states.restore(turn, names, Restore(request.target))
        return
    assert item.date
    turn.do(Remove(rule) for rule in turn.state.rules_of(KeepFree) if (rule.parent, rule.of) == (item.id, "home"))
    change = _VERDICTS[request.how].format(f'"{item.title}"') if request.how else f'"{item.title}" takes up its time'
    if request.how == "away":
        rule = KeepFree(label=f"Away for {item.title}", first=item.date, last=item.until or item.date, of="home")
        turn.do(
            [Put(replace(rule, parent=item.id))],
            f"{change}, {turn.days_text(Days(rule.first, item.until or item.date))}",
        )
        turn.say(AWAY)
    else:
        turn.put(replace(item, busy=False if request.how else None if item.start else True), change)


def reinstate(turn: Turn, _: Names, request: Reinstate) -> None:
    """A rule that covers other days too is kept for those."""
    whole_days = [rule for rule in turn.state.rules_of(KeepFree) if rule.start == rule.end and not rule.parent]
    rules = [rule for rule in whole_days if rule.of in (request.of, "everything")]
    coming = [Days(rule.first, rule.last) for rule in rules if rule.last and rule.last >= turn.today]
    days = request.days or min(coming, key=lambda one: one.first, default=None)
    lifted = [rule for rule in rules if days and any(map(rule.holds_on, each(days)))]
    if not days or not lifted:
        turn.say(f"No {'trip' if request.of == 'home' else 'day off'} is noted{' then' * bool(days)}.")
        return
    for rule in lifted:
        turn.do([Remove(rule)])
        rest = replace(rule, label=_LABELS[rule.of]) if rule.last else rule  # the old label may name its days
        if rule.first < days.first:
            turn.do([Put(replace(rest, id=new_id(), last=days.first - ONE_DAY))])
        if (rule.last or dt.date.max) > days.last:
            turn.do([Put(replace(rest, id=new_id(), first=days.last + ONE_DAY))])
    turn.do([], f"You are {'at home' if request.of == 'home' else 'working'} {turn.days_text(days)} after all")
