"""What a zone's name means when its file does not define it."""

import datetime as dt
import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from core.domain.resources import read_table
from storage.ical.values import UTC, Unreadable, offset_key, read_offset

_OFFSET = re.compile(r"\(?(?:utc|gmt)? ?([+-]) ?(\d\d?)(?:[:.]?(\d\d))?\)?(.*)", re.A)
_UTC_NAMES = {"z", "utc", "gmt", "coordinated universal time", "tzone://microsoft/utc"}


def standard_zone(name: str) -> str | None:
    """Only names with a region count: files define "GMT" and "EST" with summer time, which the database does not."""
    if name != UTC and not re.fullmatch(r"[A-Z][\w+-]*(/[A-Z][\w+-]*){1,2}", name, re.A):
        return None
    try:
        return ZoneInfo(name).key
    except (LookupError, ValueError, OSError):
        return None


def guess_zone(name: str) -> str | None:
    """A key for `Clocks.zone_of`, from a Windows name or label, a path that ends in a standard name, or an offset."""
    plain = " ".join(name.casefold().split())
    if plain in _UTC_NAMES:
        return UTC
    offset = None
    if labelled := _OFFSET.fullmatch(plain):
        try:
            offset = read_offset(f"{labelled[1]}{labelled[2]:0>2}{labelled[3] or ''}")
        except Unreadable:
            return None
        plain = labelled[4].strip()
    elif labelled := re.fullmatch(r"\((?:utc|gmt)\)(.*)", plain):
        offset, plain = 0, labelled[1].strip()
    for candidate in _candidates(plain):
        if (zone := _known_names().get(candidate)) and (offset is None or offset in _offsets(zone)):
            return zone
    return None if offset is None else offset_key(offset)


def _candidates(plain: str) -> list[str]:
    steps = plain.split("/")
    tails = ["/".join(steps[-count:]) for count in (3, 2)]  # Thunderbird: /mozilla.org/20070129_1/Europe/Berlin
    windows = re.sub(r" \d+$", "", plain).replace("daylight", "standard")  # Outlook numbers its copies of a zone
    places = [place.strip() for place in re.split(r"[,;:/()]", plain)]
    if "mexico" in plain:
        places.insert(0, "mexico city")
    return [plain, *tails, plain.replace("-", "/", 1), windows, f"{plain} standard time", *places] + [
        f"{place} standard time" for place in places
    ]


def _offsets(zone: str) -> set[int]:
    days = (dt.datetime(year, month, 1) for year in (2010, 2025) for month in (1, 7))
    return {int((ZoneInfo(zone).utcoffset(day) or dt.timedelta()).total_seconds()) for day in days}


@cache
def _known_names() -> dict[str, str]:
    from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

    zones = sorted(available_timezones() - {"localtime", "Factory"}, reverse=True)
    cities = {zone.rpartition("/")[2].replace("_", " "): zone for zone in zones if not zone.startswith("Etc/")}
    names = cities | {zone: zone for zone in zones} | WINDOWS_TO_OLSON
    names |= {alias: zone for zone, aliases in read_table("zones.toml").items() for alias in aliases}
    return {name.casefold(): zone for name, zone in names.items()}
