"""Changes single settings over the current ones, so that what another process changed meanwhile stays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.assistant.calendars.publish import publish
from core.assistant.context import Context
from core.assistant.items.editing import put_settings
from core.domain.errors import InvalidInput
from core.domain.sense import ClockRange
from core.domain.settings import Engine, Settings, Shift
from core.domain.state import State
from core.domain.time import WEEKDAYS, Weekday

ENGINES_WITHOUT_MODEL: tuple[Engine, ...] = ("hybrid", "symplan")
MAX_NAME_LENGTH = 40


def change_settings(ctx: Context, changes: Mapping[str, Any]) -> list[str]:
    """Returns warnings."""
    state = ctx.store.load()
    settings = replace(state.settings, **changes)
    if "engine" in changes and settings.engine not in ENGINES_WITHOUT_MODEL and not ctx.model_settings(settings):
        raise InvalidInput(f"The engine {settings.engine} needs a language model. Turn one on first.")
    if wrong := [address for address in changes.get("addresses", ()) if not _is_email(address)]:
        raise InvalidInput(f'"{wrong[0]}" is not an e-mail address. Type one at a time, such as me@example.org.')
    if "feed_port" in changes:
        ctx.outlets.serve_feed(settings.feed_port)  # first, so that a port in use is not stored
    _store(ctx, state, settings, "Change the settings")
    return publish(ctx) if "reminder_minutes" in changes else []


def change_hours(ctx: Context, name: str, days: Mapping[Weekday, Sequence[ClockRange]]) -> None:
    """Replaces the shifts of those weekdays."""
    state = ctx.store.load()
    shifts = [shift for shift in state.settings.hours.get(name, ()) if shift.weekday not in days]
    shifts += [Shift(day, *clocks) for day, ranges in days.items() for clocks in ranges]
    shifts.sort(key=lambda shift: WEEKDAYS.index(shift.weekday))
    _store_hours(ctx, state, state.settings.hours | {name: tuple(shifts)}, f"Change the {name} hours")


def hours_name(settings: Settings, typed: str) -> str:
    """The name as it is stored, or would be: capitals make no difference."""
    name = " ".join(typed.split())
    known = [one for one in settings.hours if one.casefold() == name.casefold()]
    if known:
        return name if name in known else known[0]
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InvalidInput(f"Hours need a name of up to {MAX_NAME_LENGTH} characters, such as Study.")
    return name


def add_hours(ctx: Context, name: str) -> str:
    """They begin as a copy of the work hours. Returns the name as it is stored."""
    state = ctx.store.load()
    name = hours_name(state.settings, name)
    if name in state.settings.hours:
        raise InvalidInput(f'There are already hours called "{name}". Choose another name.')
    _store_hours(ctx, state, state.settings.hours | {name: state.settings.hours["work"]}, f"Add the {name} hours")
    return name


def remove_hours(ctx: Context, name: str) -> None:
    state = ctx.store.load()
    hours = {other: shifts for other, shifts in state.settings.hours.items() if other != name}
    _store_hours(ctx, state, hours, f"Remove the {name} hours")


def journeys(settings: Settings) -> list[tuple[str, str, int]]:
    found = [(start, end, n) for start, ends in settings.travel_minutes.items() for end, n in ends.items()]
    return sorted(found, key=lambda journey: (journey[0].casefold(), journey[1].casefold()))


def set_travel(ctx: Context, start: str, end: str, minutes: int | None) -> None:
    """None removes it. The way back takes as long, unless it has a time of its own."""
    if start.casefold() == end.casefold():
        raise InvalidInput("Travel needs two different places.")
    state = ctx.store.load()
    key = start.casefold(), end.casefold()
    kept = [one for one in journeys(state.settings) if (one[0].casefold(), one[1].casefold()) != key]
    travel: dict[str, dict[str, int]] = {}
    for first, second, length in kept if minutes is None else [*kept, (start, end, minutes)]:
        travel.setdefault(first, {})[second] = length
    _store(ctx, state, replace(state.settings, travel_minutes=travel), "Change the travel times")


def _is_email(text: str) -> bool:
    return text.count("@") == 1 and all(text.split("@")) and len(text.split()) == 1


def _store_hours(ctx: Context, state: State, hours: dict[str, tuple[Shift, ...]], label: str) -> None:
    _store(ctx, state, replace(state.settings, hours=hours), label)


def _store(ctx: Context, state: State, settings: Settings, label: str) -> None:
    ctx.store.commit(put_settings(state, settings), label, revision=state.revision)
