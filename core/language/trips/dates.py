"""The first and the last day of a trip, from dates, weekdays and lengths in any mix."""

import datetime as dt
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from core.domain.errors import InvalidInput
from core.domain.time import ONE_DAY, day_text
from core.domain.trip import MAX_DAYS
from core.language.engine.parser import Table, same
from core.language.engine.passage import Passage
from core.language.values import days
from core.language.values.days import Day, Stretch
from core.language.values.digits import day_in_digits, day_with_dots
from core.language.values.locale import date_order

MARKS = ("LATER", "AHEAD", "DATE", "OCCASION", "WITHIN", "DAYS", "NIGHTS", "WEEKS")
_SATURDAY, _SUNDAY = 5, 6


def _of_this_century(*ends: Day) -> tuple[Day, ...] | None:
    """In "16 March, 1900" the last is money."""
    return ends if all(day.year is None or day.year // 100 == 20 for day in ends) else None


TABLE: Table = {
    "DAY": {
        "tonight": days.TODAY,
        "the day after MONTH_DAY": lambda day: day.plus(1),
        "the day before MONTH_DAY": lambda day: day.plus(-1),
    },
    "MONTH_DAY": {
        "WRITTEN_ORDINAL [of] MONTH SHORT_YEAR &<edge>": lambda day, month, year: Day(
            year=year, month=month, number=day
        )
    },
    "WRITTEN_DATE": {
        "DIGITS ~ . ~ DIGITS ~ . ~ DIGITS": lambda a, b, year: day_with_dots(a, b, year, date_order()),
        "DIGITS ~ - ~ DIGITS ~ - ~ DIGITS !(~ /)": lambda a, b, year: day_in_digits(a, b, year, date_order()),
    },
    "LISTED_DAY": {", DAY_NUMBER": lambda number: number if 0 < number <= 31 else None},
    "BARE_DAY": {"WRITTEN_ORDINAL !(<counted_noun>|<no_date>)": lambda number: Day(number=number)},
    "DATE": {
        "DAY_RANGE": lambda stretch: _of_this_century(*stretch),
        "DAY | BARE_DAY": _of_this_century,
        "(<my>|his|her|their|a) WRITTEN_ORDINAL": "",
        "(DAY|BARE_DAY) <to> (DAY|BARE_DAY)": _of_this_century,
    },
    "OCCASION": {"PART_OF_MONTH | HOLIDAY | &(<few> weekend) WHOLE_WEEKS": same, "weekend": days.weekend(0)},
    "WITHIN": {
        "WEEK": lambda weeks: Day(weekday=0, weeks=weeks),
        "(in|!<may_as_a_verb>) &(MONTH|next) SOME_MONTH !DAY_NUMBER": same,
        "(in|year [is]) YEAR !<no_year> | YEAR &MONTH": lambda year: Day(year=year),
    },
    "SO_MANY": {"(NUMBER | !(a (day|night)) COUNT) <length_adjective>": same, "a single": 1},
    "DAYS": {
        "SO_MANY (day|days|~ d) <not_each>": same,
        "&(48|72|96) INTEGER [-] <hours>": lambda hours: hours // 24,
    },
    "WEEKS": {"SO_MANY (week|weeks) !(and a half)": lambda weeks: 7 * weeks},
}


class Dates(NamedTuple):
    first: dt.date | None
    last: dt.date | None
    note: str = ""


class _End(NamedTuple):
    day: Day
    is_out: bool
    is_back: bool


def read_dates(text: Passage, unmarked: Passage, today: dt.date, ride_days: Collection[dt.date], nights: int) -> Dates:
    """`ride_days` settle a missing year, and which number is the month. `nights` is the sum of the stays, if known."""
    ends, ahead = _ends(text), [found.value for found in text.marks("Ahead")]
    period = _period(text, today, unmarked.has("open_weekend"))
    if ahead and all(end.is_back for end in ends):
        ends.insert(0, _End(ahead.pop(), True, False))
    length = nights + 1 if nights else _length(text, unmarked) or next((day.days for day in ahead), 0)
    if period and all(end.is_back and (not end.day.number or period[0] == period[1]) for end in ends):
        ends.insert(0, _End(_day(period[0]), True, False))
        if not length and not ends[1:] and period[1] > period[0]:
            return Dates(period[0] - ONE_DAY * _starts_early(unmarked, period), period[1])
    week = next((found.value for found in text.marks("Within") if found.value.weeks), None)
    if not (ends := ends or ([_End(week, True, False)] if week else [])):
        return Dates(None, None)
    first, last = _settled([_in_context(ends[0].day, text), *(end.day for end in ends[1:])], today, ride_days, length)
    if text.has("nights_of") and not length and not text.has("says_return"):
        return Dates(first, last + ONE_DAY)
    if ends[1:] and not (length == 1 and ends[1].day.is_bare_weekday):
        last += 7 * ONE_DAY * (first == last and ends[1].day.is_bare_weekday)
        span = (last - first).days + 1
        differs = length not in (0, span) and text.marks("Days") and not text.marks("Nights", "Weeks")
        return Dates(first, last, f"The dates make {span} days, not {length}. I kept the dates." if differs else "")
    if not length and unmarked.has("a_weekend"):
        return _weekend(first, ends[0].day, unmarked.has("long_weekend"), bool(text.marks("Ahead")))
    if ends[0].is_back and length != 1:
        return Dates(first - (length - 1) * ONE_DAY if length else None, first)
    return Dates(first, first + (length - 1) * ONE_DAY if length else None)


def _day(date: dt.date) -> Day:
    return Day(year=date.year, month=date.month, number=date.day)


def _starts_early(unmarked: Passage, period: tuple[dt.date, dt.date]) -> bool:
    return period[0].weekday() == _SATURDAY and unmarked.has("long_weekend")


def _ends(text: Passage) -> list[_End]:
    """The first day and the last, as far as they are named. Of more, those count that are marked so: no birthday."""
    ends: list[_End] = []
    for found in text.marks("Date"):
        says = text.around(found).has
        back = says("day_back") and not says("no_return")
        roles = [(True, False), (False, True)] if found.value[1:] else [(says("day_out") and not back, back)]
        ends += [_End(day, *role) for day, role in zip(found.value, roles, strict=True)]
    dated = [at for at, end in enumerate(ends) if end.day.number or end.day.easter or end.day.nth]
    if dated:  # beside a date, a weekday can only be the return
        ends = [end for at, end in enumerate(ends) if at in dated or (end.is_back and at > dated[0] and not dated[1:])]
    marked = [end for end in ends if end.is_out or end.is_back]
    if marked[1:] and any(end.is_back for end in marked):
        ends = marked
    if ends and ends[0].is_back and not ends[-1].is_back:
        ends.reverse()
    return ends[:1] + ends[1:][-1:]


def _period(text: Passage, today: dt.date, weekend_is_open: bool) -> tuple[dt.date, dt.date] | None:
    """The next one of its name that has not begun."""
    stretches = [one.value for one in text.marks("Occasion") if not weekend_is_open or one.value != days.weekend(0)]
    if not stretches:
        return None
    stretch: Stretch = min(stretches, key=lambda stretch: stretch == days.weekend(0))
    first, last = stretch.ends(today)
    return (first, last) if first >= today else stretch.ends(last + ONE_DAY)


def _length(text: Passage, unmarked: Passage) -> int:
    """In days, counting the first and the last. The whole comes first; counts that each go with a city add up to it."""
    for unit, more in (("Days", 0), ("Later", 1), ("Nights", 1), ("Weeks", 0)):
        if counts := text.marks(unit):
            in_parts = all(text.around(found).has("in_a_city") for found in counts)
            return more + int(sum(found.value for found in (counts if in_parts else counts[:1])))
    return int(min((found.value for found in unmarked.find("NAMED_LENGTH")), default=0))


def _in_context(day: Day, text: Passage) -> Day:
    """With the week, month or year that stands apart: "in March 2027, from the 3rd to the 5th"."""
    wider = [found.value for found in text.marks("Within")] + [found.value.first for found in text.marks("Occasion")]
    for other in wider:
        if day.is_bare_weekday and other.weeks:
            day = replace(day, weeks=other.weeks)
        elif day.number and not day.month and day.months is None:
            day = replace(day, month=other.month, months=other.months)
        day = replace(day, year=day.year or other.year) if day.month else day
    return day


def _settled(ends: list[Day], today: dt.date, ride_days: Collection[dt.date], length: int) -> tuple[dt.date, dt.date]:
    """Digits that can be read two ways are read so that they fit the trip, or else in the locale's order."""
    found: list[tuple[dt.date, dt.date]] = []
    fault = InvalidInput()
    for order in ("dmy", "mdy") if date_order() == "dmy" else ("mdy", "dmy"):
        stretch = Stretch(ends[0].in_order(order), ends[-1].in_order(order))
        try:
            on_offer = [stretch.ends(min(ride_days))] if ride_days and stretch.first.number else []
            found.append(next((pair for pair in on_offer if pair[0] in ride_days), None) or stretch.ends(today))
        except InvalidInput as error:
            fault = error
    for fits in (
        lambda first, last: (last - first).days < MAX_DAYS - 3,
        lambda first, _: first in ride_days,
        lambda first, last: (last - first).days + 1 == length,
    ):
        found = [pair for pair in found if fits(*pair)] or found
    if not found:
        raise fault
    if found[0] != found[-1] and not date_order():
        either = " or ".join(day_text(first) for first, _ in found)
        raise InvalidInput(f"The first day could be {either}. Write the month as a word.")
    return found[0]


def _weekend(first: dt.date, named: Day, long: bool, is_ahead: bool) -> Dates:
    """It runs through its Sunday. A long one begins on Friday, or else takes in Monday."""
    if is_ahead:  # a weekend in three weeks
        first += (_SATURDAY - first.weekday()) % 7 * ONE_DAY
    if long and not named.number and first.weekday() == _SATURDAY:
        first -= ONE_DAY
    to_sunday = _SUNDAY - first.weekday()
    return Dates(first, first + max(1 + long, to_sunday if to_sunday <= 3 else 0) * ONE_DAY)
