"""Good Friday is 26 March 2027, and Easter Monday the 29th."""

import datetime as dt
import subprocess
import sys

import pytest

from core.assistant import api
from core.assistant.plan.propose import propose
from core.domain.errors import InvalidInput
from core.domain.public_holidays import next_holiday
from core.domain.resources import RESOURCES, read_table
from core.language.items.reader import read
from tests.support.plans import blocks, habit, store
from tests.support.sentences import NOW

GOOD_FRIDAY = dt.date(2027, 3, 26)


@pytest.mark.parametrize(("country", "due"), [(None, "2027-03-26"), ("DE", "2027-03-30")])
def test_working_days_skip_holidays_only_once_a_country_is_set(ctx, country, due):
    api.change_settings(ctx, {"country": country})
    assert str(api.add(ctx, ["report due in 14 business days"]).result[0].item.due) == due


@pytest.mark.parametrize(("country", "day"), [(None, "2027-05-31"), ("US", "2027-05-28")])
def test_the_last_working_day_comes_before_a_holiday(ctx, country, day):
    api.change_settings(ctx, {"country": country})
    api.add(ctx, ["payroll on the last working day of every month at 10"])
    plan = propose(ctx, through=dt.date(2027, 6, 1))
    assert blocks(plan, "payroll", dt.date.fromisoformat(day)) and len(blocks(plan, "payroll")) == 3


@pytest.mark.parametrize(("country", "works"), [(None, True), ("Germany", False)])
def test_a_holiday_has_no_working_hours_unless_the_user_names_the_day(ctx, country, works):
    api.change_settings(ctx, {"country": country})
    habit(ctx, "inbox", 30, area="work", weekdays=("FR",))
    store(ctx, "slides", 60, area="work", date=GOOD_FRIDAY)
    plan = propose(ctx, through=GOOD_FRIDAY)
    assert bool(blocks(plan, "inbox", GOOD_FRIDAY)) == works and blocks(plan, "slides", GOOD_FRIDAY)
    assert bool(api.free_times(ctx, GOOD_FRIDAY, dt.date(2027, 3, 27)).slots) == works


@pytest.mark.parametrize(("typed", "code"), [("uk", "GB"), ("de-by", "DE-BY"), ("United States, Texas", "US-TX")])
def test_a_country_is_named_or_given_by_its_code(ctx, typed, code):
    api.change_settings(ctx, {"country": typed})
    assert ctx.state.settings.country == code


@pytest.mark.parametrize(("typed", "cause"), [("Narnia", "No holidays are known"), ("DE-XX", "Its regions are: BB")])
def test_an_unknown_country_is_refused(ctx, typed, cause):
    with pytest.raises(InvalidInput, match=cause):
        api.change_settings(ctx, {"country": typed})


def test_a_holiday_is_the_users_own_countrys():
    days = [read("feast on Thanksgiving", NOW, country=country).item.date for country in (None, "CA", "DE")]
    assert list(map(str, days)) == ["2027-11-25", "2027-10-11", "2027-11-25"]
    assert "Give the date" in read("lunch on Father's Day", NOW, country="DE").error


def test_the_library_knows_every_holiday_that_can_be_named():
    for key in read_table("values/english/holidays.toml")["NAMED_HOLIDAY"]:
        assert 0 <= (next_holiday(key[:-4], key[-2:], NOW.date(), None) - NOW.date()).days < 400, key


def test_the_library_is_not_loaded_until_it_is_needed():
    code = (
        "import sys, datetime, core.domain.settings; from core.language.items.reader import read;"
        "assert read('pay in 3 working days', datetime.datetime.now()).item; sys.exit('holidays' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=RESOURCES.parent, check=False).returncode == 0
