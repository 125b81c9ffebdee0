"""The user's settings. They change by an edit, like everything else."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from core.domain.errors import InvalidInput
from core.domain.item import Area
from core.domain.remote import RemoteCalendar
from core.domain.time import WEEKDAYS, Weekday, zone_named

Engine = Literal["hybrid", "symplan", "symplan-plus", "llmplan", "llmplan-reflect"]
ENGINES: tuple[Engine, ...] = get_args(Engine)
Job = Literal["hours", "shifts", "none"]  # in the work hours, in shifts that stand in the calendar, or no job
# Where the plan is written. The feed is the file, its address and exports.
Outlet = Literal["account", "feed", "folder"]
OUTLETS: tuple[Outlet, ...] = get_args(Outlet)
MAX_HORIZON_DAYS = 182
MAX_TODOS_A_DAY = 50


class Shift(NamedTuple):
    """Part of a weekday. An `end` that is not after `start` is on the next day."""

    weekday: Weekday
    start: dt.time
    end: dt.time


class Privacy(NamedTuple):
    """What others see at one outlet. In a change, None leaves a choice as it is."""

    busy_only: bool | None = None
    free_until_needed: bool | None = None


def _default_hours() -> dict[str, tuple[Shift, ...]]:
    working_days, weekend = WEEKDAYS[:5], WEEKDAYS[5:]
    return {
        "work": tuple(Shift(day, dt.time(9), dt.time(18)) for day in working_days),
        "personal": (
            *(Shift(day, dt.time(6, 30), dt.time(9)) for day in working_days),
            *(Shift(day, dt.time(18), dt.time(22, 30)) for day in working_days),
            *(Shift(day, dt.time(8), dt.time(22, 30)) for day in weekend),
        ),
        "awake": tuple(Shift(day, dt.time(6), dt.time(23)) for day in WEEKDAYS),
    }


BUILT_IN_HOURS = tuple(_default_hours())
_DAYTIME = tuple(Shift(day, dt.time(9), dt.time(19)) for day in WEEKDAYS)
_WHOLE_DAYS = tuple(
    Shift(day, dt.time(6, 30) if day in WEEKDAYS[:5] else dt.time(8), dt.time(22, 30)) for day in WEEKDAYS
)


MAX_TIMEOUT_SECONDS = 3600


@dataclass(frozen=True, kw_only=True)
class ModelSettings:
    url: str
    name: str
    timeout_seconds: int = 180  # local models are slow


def is_openai(url: str) -> bool:
    """Only OpenAI's own server may be given what the OPENAI_ variables hold."""
    return f"{url.lower()}/".startswith(("https://api.openai.com/", "https://api.openai.com:443/"))


@dataclass(frozen=True, kw_only=True)
class Settings:
    id: Literal["settings"] = "settings"
    hours: dict[str, tuple[Shift, ...]] = field(default_factory=_default_hours)
    job: Job = "hours"
    default_area: Area = "work"  # of a title that tells nothing
    gap_minutes: int = 0
    buffer_before: int = 0
    buffer_after: int = 0
    focus_cap_minutes: int | None = None
    todos_a_day: int | None = None  # None: all that are due, and a handful of those that can wait
    horizon_days: int = 14
    home_zone: str | None = None  # None: the one that Dayloom was first used in
    country: str | None = None  # whose public holidays are no working days, such as DE or DE-BY
    travel_minutes: dict[str, dict[str, int]] = field(default_factory=dict)  # one direction serves for both
    engine: Engine = "hybrid"
    model: ModelSettings | None = None

    addresses: tuple[str, ...] = ()  # the user's e-mail addresses, to recognise declined meetings
    caldav_target: RemoteCalendar | None = None  # of any kind of account; exports hold this name
    feed_port: int | None = None  # serves the plan on loopback
    feed_secret: str | None = None  # in its address. None until it is first switched; the first release's had none
    reminder_minutes: int | None = None  # a VALARM on each written block
    busy_only: tuple[Outlet, ...] = ()  # these show "Busy" in place of titles, places and notes
    free_until_needed: tuple[Outlet, ...] = ()  # these show flexible blocks as free
    google_client_id: str | None = None
    microsoft_client_id: str | None = None
    microsoft_tenant: str | None = None  # None: any organisation, and personal accounts

    daily_time: dt.time = dt.time(6)
    refresh_minutes: int = 15
    on_calendar_change: Literal["apply", "offer"] = "apply"
    notify_minutes: int | None = 5  # a desktop notification before each block
    welcomed: bool = False
    lighter_declined: dt.date | None = None  # when the offer of a lighter plan was last turned down

    def __post_init__(self) -> None:
        if missing := [name for name in BUILT_IN_HOURS if name not in self.hours]:
            raise InvalidInput(f'The "{missing[0]}" hours cannot be removed. Leave them empty instead.')
        if self.home_zone is not None:
            zone_named(self.home_zone)
        if not 1 <= self.horizon_days <= MAX_HORIZON_DAYS:
            raise InvalidInput(f"The horizon can be 1 to {MAX_HORIZON_DAYS} days.")
        if self.todos_a_day is not None and not 1 <= self.todos_a_day <= MAX_TODOS_A_DAY:
            raise InvalidInput(f"A day can take 1 to {MAX_TODOS_A_DAY} ToDos. Leave it empty for a handful.")
        if self.feed_port is not None and not 1 <= self.feed_port <= 65535:
            raise InvalidInput("The port can be 1 to 65535.")
        if self.refresh_minutes < 1:
            raise InvalidInput("Calendars can be refreshed at most once a minute.")
        lengths = [self.gap_minutes, self.buffer_before, self.buffer_after, self.focus_cap_minutes]
        lengths += [self.reminder_minutes, self.notify_minutes]
        lengths += [minutes for row in self.travel_minutes.values() for minutes in row.values()]
        if any(not 0 <= (minutes or 0) <= 24 * 60 for minutes in lengths):
            raise InvalidInput("Gaps, buffers, caps, reminders and travel times can be 0 minutes to 24 hours.")

    @property
    def job_hours(self) -> tuple[Shift, ...]:
        """The shifts that personal things keep out of."""
        return self.hours["work"] if self.job == "hours" else ()

    def with_privacy(self, outlet: Outlet, privacy: Privacy) -> "Settings":
        def chosen(now: tuple[Outlet, ...], on: bool | None) -> tuple[Outlet, ...]:
            return (
                now if on in (None, outlet in now) else tuple(one for one in OUTLETS if (one in now) != (one == outlet))
            )

        free = chosen(self.free_until_needed, privacy.free_until_needed)
        return replace(self, busy_only=chosen(self.busy_only, privacy.busy_only), free_until_needed=free)

    def hours_for(self, area: Area) -> tuple[Shift, ...]:
        """Where an area belongs. Personal hours that were never set are all that the job leaves of the day."""
        own = self.hours[area]
        if area == "work":
            return self.job_hours or _DAYTIME
        if self.job != "hours":
            return self.hours["awake"]
        return _WHOLE_DAYS if set(own) == set(_default_hours()[area]) else own
