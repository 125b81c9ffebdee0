"""On which days habits repeat, and what becomes of one that is missed."""

import calendar
import datetime as dt
import random

import pytest

from core.assistant import api
from core.assistant.calendars.export import export
from core.assistant.changes import change
from core.assistant.items.rules import expired_rules
from core.assistant.plan.formulation.recurrence import days_of
from core.assistant.plan.propose import propose
from core.assistant.views.progress import leftovers, settle
from core.domain.item import Item
from core.domain.time import ONE_DAY, WEEKDAYS, each_day, monday_of, weekday_of
from core.language.items.reader import read
from tests.support.plans import FRI, MON, THU, applied, blocks, days, times


def short(dates):
    return " ".join(f"{day:%m-%d}" for day in dates)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("on the last Friday of every month", "03-26 04-30 05-28 06-25"),
        ("on the last day of every month", "03-31 04-30 05-31 06-30"),
        ("on the 31st of every month", "03-31 04-30 05-31 06-30"),
        ("on the first working day of every month", "04-01 05-03 06-01 07-01"),
        ("on the 1st and 15th of every month", "03-15 04-01 04-15 05-01"),
        ("every first and third Wednesday", "03-17 04-07 04-21 05-05"),
        ("on the last working day of every quarter", "03-31 06-30 09-30 12-31"),
        ("on the first Monday of every other month", "04-05 06-07 08-02 10-04"),
        ("on the second Sunday of May every year", "05-09 05-14"),
        ("every March and September", "09-01 03-01 09-01 03-01"),
        ("every other Thursday", "03-11 03-25 04-08 04-22"),
    ],
)
def test_the_days_of_a_repeat(ctx, words, expected):
    habit = read(f"review {words}", ctx.clock.now()).item
    assert short(days_of(habit, MON, MON + 730 * ONE_DAY)[:4]) == expected


def in_format_1(habit, day):
    """What the first release meant by `weekdays`, `period` and `interval`."""
    begins = habit.date or habit.created
    fits = [one for one in each_day(begins, begins + 7 * ONE_DAY) if weekday_of(one) in (habit.weekdays or WEEKDAYS)]
    last = calendar.monthrange(day.year, day.month)[1]
    if day < begins or weekday_of(day) not in (habit.weekdays or WEEKDAYS):
        return False
    if habit.period in (None, "day"):
        return not habit.period or (day - begins).days % habit.interval == 0
    if habit.period == "week":
        any_day = habit.weekdays or habit.times_per_week or not habit.date or day.weekday() == begins.weekday()
        return any_day and (monday_of(day) - monday_of(fits[0])).days // 7 % habit.interval == 0
    if ((day.year - begins.year) * 12 + day.month - begins.month) % (habit.interval * (12, 1)[habit.period == "month"]):
        return False
    if not habit.weekdays:
        return day.day == min(begins.day, last)
    nth = (fits[0].day - 1) // 7
    return (day.day - 1) // 7 == nth or (nth == 4 and day.day + 7 > last)


def test_habits_of_the_first_release_keep_their_days():
    chance = random.Random(1)
    for _ in range(200):
        begins = dt.date(2026, 12, 20) + chance.randrange(500) * ONE_DAY
        habit = Item(
            title="Old",
            kind="habit",
            created=begins,
            date=chance.choice([None, begins]),
            weekdays=tuple(sorted(chance.sample(WEEKDAYS, chance.choice([0, 0, 1, 2, 5])), key=WEEKDAYS.index)),
            times_per_week=chance.choice([None, None, 2]),
            period=chance.choice([None, "day", "week", "month", "month", "year"]),
            interval=chance.choice([1, 1, 2, 3, 7]),
        )
        first, stop = begins - 5 * ONE_DAY, begins + 400 * ONE_DAY
        assert days_of(habit, first, stop) == [day for day in each_day(first, stop) if in_format_1(habit, day)], habit


def test_twice_a_month_is_once_in_each_half_and_work_keeps_to_weekdays(ctx):
    api.add(ctx, ["write the newsletter twice a month"])
    found = days(propose(ctx, through=dt.date(2027, 5, 31)), "write the newsletter")
    assert [(day.month, day.day > 15) for day in found] == [(m, late) for m in (3, 4, 5) for late in (False, True)]
    assert max(day.weekday() for day in found) < 5


def test_a_series_keeps_the_clock_of_its_zone_also_in_the_export(ctx, tmp_path):
    api.add(ctx, ["sync every Wednesday 9:00-9:30 New York time", "call Mo every Monday at 8am Sydney time"])
    plan = applied(ctx, through=dt.date(2027, 3, 31))
    assert [times(block)[0] for block in blocks(plan, "sync")] == ["15:00", "14:00", "14:00", "15:00"]
    assert (days(plan, "call Mo")[0], times(blocks(plan, "call Mo")[0])[0]) == (dt.date(2027, 3, 14), "22:00")
    export(ctx, tmp_path / "out.ics")
    assert "20270317T130000Z" in (tmp_path / "out.ics").read_text()


def test_it_counts_from_when_it_was_last_done(ctx):
    api.add(ctx, ["change the sheets every 2 weeks after completion"])
    applied(ctx)
    ctx.clock.set("2027-03-11T07:00")
    assert days(applied(ctx), "change the sheets") == [MON, THU]
    api.ask(ctx, "change the sheets done")
    assert short(days(propose(ctx, through=MON + 35 * ONE_DAY), "change the sheets")) == "03-08 03-25 04-08"
    later = [MON + n * ONE_DAY for n in range(100)]
    assert expired_rules(ctx.state, later, later[-1]) == []


@pytest.fixture
def missed(ctx):
    api.add(ctx, ["pay rent on the 9th of every month", "lunch daily", "book club on the 9th of every month at 19:00"])
    applied(ctx)
    ctx.clock.set("2027-03-11T07:00")
    return ctx


def coming(ctx, title):
    return [day for day in days(propose(ctx), title) if day >= THU]


def test_a_missed_duty_carries_over_and_an_occasion_does_not(missed):
    assert (coming(missed, "pay rent"), coming(missed, "book club")) == ([THU], [])
    assert coming(missed, "lunch").count(THU) == 1


@pytest.mark.parametrize("words", ["pay rent done", "skip the rent"])
def test_a_duty_is_owed_until_it_is_done_or_skipped(missed, words):
    applied(missed)
    api.ask(missed, words)
    applied(missed)
    missed.clock.set("2027-03-12T07:00")
    assert coming(missed, "pay rent") == []


@pytest.mark.parametrize(("choice", "expected"), [("done", []), ("today", [THU]), ("later", [FRI]), ("drop", [])])
def test_catching_up_on_a_duty_leaves_the_habit(missed, choice, expected):
    [rent] = leftovers(missed, missed.state)
    change(missed, "Catch up", lambda ctx, state: settle(ctx, state, rent, choice))
    assert coming(missed, "pay rent") == expected
    assert days(propose(missed, through=dt.date(2027, 4, 9)), "pay rent")[-1] == dt.date(2027, 4, 9)


def test_a_duty_that_is_done_early_is_not_asked_for_again(ctx):
    api.add(ctx, ["pay rent on the 11th of every month"])
    api.ask(ctx, "pay rent done")
    assert coming(ctx, "pay rent") == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("on the 45th of every month", "from 1 to 31"),
        ("on the 9th Friday of every month", "first to the 5th"),
        ("40 times a month", "1 to 15 times"),
        ("every 5000 years after completion", "at most 999"),
        ("after it was last done", "how long after"),
    ],
)
def test_an_impossible_repeat_is_refused(ctx, words, cause):
    assert cause in read(f"review {words}", ctx.clock.now()).error


def test_a_duty_that_is_given_an_earlier_day_is_not_overdue(ctx):
    api.add(ctx, ["pay rent on the 20th of every month"])
    ctx.clock.set("2027-03-11T07:00")
    api.ask(ctx, "move the rent to the 9th of every month")
    assert days(propose(ctx, through=dt.date(2027, 4, 30)), "pay rent") == [dt.date(2027, 4, 9)]
