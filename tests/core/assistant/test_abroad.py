import datetime as dt
import shutil
from itertools import pairwise
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from core.assistant.changes import change
from core.assistant.daily.clock import follow_clock
from core.assistant.daily.zone import home_zone, stay_on_local_time
from core.assistant.plan.explain import why_here
from core.assistant.settings.data import export_data, restore
from core.assistant.undo import undo
from core.domain.abroad import Abroad
from core.domain.settings import Settings
from core.domain.state import Remove
from core.domain.time import day_of, day_span, each_day, to_minute, to_moment
from tests.support.doubles import BERLIN
from tests.support.plans import FRI, MON, SUN, WED, applied, at, blocks, habit, put, store, times

LISBON = ZoneInfo("Europe/Lisbon")


@pytest.fixture
def at_home(ctx):
    follow_clock(ctx)
    put(ctx, Settings(horizon_days=7))
    habit(ctx, "School run", 45, start="07:45")
    habit(ctx, "Lunch")
    return applied(ctx)


def arrive(ctx, zone):
    ctx.clock.set("2027-03-08T05:00", zone=zone)
    follow_clock(ctx)
    return applied(ctx)


def starts(proposal, title, zone):
    return [times(block, zone)[0] for block in blocks(proposal, title)]


def test_today_and_tomorrow_are_local_and_coming_home_restores_all(ctx, at_home):
    abroad = arrive(ctx, "Europe/Lisbon")
    assert starts(abroad, "School run", LISBON) == ["07:45"] * 2 + ["06:45"] * 5
    assert starts(abroad, "Lunch", LISBON) == ["12:30"] * 2 + ["11:30"] * 5
    assert "From Wed 10 Mar on" in abroad.notes[0]
    back = arrive(ctx, "Europe/Berlin")
    assert (back.blocks, back.notes) == (at_home.blocks, ())


def test_a_later_deadline_keeps_the_home_zone(ctx, at_home):
    store(ctx, "Send the bid", 60, due=FRI, due_time="10:00", earliest=FRI, hours="work")
    assert [block.span for block in blocks(arrive(ctx, "America/New_York"), "Send the bid")] == [
        at(FRI, "09:00", "10:00")
    ]


def test_staying_moves_every_day_and_can_be_undone(ctx, at_home):
    arrive(ctx, "Europe/Lisbon")
    change(ctx, "Stay", stay_on_local_time)
    undo(ctx)
    assert home_zone(ctx, ctx.state) == BERLIN
    moved = applied(ctx, stay_on_local_time(ctx, ctx.state))
    assert (starts(moved, "School run", LISBON), starts(moved, "Lunch", LISBON)) == (["07:45"] * 7, ["12:30"] * 7)
    assert not moved.notes


def test_a_zone_with_the_same_clock_changes_nothing(ctx, at_home):
    next_door = arrive(ctx, "Europe/Paris")
    assert (next_door.moves, next_door.notes) == ((), ())


def test_the_setting_takes_only_a_known_zone(cli):
    assert "not a known time zone" in cli("settings", "set", "home_zone=Mars/Base").err
    assert cli("settings", "set", "home_zone=Asia/Tokyo", "--json").json["home_zone"] == "Asia/Tokyo"


@pytest.mark.parametrize("local", ["Asia/Tokyo", "America/Los_Angeles", "Asia/Kolkata", "Europe/Paris"])
def test_every_minute_has_one_day_and_one_time(local):
    zone = Abroad(ZoneInfo(local), BERLIN, WED)
    spans = {day: day_span(day, zone) for day in each_day(MON, SUN)}
    assert all(one.end == other.start for one, other in pairwise(spans.values()))
    for day, span in spans.items():
        for minute in range(span.start, span.end, 30):
            assert (day_of(minute, zone), to_minute(to_moment(minute, zone))) == (day, minute)
    assert to_moment(at(FRI, "09:00"), zone).time() == dt.time(9)


def test_a_home_of_the_first_release_takes_the_zone_of_its_first_run(cli, home):
    shutil.copytree(Path(__file__).parents[2] / "fixtures/format-1/home", home.root)
    assert "follow the clock" not in cli("plan", zone="Asia/Tokyo").err
    assert "keeps the one in Asia/Tokyo" in cli("plan", zone="Europe/Berlin").err


def test_reasons_tell_the_time_by_the_clock_that_the_calendar_shows(ctx, at_home):
    abroad = arrive(ctx, "Europe/Lisbon")
    assert "Around 11:30 is the usual time for it." in why_here(abroad, blocks(abroad, "Lunch", FRI)[0])


def test_an_export_that_is_restored_abroad_keeps_the_home_zone(ctx, at_home, tmp_path):
    export_data(ctx, tmp_path / "all.json")
    restore(ctx, tmp_path / "all.json")
    assert ctx.state.settings.home_zone is None
    change(ctx, "Empty", lambda _, state: [Remove(one) for one in (*state.items.values(), *state.blocks.values())])
    ctx.clock.set("2027-03-08T05:00", zone="Europe/Lisbon")
    follow_clock(ctx)
    assert home_zone(ctx, ctx.state) == LISBON
    restore(ctx, tmp_path / "all.json")
    assert home_zone(ctx, ctx.state) == BERLIN
