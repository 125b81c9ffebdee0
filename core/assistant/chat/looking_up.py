"""Answers questions about what there is: "any meetings with Dave today?", "read me my list"."""

from collections.abc import Sequence
from dataclasses import replace

from core.assistant.chat.described import Sighting, kind_of
from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.names import Names, is_flexible, key_of
from core.assistant.chat.titles import describe
from core.assistant.chat.turn import Turn
from core.domain.sense import ClockRange
from core.domain.text import counted
from core.domain.time import DAY_MINUTES, MIDNIGHT, clock_at, day_text, minute_of
from core.language.requests.values import Lookup, Target, When

_MOST_LINES = 30
_NOUNS: dict[tuple[str, ...], str] = {("event",): "event", ("todo",): "ToDo", ("habit",): "habit"}


def when(turn: Turn, names: Names, request: When) -> None:
    said = describe(request.target.name)
    if said.several or said.pick is not None or not names.known(request.target, finished=True):
        look_up(turn, names, Lookup(request.target))
    else:
        thing = names.find(request.target)
        if request.deadline and is_flexible(thing):
            clock = f" at {thing.due_time:%H:%M}" if thing.due_time else ""
            turn.say(f"It is due {day_text(thing.due)}{clock}." if thing.due else "It has no deadline.")
        turn.say(whereabouts(turn, thing, request.target))


def look_up(turn: Turn, names: Names, request: Lookup) -> None:
    target, said = request.target, describe(request.target.name)
    found = [one for one in _sightings(turn, names, target) if not getattr(one.thing, "not_going", False)]
    if not (target.day or target.clock or target.within):
        found = list({key_of(one.thing): one for one in reversed(found)}.values())[::-1]  # each once, at its next time
        found.sort(key=lambda one: (one.span is None, one.span))
    if not found:
        _nothing(turn, names, request)
    elif said.pick is not None:
        seen = ([one for one in found if one.span] or found)[said.pick]
        turn.subject = key_of(seen.thing)
        turn.say(_line(turn, seen))
    else:
        _list(turn, found, request)


def _sightings(turn: Turn, names: Names, target: Target) -> list[Sighting]:
    """If nothing starts at the time asked about, what is under way then."""
    found = list(names.sightings(target))
    if found or not target.clock:
        return found
    then = ClockRange(target.clock, clock_at(minute_of(target.clock) + 1))
    return list(names.sightings(replace(target, clock=None, within=then, day=target.day or turn.today)))


def _list(turn: Turn, found: Sequence[Sighting], request: Lookup) -> None:
    noun = _NOUNS.get(tuple({kind_of(one.thing) for one in found}), "item")
    if found[1:] or request.count:
        turn.say(
            f"{'Yes, y' if request.whether else 'Y'}ou have {counted(len(found), noun)}{_at(turn, request.target)}:"
        )
        turn.say(*(f"  {_line(turn, one)}" for one in found[:_MOST_LINES]))
        turn.say(*[f"  And {len(found) - _MOST_LINES} more."] * (len(found) > _MOST_LINES))
    else:
        turn.subject = key_of(found[0].thing)
        turn.say("Yes. " * request.whether + _line(turn, found[0]))


def _nothing(turn: Turn, names: Names, request: Lookup) -> None:
    """What has that name at another time, or else what is there at that time, is probably what was wanted."""
    target, said = request.target, describe(request.target.name)
    noun = _NOUNS.get(said.kinds)
    what = f'nothing like "{" ".join(said.words)}"' if said.words else f"no {noun}s" if noun else "nothing planned"
    at = _at(turn, target)
    if said.words and not at and names.known(target, finished=True):
        turn.say(whereabouts(turn, names.find(target), target))
        return
    turn.say(
        f"{'No, y' if request.whether else 'Y'}ou have {what}{at or ' on your list or calendar' * bool(said.words)}."
    )
    if said.words and at:
        others = names.sightings(Target(target.name))[:1] or names.sightings(replace(target, name="events"))
        turn.say(*(_line(turn, one) for one in others[:_MOST_LINES]))


def _line(turn: Turn, seen: Sighting) -> str:
    thing, span = seen
    if not span or (not is_flexible(thing) and span.minutes >= DAY_MINUTES - 60):
        return whereabouts(turn, thing, Target())
    due = f", due {day_text(thing.due)}" if is_flexible(thing) and thing.due else ""
    return f'"{thing.title}": {turn.when(span)}{due}.'


def _at(turn: Turn, target: Target) -> str:
    parts = [turn.days_text(target.days)] if target.days else []
    if target.clock:
        parts.append(f"at {target.clock:%H:%M}")
    elif within := target.within:
        parts += [
            f"{word} {clock:%H:%M}" for word, clock in zip(("from", "until"), within, strict=True) if clock != MIDNIGHT
        ]
    return "".join(f" {part}" for part in parts)
