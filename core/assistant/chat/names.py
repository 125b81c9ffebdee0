"""Finds the item or meeting that the user means."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeGuard

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.members import Group, group_called
from core.assistant.chat.titles import called, is_generic
from core.assistant.chat.turn import Turn
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import SAME_WORDS, closeness, respelled
from core.domain.source import Occurrence
from core.domain.time import ONE_DAY, Span, day_text, moment_text, to_moment
from core.language.items.chips import labels
from core.language.requests.values import Target

Thing = Item | Occurrence  # an occurrence is always an imported one

MEETINGS_REACH = 28 * ONE_DAY


class Unknown(InvalidInput):
    """Nothing has that name."""


class Ambiguous(Exception):
    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        self.name, self.options = name, options  # labels by key


def key_of(thing: Thing) -> str:
    return thing.id if isinstance(thing, Item) else f"meeting:{thing.title}"


def is_flexible(thing: Thing) -> TypeGuard[Item]:
    return isinstance(thing, Item) and thing.kind != "event"


class Names:
    def __init__(self, turn: Turn, chosen: Mapping[str, str]) -> None:
        self._turn, self._chosen = turn, chosen

    def known(self, target: Target, finished: bool = False) -> bool:
        """Without planning, so it is quick."""
        if target.clock and is_generic(target.name):
            turn, at = self._turn, replace(target, day=target.day or self._turn.today)
            events = [event.span(turn.zone) for event in turn.events_on(at.day or turn.today)]
            return any(self._is_at(span, at) for span in [*events, *(b.span for b in turn.state.blocks.values())])
        if not target.name:
            return self._turn.subject is not None
        if self.group(target):
            return True
        items = [i for i in self._turn.state.items.values() if finished or not (i.done or self._is_over(i, target))]
        return bool(called(target.name, items) or called(target.name, self._meetings(target.day)))

    def group(self, target: Target, eagerly: bool = False) -> Group | None:
        return None if target.day or target.clock else group_called(self._turn.state, target.name, eagerly)

    def is_title(self, target: Target) -> bool:
        return any(closeness(target.name, item.title) == SAME_WORDS for item in self._turn.flexible)

    def find(self, target: Target, done: bool = False) -> Thing:
        """`done` looks among the finished ToDos first."""
        found = self._candidates(target, done)
        if len(found) > 1 and target.name in self._chosen:
            found = [thing for thing in found if key_of(thing) == self._chosen[target.name]] or found
        if not found:
            raise Unknown(self._missing(target))
        if len(found) > 1:
            raise Ambiguous(target.name, {key_of(thing): self._label(thing) for thing in found})
        self._turn.subject = key_of(found[0])
        return found[0]

    def own(self, target: Target, done: bool = False) -> Item:
        thing = self.find(target, done)
        if isinstance(thing, Occurrence):
            source = self._turn.state.sources.get(thing.source or "")
            calendar = f'the calendar "{source.name}"' if source else "another calendar"
            raise InvalidInput(
                f'"{thing.title}" comes from {calendar}, and Dayloom never edits imported meetings.'
                f' Change it there, and the plan will follow. To free its time, say "not going to {thing.title}".'
            )
        if thing.done and not done:
            raise InvalidInput(f'"{thing.title}" is already done. Say: reopen {thing.title}.')
        return thing

    def block(self, item: Item, target: Target) -> Block | None:
        """The block on the target's day and at its time; failing a day, today's or else the next."""
        turn = self._turn
        if target.day:
            turn.reach(target.day)
        blocks = [block for block in turn.blocks_of(item) if target.day in (None, turn.day(block.span))]
        timed = [block for block in blocks if target.clock and self._is_at(block.span, target)]
        coming = [block for block in blocks if block.span.end > turn.now and item.kind == "todo"]
        return next(iter(timed or coming or blocks), None)

    def span(self, thing: Thing, target: Target) -> Span | None:
        zone = self._turn.zone
        if isinstance(thing, Occurrence):
            return thing.span(zone)
        if thing.kind == "event":
            return own_occurrence(thing, zone).span(zone)
        block = self.block(thing, target)
        return block.span if block else None

    def _candidates(self, target: Target, done: bool) -> list[Thing]:
        turn = self._turn
        if target.name in turn.state.items:  # one of a group, by its id
            return [turn.state.items[target.name]]
        items = list(turn.state.items.values())
        current = [item for item in items if bool(item.done) == done and not self._is_over(item, target)]
        things: list[Thing] = [*current, *self._meetings(target.day)]
        if not target.name and not target.clock:
            return _distinct([thing for thing in [*items, *things] if key_of(thing) == turn.subject])
        named = called(target.name, things) or called(target.name, items)
        if target.clock:
            at = replace(target, day=target.day or turn.today)
            generic = is_generic(target.name)
            found = self._happening(named, at) or self._happening(things if generic else [], at)
            return _distinct(found or self._happening(named, target) or ([] if generic else named))
        if len(_distinct(named)) > 1 and target.day:
            named = self._happening(named, target) or named
        return _distinct(named)

    def _happening(self, things: Sequence[Thing], target: Target) -> list[Thing]:
        spans = [(thing, self.span(thing, target)) for thing in things]
        near = [(thing, span) for thing, span in spans if span and self._is_at(span, target)]
        exact = [thing for thing, span in near if to_moment(span.start, self._turn.zone).time() == target.clock]
        return exact or [thing for thing, _ in near]

    def _is_at(self, span: Span, target: Target) -> bool:
        start = to_moment(span.start, self._turn.zone)
        clock = target.clock
        same_clock = clock is None or (start.hour % 12, start.minute) == (clock.hour % 12, clock.minute)
        return same_clock and target.day in (None, start.date())

    def _is_over(self, item: Item, target: Target) -> bool:
        last = item.until or (item.date if item.kind == "event" else None)
        return last is not None and last < min(self._turn.today, target.day or dt.date.max)

    def _meetings(self, day: dt.date | None) -> list[Occurrence]:
        return [event for event in self._turn.events_on(day) if event.source] if day else self._coming_meetings

    @cached_property
    def _coming_meetings(self) -> list[Occurrence]:
        """Those that are over come last, so that a name means the next one."""
        turn = self._turn
        imported = [event for event in turn.events_on(turn.today, turn.today + MEETINGS_REACH) if event.source]
        return sorted(imported, key=lambda event: event.span(turn.zone).end <= turn.now)

    def _label(self, thing: Thing) -> str:
        if is_flexible(thing):
            day = thing.date or thing.due
            kind = "habit" if thing.kind == "habit" else f"ToDo, {day_text(day)}" if day else "ToDo"
            times = labels({"start": thing.start, "part_of_day": thing.part_of_day})
            return f"{thing.title} ({', '.join([kind, *times])})"
        span = self.span(thing, Target())
        return f"{thing.title} ({moment_text(span.start, self._turn.zone)})" if span else thing.title

    def _missing(self, target: Target) -> str:
        if target.clock:
            return f"Nothing like that is planned at {target.clock:%H:%M}. Name it by its title."
        if not target.name:
            return "I do not know which item you mean. Name it by its title."
        titles = {item.title.casefold(): item.title for item in self._turn.state.items.values() if not item.done}
        near = respelled(target.name.casefold(), titles, slips=len(target.name) // 2)
        hint = f'Did you mean "{titles[near]}"?' if near else "Use words from its title."
        return f'Nothing is called "{target.name}". {hint}'


def _distinct(things: Sequence[Thing]) -> list[Thing]:
    """A repeating meeting counts once, as its first instance."""
    return list({key_of(thing): thing for thing in reversed(things)}.values())[::-1]
