"""The first and the last day of a trip, from dates, weekdays and lengths in any mix."""

import datetime as dt
import re
from collections.abc import Collection
from itertools import pairwise
from typing import NamedTuple

from core.domain.time import ONE_DAY
from core.language.trips.length import take_length
from core.language.trips.named_days import NEAR, is_open_weekend, near_day, take_easter, take_period
from core.language.trips.words import WEEKDAY, Remaining
from core.language.trips.written_dates import Written, settle, take_written, with_month

_RETURN = re.compile(
    r"\b(?:(?<!and )back|back(?= (?:by|on|home|in)\b)|home|return\w*|end\w*|until|till|finish\w*|wrap\w* up|last day"
    r"|conclud\w+|check\w*[ -]?out)\b[a-z_ :]{0,30}$"
)
_LEAVE = re.compile(
    r"\b(?:leav|depart|start|begin|from|between|(?<!ing )(?<!check )(?<!-)out\b|off\b(?! work)|(?:day"
    r"|trip) return)[a-z_ :]*$"
)
_DAY_BEFORE_OR_AFTER = re.compile(r"\bthe day (after|before) (?:the )?$")
_NIGHTS_OF = re.compile(r"\bnights? (?:of|on) (?:the )?$")
_RANGE = r"_*(?: ?(?:-|to|through|thru|until|till?) ?(?:\w+day,? )?(?:the )?)?_*"
_NEXT_DAY = r"\b(?:the )?(?:next|following) (?:day|morning|evening)\b|\bthe (?:morning|day) after(?=[.,;!]|$)"
_SATURDAY, _SUNDAY = 5, 6


class Dates(NamedTuple):
    first: dt.date | None
    last: dt.date | None
    note: str = ""


def take_dates(text: Remaining, today: dt.date, ride_days: Collection[dt.date], nights: int | None) -> Dates:
    """`ride_days` settle a missing year, and which number is the month. `nights` is the sum of the stays, if known."""
    whole = text.text
    period = take_period(text, today)
    written = _without_asides(take_written(text), text.text, whole)
    near = _take_near(text, whole, written)
    length = take_length(text)
    length = length if nights is None else nights + 1
    if written:
        month = period[0] if period else _next_month(today) if "next month" in whole else None
        if month and not any(date.month for date in written):
            written[0] = written[0]._replace(month=month.month, year=month.year)
        days = _written_days(written, text, whole, today, ride_days, length)
    elif period := period or take_easter(text, today):
        days = [period[0]] if length or not period[1] else [period[0], period[1]]
    else:
        days = [near_day(near.pop(0), today, today)] if near else []
    if len(days) == 1 and length != 1 and (near or (not length and re.search(_NEXT_DAY, whole))):
        days.append(near_day(near[0], today, days[0] + ONE_DAY) if near else days[0] + ONE_DAY)
    if len(days) > 1:
        return _between(days[0], days[-1], length, whole)
    return _from_one_day(days[0], length, whole, written) if days else Dates(None, None)


def _next_month(today: dt.date) -> dt.date:
    return today.replace(day=1) + 31 * ONE_DAY


def _take_near(text: Remaining, whole: str, written: list[Written]) -> list[re.Match[str]]:
    """Beside a written date, such a day can only be the return: "in three days" is else a length."""
    near = list(re.finditer(NEAR, text.text)) if len(written) < 2 else []
    if written:
        near = [match for match in near if match.start() > written[0].at and _ends(whole, text.text, match.start())]
    for match in near:
        text.mask(*match.span())
    return near if written else _without_idle_weekends(near, whole)


def _ends(whole: str, masked: str, at: int) -> bool:
    return _is_return(whole, at) or bool(re.search(r"_,? ?(?:-|to|through) ?(?:the (?:following )?)?$", masked[:at]))


def _from_one_day(day: dt.date, length: int | None, whole: str, written: list[Written]) -> Dates:
    if not length and "weekend" in whole:
        if not written and not re.search(rf"\b(?:{WEEKDAY}|tomorrow|today|tonight)\b", whole):
            day += (_SATURDAY - day.weekday()) % 7 * ONE_DAY  # as in "a weekend in three weeks"
        return _weekend(day, "long weekend" in whole, is_its_first_day=bool(written))
    if written and length != 1 and _is_return(whole, written[0].at):
        return Dates(day - (length - 1) * ONE_DAY if length else None, day)
    return Dates(day, day + (length - 1) * ONE_DAY if length else None)


def _without_asides(written: list[Written], masked: str, whole: str) -> list[Written]:
    """Of three dates or more, those count that make a range, or on which the trip leaves or returns: no birthday."""
    ranges = [pair for pair in pairwise(written) if re.fullmatch(_RANGE, masked[pair[0].at : pair[1].at])]
    ends = [
        date
        for date in written
        if any(date in pair for pair in ranges) or _is_return(whole, date.at) or _LEAVE.search(whole[: date.at])
    ]
    return ends if len(ends) > 1 and (ranges or _is_return(whole, ends[-1].at)) else written


def _written_days(
    written: list[Written],
    text: Remaining,
    whole: str,
    today: dt.date,
    ride_days: Collection[dt.date],
    length: int | None,
) -> list[dt.date]:
    if len(written) > 1 and _is_return(whole, written[0].at) and not _is_return(whole, written[-1].at):
        written.reverse()
    days = settle(with_month(written, text), today, ride_days, length)
    for index, date in enumerate([written[0], written[-1]][: len(days)]):
        if beside := _DAY_BEFORE_OR_AFTER.search(whole[: date.at]):
            days[index] += ONE_DAY if beside[1] == "after" else -ONE_DAY
    names_nights = _NIGHTS_OF.search(whole[: written[0].at]) and not re.search(r"\b(?:back|home|return)", whole)
    return [days[0], days[-1] + ONE_DAY] if names_nights and not length else days


def _without_idle_weekends(near: list[re.Match[str]], whole: str) -> list[re.Match[str]]:
    """In "a weekend away, Friday to Monday" the word names no day."""
    days = [match for match in near if match["weekday"] != "weekend"]
    if is_open_weekend(whole):
        return []
    if len(days) > 1 or (days and not _is_return(whole, days[0].start())):
        return days[-2:]
    weekends = [match for match in near if match not in days]
    return sorted(weekends, key=lambda match: not (match["next"] or match["after_next"]))[:1] + days


def _between(first: dt.date, last: dt.date, length: int | None, whole: str) -> Dates:
    span = (last - first).days + 1
    differs = length and length != span and not re.search("week|night|hour", whole)
    return Dates(first, last, f"The dates make {span} days, not {length}. I kept the dates." if differs else "")


def _weekend(day: dt.date, long: bool, is_its_first_day: bool) -> Dates:
    """It runs through its Sunday. A long one begins on Friday, or else takes in Monday."""
    first = day - ONE_DAY if long and not is_its_first_day and day.weekday() == _SATURDAY else day
    to_sunday = _SUNDAY - first.weekday()
    return Dates(first, first + max(1 + long, to_sunday if to_sunday <= 3 else 0) * ONE_DAY)


def _is_return(text: str, at: int) -> bool:
    cue = _RETURN.search(text[:at])
    return bool(cue and not _LEAVE.search(text[max(0, cue.start() - 8) : at]))
