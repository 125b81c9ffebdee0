import pytest

from core.assistant.calendars.agenda import agenda
from core.assistant.calendars.overrule import overrule
from core.assistant.calendars.sources import import_source, refresh_sources
from core.assistant.changes import change
from core.assistant.plan.propose import propose
from core.assistant.undo import undo
from core.assistant.views.overview import overview
from core.domain.time import days_span
from tests.support.doubles import BERLIN
from tests.support.ics import vcalendar, vevent
from tests.support.plans import FRI, MON, SAT, THU, TUE, WED, days, habit, store

DAILY = "DTSTART;TZID=Europe/Berlin:20270308T090000|DTEND;TZID=Europe/Berlin:20270308T180000|RRULE:FREQ=DAILY;COUNT=3"
FAIR = vevent("DTSTART;VALUE=DATE:20270311|DTEND;VALUE=DATE:20270313", "Fair", "fair")


@pytest.fixture
def calendar(ctx, tmp_path):
    path = tmp_path / "work.ics"
    path.write_bytes(vcalendar(vevent(DAILY, "Planning"), FAIR).encode())
    import_source(ctx, str(path))
    return path


def say(ctx, day, how, series=False):
    event = agenda(ctx, day, SAT).events[0]
    change(ctx, "Overrule", lambda _, state: overrule(state, event, how, series))


def busy(ctx):
    return [event.busy for event in agenda(ctx, MON, THU).events]


@pytest.mark.parametrize("how", ["skipped", "free"])
def test_one_occurrence_frees_its_time_and_leaves_the_calendar_alone(ctx, cli, calendar, how):
    before = calendar.read_bytes()
    store(ctx, "Write the memo", 120, date=TUE, hours="work")
    say(ctx, TUE, how)
    assert days(propose(ctx), "Write the memo") == [TUE]
    assert [one["busy"] for one in cli("agenda", "--to", "2027-03-11", "--json").json] == [True, False, True]
    assert calendar.read_bytes() == before
    undo(ctx)
    assert busy(ctx) == [True] * 3


def test_it_survives_a_refresh_and_a_new_title(ctx, calendar):
    say(ctx, TUE, "skipped")
    calendar.write_bytes(vcalendar(vevent(DAILY, "Sprint planning")).encode())
    assert refresh_sources(ctx).changed
    assert busy(ctx) == [True, False, True]


def test_a_series_with_an_exception_is_listed_and_removable(ctx, cli, calendar):
    say(ctx, MON, "free")
    say(ctx, MON, "skipped", series=True)
    say(ctx, WED, None)
    assert busy(ctx) == [False, False, True]
    rules = cli("rules", "--json").json
    assert [(one["title"], one["detail"]) for one in rules] == [
        ('You are not going to "Planning"', "Every time"),
        ('"Planning" counts after all', "Wed 10 Mar"),
    ]
    cli("rules", "remove", rules[0]["id"])
    assert busy(ctx) == [True] * 3
    say(ctx, MON, None, series=True)
    assert not ctx.state.rules


def test_away_pauses_home_and_keeps_work(ctx, calendar):
    habit(ctx, "Walk the dog", 20, start="07:30")
    store(ctx, "Write the memo", 120, date=FRI, hours="work")
    say(ctx, THU, "away")
    proposal = propose(ctx)
    assert days(proposal, "Walk the dog")[:4] == [MON, TUE, WED, SAT]
    assert days(proposal, "Write the memo") == [FRI]
    assert overview(ctx, FRI, SAT).days[0].kept_free == (("Away for Fair", days_span(THU, SAT, BERLIN)),)


def test_nothing_is_prepared_for_an_event_that_one_will_not_attend(ctx, calendar):
    todo = store(ctx, "Prepare for the fair", 60)
    assert propose(ctx).formulation.demands[todo.id].task.deadline_for == "Fair"
    say(ctx, THU, "skipped")
    assert propose(ctx).formulation.demands[todo.id].task.deadline is None
