"""Repairs one VEVENT into an `VEvent`, or says why it cannot be read."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.domain.item import MAX_TITLE_LENGTH
from core.domain.source import Reply
from storage.ical.invitation import MAX_NOTES_LENGTH, guest, guests_of, link_of, notes_of
from storage.ical.rules import RepeatRule, read_rule
from storage.ical.scan import Component, Line
from storage.ical.values import DATE, FLOATING, Length, Moment, Unreadable, read_length
from storage.ical.vevent import VEvent, days_between
from storage.ical.zones import CalendarZones, Clocks, mended

MAX_RULES = 10
_MAX_DAYS = 366 * 500
# An account knows the user's reply even to an invitation that went to an alias or a list.
_STATED_REPLIES: dict[str, Reply] = {"declined": "declined", "tentative": "tentative"}


class Origin(NamedTuple):
    """What a VCALENDAR says about all its events."""

    zones: CalendarZones
    clocks: Clocks
    owner: str  # its name in lower case, which Google makes the owner's address
    cancels: bool  # METHOD:CANCEL, as in a withdrawn invitation
    product: str = ""  # PRODID, in lower case


def title_of(component: Component) -> str:
    return component.one_line("SUMMARY", MAX_TITLE_LENGTH) or "(no title)"


def read_event(event: Component, origin: Origin, warn: Callable[[str], None]) -> VEvent:
    """Raises `Unreadable` if its times are in doubt. Lesser faults go to `warn`."""
    replaced = event.first("RECURRENCE-ID")
    if not (start_line := event.first("DTSTART") or replaced):
        raise Unreadable("it has no start")
    start, end = _times(origin.zones.start(start_line), event, origin)
    guests, notes, organiser = guests_of(event), notes_of(event), event.first("ORGANIZER")
    shown = event.value("X-MICROSOFT-CDO-BUSYSTATUS").upper()
    reply = _reply(event, shown, [one.reply for one in guests if origin.owner and one.address == origin.owner])
    reply = _STATED_REPLIES.get(event.value("X-DAYLOOM-REPLY"), reply)
    entry = VEvent(
        title=title_of(event),
        start=start,
        end=end,
        busy=_is_busy(event, start, shown) and reply != "declined",
        place=event.one_line("LOCATION", MAX_TITLE_LENGTH),
        out_of_office=shown == "OOF",
        cancelled=origin.cancels or event.value("STATUS").upper() in ("CANCELLED", "CANCELED"),
        sequence=event.number("SEQUENCE"),
        replaces=origin.zones.moment(replaced) if replaced else None,
        onwards=bool(replaced and replaced.parameter("RANGE").upper() == "THISANDFUTURE"),
        reply=reply,
        notes=notes[:MAX_NOTES_LENGTH],
        link=link_of(event, notes),
        organiser=guest(organiser) if organiser else None,
        guests=guests,
    )
    if entry.replaces and entry.onwards and abs(days_between(entry.replaces, start)) > _MAX_DAYS:
        raise Unreadable("it moves its series by centuries")
    if event.lines.keys().isdisjoint(("RRULE", "RDATE", "EXDATE")):
        return entry
    return entry._replace(
        rules=_rules(event, "RRULE", start, origin),
        excluding_rules=_rules(event, "EXRULE", start, origin),
        added=_dates(event, "RDATE", origin, warn),
        removed=tuple(moment for moment, _ in _dates(event, "EXDATE", origin, warn)),
    )


def _times(start: Moment, event: Component, origin: Origin) -> tuple[Moment, Moment | Length]:
    end: Moment | Length
    if line := event.first("DTEND"):
        end = origin.zones.moment(line)
        if end.zone == FLOATING and start.zone != DATE:
            end = Moment(end.wall, start.zone)  # only the start names the zone
    else:
        end = read_length(event.value("DURATION") or "P0D")
    start, end = _of_one_type(start, end)
    _check_length(start, end, origin)
    return start, end


def _of_one_type(start: Moment, end: Moment | Length) -> tuple[Moment, Moment | Length]:
    """An all-day event gets a length of at least a day; a date beside a time becomes a midnight."""
    if start.zone != DATE:
        if isinstance(end, Moment) and end.zone == DATE:
            end = Moment(end.wall + dt.timedelta(days=end.wall.date() == start.wall.date()), start.zone)
        return start, end
    days = days_between(start, end)
    if isinstance(end, Moment) and end.wall.time() >= dt.time(23, 59):
        days = int(days) + 1
    if days == int(days):
        return start, Length(int(days) or 1, 0)
    return Moment(start.wall, end.zone if isinstance(end, Moment) else FLOATING), end


def _check_length(start: Moment, end: Moment | Length, origin: Origin) -> None:
    days = days_between(start, end)
    if isinstance(end, Moment) and end.zone != start.zone and abs(days) < 2:
        days = (origin.clocks.instant(end) - origin.clocks.instant(start)).total_seconds() / 86400
    if days < 0:
        raise Unreadable("it ends before it starts")
    if days > _MAX_DAYS:
        raise Unreadable("it lasts for centuries")


def _is_busy(event: Component, start: Moment, shown: str) -> bool:
    transparency = event.value("TRANSP").upper()
    if transparency == "TRANSPARENT" or shown == "FREE":
        return False
    if start.zone == DATE or event.value("X-MICROSOFT-CDO-ALLDAYEVENT").upper() == "TRUE":
        return transparency == "OPAQUE" or shown in ("BUSY", "OOF")
    return True


def _reply(event: Component, shown: str, owners: list[Reply]) -> Reply:
    """Outlook publishes no attendees. It renames a declined meeting, and shows it as free."""
    if "declined" in owners or (shown == "FREE" and event.value("SUMMARY").startswith("Declined:")):
        return "declined"
    return "tentative" if "tentative" in owners or "TENTATIVE" in (shown, event.value("STATUS").upper()) else ""


def _rules(event: Component, name: str, start: Moment, origin: Origin) -> tuple[RepeatRule, ...]:
    texts = dict.fromkeys(line.value for line in event.all(name))
    if len(texts) > MAX_RULES:
        raise Unreadable(f"it has more than {MAX_RULES} repeat rules")
    to_wall = partial(origin.clocks.wall_in, key=start.zone)
    return tuple(filter(None, (read_rule(text, start, to_wall) for text in texts)))


def _dates(
    event: Component, name: str, origin: Origin, warn: Callable[[str], None]
) -> tuple[tuple[Moment, Moment | Length | None], ...]:
    dates: list[tuple[Moment, Moment | Length | None]] = []
    for parameters, values in map(mended, event.all(name)):
        for text in filter(None, map(str.strip, values.replace("\\", "").split(","))):
            try:
                dates.append(_period(parameters, text, origin))
            except Unreadable as fault:
                warn(f"keeps its other dates, but {fault}")
    return tuple(dates)


def _period(parameters: str, text: str, origin: Origin) -> tuple[Moment, Moment | Length | None]:
    first, _, last = text.partition("/")
    start = origin.zones.moment(Line(parameters, first))
    if not last:
        return start, None
    end = origin.zones.moment(Line(parameters, last)) if last[0].isdigit() else read_length(last)
    start, end = _of_one_type(start, end)
    _check_length(start, end, origin)
    return start, end
