"""Abroad, today and tomorrow follow the local clock, and later days keep the home zone."""

import datetime as dt
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from core.assistant.changes import change
from core.assistant.context import Context
from core.domain.abroad import Abroad
from core.domain.rule import Release
from core.domain.state import Edit, Put, State
from core.domain.time import ONE_DAY, day_text, each_day, minute_at, zone_named

LOCAL_DAYS = 2 * ONE_DAY
_NOTE = "zones"
_NOON = dt.time(12)


@dataclass(frozen=True)
class _Zones:
    first: str  # the one that Dayloom was first used in
    days: dict[dt.date, str]  # the days that were last planned by a clock abroad


def first_zone(ctx: Context) -> str:
    noted = ctx.store.notes(_NOTE, _Zones).get(_NOTE)
    return noted.first if noted else ctx.zone.key


def home_zone(ctx: Context, state: State) -> ZoneInfo:
    return zone_named(state.settings.home_zone or first_zone(ctx))


def planning_zone(ctx: Context, state: State) -> dt.tzinfo:
    """The clock that hours, habits and deadlines go by."""
    home = home_zone(ctx, state)
    return ctx.zone if home.key == ctx.zone.key else Abroad(ctx.zone, home, ctx.today + LOCAL_DAYS)


def abroad_notes(zone: dt.tzinfo) -> list[str]:
    if not isinstance(zone, Abroad) or _agree(zone.local, zone.home, zone.back):
        return []
    return [
        f"Today and tomorrow follow the clock in {zone.local.key}. From {day_text(zone.back)} on, the plan keeps the"
        f' one in {zone.home.key}. To change that, say "stay on local time".'
    ]


def stay_on_local_time(ctx: Context, state: State) -> list[Edit]:
    """Makes the computer's zone the home zone."""
    if home_zone(ctx, state).key == ctx.zone.key:
        return []
    return [Put(replace(state.settings, home_zone=ctx.zone.key)), *_releases(state, [None])]


def follow_zone(ctx: Context) -> None:
    """Notes the first zone. On a day whose clock has changed, the habits are free to find their usual times again."""
    state, local = ctx.state, ctx.zone
    noted = ctx.store.notes(_NOTE, _Zones).get(_NOTE)
    if noted is None or not (state.items or state.sources):
        zones = _Zones(local.key, {})
    else:
        home, near = home_zone(ctx, state), list(each_day(ctx.today, ctx.today + LOCAL_DAYS))
        zones = _Zones(noted.first, {day: local.key for day in near if not _agree(local, home, day)})
        changed = [day for day in sorted({*near, *noted.days}) if zones.days.get(day) != noted.days.get(day)]
        if coming := [day for day in changed if day >= ctx.today]:
            change(ctx, None, lambda _, state: _releases(state, [*coming]))
    if zones != noted:
        ctx.store.write_notes(_NOTE, {_NOTE: zones})


def _agree(one: ZoneInfo, other: ZoneInfo, day: dt.date) -> bool:
    return minute_at(day, _NOON, one) == minute_at(day, _NOON, other)


def _releases(state: State, days: list[dt.date | None]) -> list[Edit]:
    habits = tuple(sorted({block.item for block in state.blocks.values() if block.kind == "habit"}))
    return [Put(Release(items=habits, day=day)) for day in days if habits]
