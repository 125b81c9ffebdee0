"""Model-labelled sentences for the grammar, one a line: `text => title; kind; field=value; ...`.

Today is Monday 2027-03-08. A field that is not named must be absent. `length` sets both bounds.
A wait is `~120` (about), `120..` (at least) or `60..120`, in minutes.
"""

import datetime as dt
from pathlib import Path
from zoneinfo import ZoneInfo

from core.domain.item import Wait
from core.language.items.reader import read

NOW = dt.datetime(2027, 3, 8, 3, tzinfo=ZoneInfo("Europe/Berlin"))
FOLDER = Path(__file__).parents[1] / "core" / "language" / "items" / "sentences"
_UNLABELLED = ("title", "place", "busy", "interval")


def cases(path):
    return [tuple(line.split(" => ")) for line in path.read_text(encoding="utf-8").splitlines()]


def expected(label):
    title, kind, *pairs = label.split("; ")
    fields = {"title": title, "kind": kind, **dict(pair.split("=") for pair in pairs)}
    if length := fields.pop("length", None):
        fields |= {"min_minutes": length, "max_minutes": length}
    return fields


def understood(text):
    reading = read(text, NOW)
    fields = {name: _short(value) for name, value in reading.said.items() if name not in _UNLABELLED}
    if reading.said.get("interval", 1) > 1:
        fields["interval"] = str(reading.said["interval"])
    return {"title": reading.said["title"], **fields, **({"error": reading.error} if reading.error else {})}


def _short(value):
    if isinstance(value, dt.date):
        return f"{value:%m-%d}" if value.year == NOW.year else value.isoformat()
    if isinstance(value, dt.time):
        return f"{value:%H:%M}"
    if isinstance(value, Wait):
        return f"~{value.least}" if value.about else f"{value.least}..{'' if value.most is None else value.most}"
    if isinstance(value, tuple):
        return "daily" if len(value) == 7 else ",".join(map(_short, value))
    return str(value)
