"""Single values of a shortlist. Each reader gives None for what it cannot read."""

import datetime as dt
import re
from contextlib import suppress
from typing import Literal

from core.domain.item import YEARS
from core.domain.trip_options import HouseRule, Mode, Room
from core.language.trips.words import MONTH, MONTHS, WEEKDAY

Kind = Mode | Literal["lodging", "restaurant", "sight"]
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
MAX_RIDE_MINUTES = 7 * 24 * 60

_KINDS: dict[Kind, str] = {
    "lodging": (
        r"lodging|hotel|hostel|accomm?odation|stay|apartment|airbnb|b ?& ?b|bnb|guest ?house|pension|motel|inn"
        r"|room|flat|camping|campsite|ryokan|sleep"
    ),
    "restaurant": (
        r"restaurant|food|meal|dining|eat|eatery|caf[eé]|bar|pub|bistro|bakery|breakfast|lunch|dinner|trattoria"
        r"|pizzeria|brasserie|diner"
    ),
    "sight": (
        r"sight|sightseeing|attraction|activity|activities|museum|tour|park|castle|gallery|cathedral|church|temple"
        r"|garden|zoo|palace|bridge|see|things? to do|poi"
    ),
    "flight": r"flight|plane|fly|air",
    "taxi": r"taxi|cab",
    "train": r"train|rail|railway|ice|tgv|eurostar|railjet|nightjet|amtrak|shinkansen",
    "bus": r"bus|coach|flixbus",
    "ferry": r"ferry|ferries|boat|ship",
    "car": r"car|drive|driving|self-driving",
    "other": r"ride|transport|transportation|travel|transfer|journey",
}
_RULES: dict[HouseRule, str] = {
    "pets": r"pets?|dogs?|animals?",
    "smoking": r"smok\w+",
    "parties": r"part(?:y|ies)|events",
    "visitors": r"visitors?|guests",
    "children under 10": r"child\w*|kids",
}
_ROOMS: dict[Room, str] = {
    "shared": r"(?<!not )(?<!non-)shared(?! bath)|dorm",
    "entire": r"entire|whole|apartment|apt|flat|house|studio|home",
    "private": r"private|single|double|twin|triple|suite|family|standard|queen|king|^room$",
}


def without_controls(text: str) -> str:
    """Colour codes and the like, which a terminal would obey."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]", "", text)


def kinds_in(text: str) -> list[Kind]:
    return [kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})(?:e?s)?\b", text, re.I)]


def room_of(text: str) -> Room | None:
    return next((room for room, words in _ROOMS.items() if re.search(words, text, re.I)), None)


def forbidden_by(rules: str) -> tuple[HouseRule, ...]:
    """Reads "No pets or parties & smoking allowed", "non-smoking", "adults only"."""
    bans, banning = [], False
    for part in re.split(r"[,;&/.|\n]|\band\b|\bbut\b", rules.lower().replace("adults only", "no children")):
        if re.search(r"\b(?:no|non|not|forbidden|prohibited|banned)\b|-free", part):
            banning = True
        elif re.search(r"allowed|welcome|\bok\b|friendly|permitted|\byes\b", part):
            banning = False
        bans += [part] * banning
    return tuple(rule for rule, words in _RULES.items() if re.search(rf"\b(?:{words})\b", " ".join(bans)))


def clock_of(text: str) -> dt.time | None:
    if re.fullmatch(r"0[.,]\d{3,}", text):  # a spreadsheet's share of a day
        return dt.time(*divmod(min(1439, round(1440 * float(text.replace(",", ".")))), 60))
    pattern = r"(\d\d?)(?:[:.h]?(\d\d))?(?::\d\d(?:\.0+)?)? ?(?:([ap])\.?m\.?|h|uhr)?(?: ?\(?\+\d\)?)?"
    if not (match := re.fullmatch(pattern, text.strip().lower())):
        return None
    hour, minute = int(match[1]), int(match[2] or 0)
    if match[3]:
        hour = hour % 12 + 12 * (match[3] == "p") if 1 <= hour <= 12 else 99
    if (hour, minute) == (24, 0):
        return dt.time(23, 59)  # keeps the ride on its date
    return dt.time(hour, minute) if hour < 24 and minute < 60 else None


def minutes_of(text: str) -> int | None:
    """Reads "2:30", "2h30", "1.5 hours" and "1 day 2 hours 5 mins". A bare number could be hours or minutes."""
    text = text.strip().lower().replace(",", ".")
    amount = r"(\d{1,5}(?:\.\d{1,9})?) ?"
    if match := re.fullmatch(r"(\d{1,3})[:h] ?(\d\d)(?::\d\d| ?h)?", text):
        minutes = int(match[1]) * 60.0 + int(match[2])
    elif match := re.fullmatch(rf"(?:{amount}d[a-z]* ?)?(?:{amount}h[a-z]* ?)?(?:{amount}m[a-z]*\.?)?", text):
        minutes = sum(float(count or 0) * unit for count, unit in zip(match.groups(), (1440, 60, 1), strict=True))
    else:
        return None
    return round(minutes) if 1 <= minutes <= MAX_RIDE_MINUTES else None


def dates_of(text: str) -> dict[str, dt.date]:
    """Each possible reading, by the order of its numbers: "dmy", "mdy", or "" where no order is in question."""
    text = re.sub(
        rf"^{WEEKDAY}\b\.?,? |[ t]00:00(?::00)?(?:\.0+)?z?$|(?<=\d)(?:st|nd|rd|th)\b", "", text.strip().lower()
    )
    numbers = [int(number) for number in re.findall(r"\d{1,9}", text)]
    name = re.search(MONTH, text)
    orders: dict[str, tuple[int, int, int]] = {}
    if re.fullmatch(r"[4-7]\d{4}", text):
        return {"": _SPREADSHEET_EPOCH + dt.timedelta(days=numbers[0])}
    if name and len(numbers) == 2:
        day, year = reversed(numbers) if numbers[0] > 31 else numbers
        orders[""] = (year, MONTHS.index(name[0][:3]) + 1, day)
    elif re.fullmatch(r"\d{4}(?:\D{1,2}\d\d?){2}\D?", text):
        orders[""] = (numbers[0], numbers[1], numbers[2])
    elif re.fullmatch(r"(?:\d\d?[-/.] ?){2}\d{2,4}", text):
        orders["dmy"] = (numbers[2], numbers[1], numbers[0])
        orders |= {} if "." in text else {"mdy": (numbers[2], numbers[0], numbers[1])}
    readings = {}
    for order, (year, month, day) in orders.items():
        with suppress(ValueError):
            readings[order] = dt.date(year + 2000 * (year < 100), month, day)
    return {order: date for order, date in readings.items() if date.year in YEARS}
