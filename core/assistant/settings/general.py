"""Changes single settings over the current ones, so that what another process changed meanwhile stays."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from core.assistant.changes import change
from core.assistant.context import Context
from core.assistant.items.editing import put_settings
from core.domain.errors import InvalidInput
from core.domain.public_holidays import country_code
from core.domain.sense import ClockRange
from core.domain.settings import BUILT_IN_HOURS, Outlet, Privacy, Settings, Shift
from core.domain.time import WEEKDAYS, Weekday
from core.planning.engines import DAY_ENGINES

MAX_NAME_LENGTH = 40


def update_settings(ctx: Context, label: str | None, update: Callable[[Settings], Settings]) -> list[str]:
    """Returns warnings."""
    return change(ctx, label, lambda _, state: put_settings(state, update(state.settings)))


def change_settings(ctx: Context, changes: Mapping[str, Any]) -> list[str]:
    """Returns warnings."""
    if changes.get("country"):
        changes = {**changes, "country": country_code(changes["country"])}
    settings = replace(ctx.store.load().settings, **changes)
    if "engine" in changes and DAY_ENGINES[settings.engine].needs_model and not ctx.model_settings(settings):
        raise InvalidInput("That engine needs a language model. Turn one on first.")
    if wrong := [address for address in changes.get("addresses", ()) if not _is_email(address)]:
        raise InvalidInput(f'"{wrong[0]}" is not an e-mail address. Type one at a time, such as me@example.org.')
    if "feed_port" in changes:
        before = ctx.store.load().settings
        if before.feed_secret is None and before.feed_port != settings.feed_port:  # one in use keeps its address
            changes = {**changes, "feed_secret": "" if before.feed_port else new_feed_secret()}
        secret = changes.get("feed_secret", before.feed_secret)
        ctx.outlets.serve_feed(settings.feed_port, secret)  # first, so that a port in use is not stored
    return update_settings(ctx, "Change the settings", lambda settings: replace(settings, **changes))


def new_feed_secret() -> str:
    return secrets.token_hex(16)


def change_privacy(ctx: Context, outlet: Outlet, privacy: Privacy) -> list[str]:
    """Returns warnings."""
    return update_settings(ctx, "Change what others see", lambda settings: settings.with_privacy(outlet, privacy))


def change_hours(ctx: Context, name: str, days: Mapping[Weekday, Sequence[ClockRange]]) -> None:
    """Replaces the shifts of those weekdays."""

    def update(settings: Settings) -> Settings:
        shifts = [shift for shift in settings.hours.get(name, ()) if shift.weekday not in days]
        shifts += [Shift(day, *clocks) for day, ranges in days.items() for clocks in ranges]
        return _with_hours(settings, name, sorted(shifts, key=lambda shift: WEEKDAYS.index(shift.weekday)))

    update_settings(ctx, f"Change the {name} hours", update)


def set_hours(ctx: Context, typed: str, shifts: Sequence[Shift]) -> None:
    """Without shifts it removes them, or empties those that are built in."""
    name = hours_name(ctx.store.load().settings, typed)
    if shifts or name in BUILT_IN_HOURS:
        update_settings(ctx, f"Change the {name} hours", lambda settings: _with_hours(settings, name, shifts))
    else:
        remove_hours(ctx, name)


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
    known = ctx.store.load().settings
    name = hours_name(known, name)
    if name in known.hours:
        raise InvalidInput(f'There are already hours called "{name}". Choose another name.')
    update_settings(ctx, f"Add the {name} hours", lambda settings: _with_hours(settings, name, settings.hours["work"]))
    return name


def remove_hours(ctx: Context, name: str) -> None:
    def update(settings: Settings) -> Settings:
        return replace(settings, hours={other: shifts for other, shifts in settings.hours.items() if other != name})

    update_settings(ctx, f"Remove the {name} hours", update)


def journeys(settings: Settings) -> list[tuple[str, str, int]]:
    found = [(start, end, n) for start, ends in settings.travel_minutes.items() for end, n in ends.items()]
    return sorted(found, key=lambda journey: (journey[0].casefold(), journey[1].casefold()))


def set_travel(ctx: Context, start: str, end: str, minutes: int | None) -> None:
    """None removes it. The way back takes as long, unless it has a time of its own."""
    if start.casefold() == end.casefold():
        raise InvalidInput("Travel needs two different places.")
    key = start.casefold(), end.casefold()

    def update(settings: Settings) -> Settings:
        kept = [one for one in journeys(settings) if (one[0].casefold(), one[1].casefold()) != key]
        travel: dict[str, dict[str, int]] = {}
        for first, second, length in kept if minutes is None else [*kept, (start, end, minutes)]:
            travel.setdefault(first, {})[second] = length
        return replace(settings, travel_minutes=travel)

    update_settings(ctx, "Change the travel times", update)


def _is_email(text: str) -> bool:
    return text.count("@") == 1 and all(text.split("@")) and len(text.split()) == 1


def _with_hours(settings: Settings, name: str, shifts: Sequence[Shift]) -> Settings:
    return replace(settings, hours=settings.hours | {name: tuple(shifts)})
