from dataclasses import replace

import pytest

from core.assistant.daily.run import refresh_and_replan, run_daily
from core.assistant.plan.propose import propose
from core.assistant.views.health import deadline_health
from core.assistant.views.health_fixes import health_fixes
from core.assistant.views.pace import Pace, pace_of
from core.domain.block import Block
from core.domain.item import Item
from core.domain.problem import Lag
from core.domain.settings import Settings
from core.domain.time import ONE_DAY
from storage.system.services import PlatformServices
from tests.support.plans import FRI, MON, THU, TUE, WED, applied, at, meeting, put, store


@pytest.fixture
def notified():
    return []


@pytest.fixture
def ctx(ctx, home, notified):
    def run(words, variables):
        notified.extend([words[-2:]] if "deadline" in words[-2] else [])

    put(ctx, Settings(horizon_days=5))
    return replace(ctx, system=PlatformServices(home, platform="linux", run=run))


def work(ctx, title, hours, **fields):
    return store(ctx, title, round(hours * 60), area="work", **fields)


def health(ctx, todo, edits=()):
    return next(one for one in deadline_health(propose(ctx, edits)) if one.item.id == todo.id)


def a_past(ctx, slips):
    """Ten ToDos of two hours, of which so many were missed once and done the next day."""
    for n in range(10):
        day = MON - (2 * n + 2) * ONE_DAY
        todo = Item(title=f"old {n}", min_minutes=120, max_minutes=120, done=day + ONE_DAY * (n < slips))
        tries = [(day, "missed"), (todo.done, "done")] if n < slips else [(day, "done")]
        common = {"item": todo.id, "task": todo.id, "title": todo.title, "kind": "todo"}
        put(ctx, todo, *(Block(id=f"{n}{s}", span=at(d, "09:00", "11:00"), status=s, **common) for d, s in tries))


@pytest.mark.parametrize(("slips", "standing"), [(0, "on_track"), (1, "tight"), (8, "at_risk")])
def test_the_same_plan_stands_worse_for_one_who_misses_more(ctx, slips, standing):
    a_past(ctx, slips)
    assert health(ctx, work(ctx, "report", 13, due=TUE)).standing == standing


def test_a_todo_that_grows_after_work_began_is_an_overrun(ctx):
    todo = work(ctx, "report", 4, due=FRI)
    put(ctx, todo := replace(todo, min_minutes=300, max_minutes=300))
    applied(ctx)
    assert pace_of(ctx.state, ctx.today, ctx.zone) == Pace()
    ctx.clock.set(f"{MON}T17:00")
    put(ctx, replace(todo, min_minutes=600, max_minutes=600))
    assert pace_of(ctx.state, ctx.today, ctx.zone).overrun > 0.3


def test_only_free_working_time_is_time_to_spare(ctx):
    todo = work(ctx, "report", 3, due=TUE)
    assert (health(ctx, todo).standing, health(ctx, todo).spare_minutes) == ("on_track", 15 * 60)
    meeting(ctx, "Offsite", TUE, "08:00", "19:00")
    work(ctx, "slides", 5.5, due=MON)
    assert (health(ctx, todo).standing, health(ctx, todo).spare_minutes) == ("tight", 30)


def test_work_that_can_move_takes_no_time_to_spare(ctx):
    todo = work(ctx, "report", 3, due=MON)
    work(ctx, "slides", 10, due=FRI)
    assert health(ctx, todo).spare_minutes == 6 * 60


@pytest.mark.parametrize(("wait", "spare"), [(0, 16 * 60), (24 * 60, 7 * 60)])
def test_a_wait_takes_from_the_time_to_spare(ctx, wait, spare):
    draft, revise = work(ctx, "draft", 1), work(ctx, "revise", 1, due=TUE, after=("draft",))
    plan = propose(ctx)
    problem = replace(plan.formulation.problem, lags=(Lag(draft.id, revise.id, wait),))
    [found] = deadline_health(replace(plan, formulation=replace(plan.formulation, problem=problem)))
    assert found.spare_minutes == spare


def test_every_fix_puts_a_tight_deadline_on_track(ctx):
    todo = work(ctx, "report", 15.5, due=TUE)
    fixes = list(health_fixes(ctx, propose(ctx), tight := health(ctx, todo)))
    assert tight.standing == "tight" and [fix.label.split()[0] for fix in fixes] == ["Work", "Move"]
    assert {health(ctx, todo, fix.edits).standing for fix in fixes} == {"on_track"}


def test_a_parent_stands_as_its_worst_part(ctx):
    parent = store(ctx, "launch", due=TUE, area="work")
    work(ctx, "copy", 1, parent=parent.id)
    assert health(ctx, parent).text == "On track: so are its parts"
    work(ctx, "site", 20, parent=parent.id)
    assert health(ctx, parent).text == 'At risk: its part "site" is at risk'


def test_each_turn_is_told_once(ctx, notified):
    todo = work(ctx, "report", 15.5, due=WED)
    run_daily(ctx, if_due=True)
    assert notified == []
    meeting(ctx, "Offsite", TUE, "08:00", "19:00")
    assert "Tight" in refresh_and_replan(ctx).warnings[0]
    assert refresh_and_replan(ctx).warnings == ()
    meeting(ctx, "Workshop", WED, "09:00", "13:00")
    refresh_and_replan(ctx), refresh_and_replan(ctx)
    assert [title for title, _ in notified] == ["A deadline is tight", "A deadline is at risk"]
    assert all("report" in text and "You could: " in text for _, text in notified)
    put(ctx, replace(todo, due=THU, min_minutes=1800, max_minutes=1800))
    refresh_and_replan(ctx)
    assert len(notified) == 3


def test_a_day_of_ones_own_choosing_is_not_tight_for_being_one_day(ctx):
    a_past(ctx, 5)
    assert health(ctx, work(ctx, "memo", 0.5, date=MON)).standing == "on_track"
    assert "no day to spare" in health(ctx, work(ctx, "note", 0.5, due=MON)).reason


def test_missed_time_is_not_called_an_overrun(ctx):
    a_past(ctx, 8)
    assert health(ctx, work(ctx, "report", 8, date=TUE)).reason.endswith("planned time was missed or not ticked off")
