"""From bytes to components, keeping only the properties that Dayloom uses. Values are still as written."""

import quopri
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from core.domain.errors import InvalidInput, SourceError
from core.domain.text import decode

WEB_PAGE = "It is a web page, not a calendar. Use the calendar's iCal (.ics) address or export."
_NAMES = (
    "BEGIN|END|UID|SUMMARY|LOCATION|DESCRIPTION|DTSTART|DTEND|DTSTAMP|DURATION|RRULE|RDATE|EXRULE|EXDATE|RECURRENCE-ID"
    "|SEQUENCE|LAST-MODIFIED|STATUS|TRANSP|ATTENDEE|X-MICROSOFT-CDO-BUSYSTATUS|X-MICROSOFT-CDO-ALLDAYEVENT"
    "|X-DAYLOOM-KIND|DUE|COMPLETED|PERCENT-COMPLETE|PRIORITY|ESTIMATED-DURATION|TZID|TZOFFSETFROM|TZOFFSETTO"
    "|ORGANIZER|URL|CONFERENCE|X-ALT-DESC|X-GOOGLE-CONFERENCE|X-MICROSOFT-SKYPETEAMSMEETINGURL"
    "|RELATED-TO|CATEGORIES|X-MICROSOFT-ONLINEMEETINGEXTERNALLINK|X-DAYLOOM-REPLY"
)
_LINE = re.compile(rf'\n({_NAMES}) ?(;(?:[^:\n"]++|"[^"\n]*+"|")*+)?:(.*)', re.I | re.A)
_PARAMETER = re.compile(r';\s*([\w-]++)=((?:"[^"]*+"|\\.|[^;]|;(?![\w-]*+=|$))*+)')
_ESCAPE = re.compile(r"\\([\\;,:nN\"])")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_CALENDAR_START = re.compile(r"\n\ufeff?BEGIN: ?VCALENDAR", re.I)
_CALENDAR_END = re.compile(r"\nEND: ?VCALENDAR", re.I)
_ENTRY_EDGE = re.compile(r"\n(BEGIN|END): ?V(?:EVENT|TODO)", re.I)
_ZONE_EDGE = re.compile(r"\n(BEGIN|END): ?VTIMEZONE", re.I)
_HEADER = re.compile(r"\n(X-WR-CALNAME|X-WR-TIMEZONE|METHOD|PRODID)(?:;[^:\n]*+)?:(.*)", re.I)
_INNER = re.compile(r"(V|X-)[A-Z-]+|STANDARD|DAYLIGHT|PARTICIPANT|AVAILABLE")
_SLICE = 40_000
_TOP_LEVEL = {"VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE", "VAVAILABILITY", "VCALENDAR"}


class Line(NamedTuple):
    parameters: str
    value: str

    def parameter(self, name: str) -> str:
        found = (value for key, value in _PARAMETER.findall(self.parameters) if key.upper() == name)
        return next(found, "").strip().strip('"')


@dataclass(slots=True)
class Component:
    kind: str
    lines: dict[str, list[Line]] = field(default_factory=dict)
    children: list["Component"] = field(default_factory=list)

    def all(self, name: str) -> list[Line]:
        """Those with a value: many programs write empty properties."""
        return self.lines.get(name, [])

    def first(self, name: str) -> Line | None:
        return lines[0] if (lines := self.lines.get(name)) else None

    def value(self, name: str) -> str:
        return lines[0].value if (lines := self.lines.get(name)) else ""

    def number(self, name: str) -> int:
        value = self.value(name)
        return int(value) if value.isdecimal() and len(value) < 20 else 0

    def text(self, name: str) -> str:
        if not (line := self.first(name)):
            return ""
        if "QUOTED-PRINTABLE" in line.parameters.upper():  # vCalendar 1.0, still written by some phones
            with suppress(InvalidInput):
                return unescape(decode(quopri.decodestring(line.value.encode())))
        return unescape(line.value)

    def one_line(self, name: str, limit: int) -> str:
        return " ".join(self.text(name).split())[:limit]


def unescape(value: str) -> str:
    if "\\" in value:
        value = _ESCAPE.sub(lambda found: "\n" if found[1] in "nN" else found[1], value)
    return (value if value.isprintable() else _CONTROLS.sub("", value)).strip()


def calendars(data: bytes) -> list[str]:
    """The unfolded text of each VCALENDAR. Raises `SourceError` unless the data is a whole calendar."""
    text = _unfolded(data)
    if not text.strip("\n\0"):
        raise SourceError("It is empty. Export or download it again.")
    if is_web_page(text):
        raise SourceError(WEB_PAGE)
    starts = [found.start() for found in _lines_matching(_CALENDAR_START, text)]
    edges = [] if starts else _ENTRY_EDGE.findall(text)
    if not starts and not edges:
        raise SourceError("It is not an iCalendar file. Export the calendar as .ics.")
    closed = not starts or _CALENDAR_END.search(text, max(starts[-1], text.rfind("\nBEGIN:VEVENT")))
    if not closed or (not starts and edges[-1].upper() == "BEGIN"):
        raise SourceError("It is cut off before its end. Export or download it again.")
    return [text[start:stop] for start, stop in zip([0, *starts[1:]], [*starts[1:], None], strict=True)]


def is_web_page(text: str) -> bool:
    return re.match(r"\ufeff?\s*(<\?xml[^>]*>\s*)?<(!doctype|html|head|body)", text, re.I) is not None


def _lines_matching(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """A slice at a time: one long search would stop every other thread, and so freeze the window."""
    start = 0
    while (stop := text.find("\n", start + _SLICE)) > 0:
        yield from pattern.finditer(text, start, stop)
        start = stop
    yield from pattern.finditer(text, start)


def _unfolded(data: bytes) -> str:
    """Every line starts with a line feed. Folds go first, as one may fall inside a character (RFC 5545 3.1)."""
    try:
        if b"\0" in data[:200]:  # in UTF-16, a fold is other bytes
            data = decode(data).encode()
        indented = re.search(rb"\n[ \t]+END:VCALENDAR\s*$", data[-200:]) and b"\nBEGIN:VEVENT" not in data
        data = b"".join(_joined_lines(part, bool(indented)) for part in _slices(data))
        return "\n" + decode(data).lstrip()
    except InvalidInput:
        raise SourceError("It is not an iCalendar file. Export the calendar as .ics.") from None


def _slices(data: bytes) -> Iterator[bytes]:
    """Cut where an event begins, which no line ending or fold reaches across."""
    start = 0
    while (stop := data.find(b"BEGIN:VEVENT", start + _SLICE)) > 0:
        yield data[start:stop]
        start = stop
    yield data[start:]


def _joined_lines(data: bytes, indented: bool) -> bytes:
    data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    while b"\n\n" in data:
        data = data.replace(b"\n\n", b"\n")
    if indented:  # pasted from a page or written by a template; such text has no folds
        return re.sub(rb"\n[ \t]+", b"\n", data)
    return data.replace(b"\n ", b"").replace(b"\n\t", b"")


def headers(calendar: str) -> dict[str, str]:
    return {found[1].upper(): unescape(found[2]) for found in reversed([*_lines_matching(_HEADER, calendar)])}


def zone_components(calendar: str) -> Iterator[Component]:
    """Read ahead of the events, which some programs write first."""
    start = None
    for edge in _lines_matching(_ZONE_EDGE, calendar):
        if edge[1].upper() == "BEGIN":
            start = edge.start()
        elif start is not None:
            yield from (one for one in components(calendar[start : edge.end()]) if one.kind == "VTIMEZONE")
            start = None


def components(calendar: str) -> Iterator[Component]:
    """The top-level ones. A missing END is made up for by the next top-level BEGIN or END."""
    opened = [outer := Component("VCALENDAR")]
    for found in _LINE.finditer(calendar):
        name, parameters, value = found.groups("")
        name, value = name.upper(), value.strip()
        if name not in ("BEGIN", "END"):
            if value:
                opened[-1].lines.setdefault(name, []).append(Line(parameters, value))
        elif (kind := value.upper()) in _TOP_LEVEL:
            if outer.kind == "VCALENDAR" and name == "END":  # its BEGIN was lost
                outer.kind = kind
            if outer.kind != "VCALENDAR":
                yield outer
            opened = [outer := Component(kind if name == "BEGIN" else "VCALENDAR")]
        elif name == "BEGIN" and _INNER.fullmatch(kind):  # not "Begin: 9:00" in a description that was never folded
            opened.append(Component(kind))
            outer.children.append(opened[-1])
        elif name == "END" and len(opened) > 1 and kind == opened[-1].kind:
            opened.pop()
    if outer.kind != "VCALENDAR":
        yield outer
