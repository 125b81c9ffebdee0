"""How often an overloaded plan is solved, and what becomes of what must give way."""

import pytest

from core.assistant.items import editing
from core.assistant.plan import propose as planning
from core.assistant.plan.propose import propose
from core.domain.rule import KeepFree, Skip
from core.domain.time import WEEKDAYS
from tests.support.plans import MON, TUE, WED, applied, days, habit, meeting, put, store


@pytest.fixture
def solves(monkeypatch):
    """The problems that reach the real solver."""
    seen, run = [], planning.run_engine

    def counting(engine, problem, *rest):
        seen.append(problem)
        return run(engine, problem, *rest)

    monkeypatch.setattr(planning, "run_engine", counting)
    return seen


def test_shorter_blocks_are_not_tried_when_the_minutes_are_lacking(ctx, solves):
    store(ctx, "Audit", 6 * 60, hours="work", due=MON, priority="high")
    store(ctx, "Report", 6 * 60, hours="work", due=MON)
    assert [one.item.title for one in propose(ctx).unplaced] == ["Report"]
    assert len(solves) == 1


def test_a_late_todo_costs_a_replan_no_second_solve_and_returns_when_there_is_room(ctx, solves):
    store(ctx, "Soft", 4 * 60, hours="work", due=MON, soft_due=True)
    store(ctx, "Hard", 3 * 60, hours="work", due=MON)
    workshop = meeting(ctx, "Workshop", MON, "09:00", "13:00")
    assert days(applied(ctx), "Soft")[-1] > MON
    solves.clear()
    assert (propose(ctx).moves, len(solves)) == ((), 1)
    assert set(days(propose(ctx, editing.delete_item(ctx.store.load(), workshop)), "Soft")) == {MON}


def test_a_removed_block_names_the_skip_or_the_free_time(ctx):
    piano = habit(ctx, "Piano", 30, weekdays=WEEKDAYS, start="12:00")
    applied(ctx)
    put(ctx, Skip(item=piano.id, day=TUE), KeepFree(label="Hike", first=WED, last=WED))
    assert [move.why for move in propose(ctx).moves] == ["It is skipped on Tue 9 Mar.", "That time is kept free: Hike."]
