"""How projects, subtasks and the user's order are planned and finished."""

import datetime as dt

import pytest

from core.assistant import api
from core.assistant.plan.propose import propose
from tests.core.assistant.test_projects import do, project
from tests.support.plans import FRI, MON, THU, TUE, WED, applied, blocks, days, store, times


def titles(proposal):
    return list(dict.fromkeys(block.title for block in proposal.blocks))


def done(ctx):
    return {item.title for item in ctx.state.items.values() if item.done}


def finish(ctx, *todos):
    do(ctx, lambda state: api.finish_todos(ctx, state, [todo.id for todo in todos]))


class TestPlanning:
    def test_parts_keep_the_deadline_and_area_of_their_project(self, ctx):
        move = store(ctx, "Move", project=project(ctx, "Office", area="work", due=TUE).id)
        for title in ("Water the plants", "Buy boxes", "Hoover", "Wash up", "Iron", "Sweep"):
            store(ctx, title, 60, parent=move.id)
        proposal = propose(ctx)
        assert len(proposal.blocks) == 6 and {day for one in titles(proposal) for day in days(proposal, one)} <= {
            MON,
            TUE,
        }
        assert all("09:00" <= times(block)[0] < "18:00" for block in proposal.blocks)
        assert {health.item.due for health in api.forecast(proposal).health.values()} == {TUE}

    def test_a_far_deadline_of_a_project_lengthens_the_plan(self, ctx):
        due = MON + dt.timedelta(days=40)
        store(ctx, "Draft", project=project(ctx, "Book", due=due).id)
        assert propose(ctx).stop > due

    def test_a_projects_titles_outvote_its_name(self, ctx):
        key = project(ctx, "Garden").id
        for title in ("Call the supplier", "Brief the client", "Reply to candidates", "Order laptop", "Send invoice"):
            store(ctx, title, 30, project=key)
        assert {todo.area for todo in propose(ctx).situation.items} == {"work"}

    def test_a_part_takes_the_area_that_its_parent_sounds_like(self, ctx):
        store(ctx, "Buy groceries", parent=store(ctx, "Prepare the client workshop").id)
        assert "09:00" <= times(blocks(propose(ctx), "Buy groceries")[0])[0] < "17:00"

    @pytest.mark.parametrize(("whole", "own"), [(None, 0), (120, 0), (180, 0), (190, 0), (300, 120)])
    def test_a_parent_gets_only_the_time_that_its_parts_leave(self, ctx, whole, own):
        report = store(ctx, "Report", whole, due=FRI)
        draft = store(ctx, "Draft", parent=report.id)
        store(ctx, "Write", 120, parent=draft.id)
        store(ctx, "Outline", 60, parent=report.id)
        proposal = propose(ctx)
        minutes = [sum(block.span.minutes for block in blocks(proposal, title)) for title in ("Report", "Draft")]
        assert minutes == [own, 0] and not proposal.unplaced

    def test_an_order_holds_for_all_parts_on_both_sides(self, ctx):
        store(ctx, "Research", 60, date=TUE)
        report = store(ctx, "Report", after=("Research",))
        store(ctx, "Draft", 60, parent=report.id)
        store(ctx, "Charts", 60, parent=report.id, date=THU)
        store(ctx, "Send", 15, parent=store(ctx, "Publish", after=("Report",)).id)
        assert titles(propose(ctx)) == ["Research", "Draft", "Charts", "Send"]

    @pytest.mark.parametrize("due", [None, WED, FRI])
    def test_parts_come_as_they_were_written(self, ctx, due):
        report = store(ctx, "Report", due=due, area="work")
        steps = {"Collect the figures": 90, "Write the draft": 420, "Proofread": 30, "Email it to Ann": 10}
        for title, minutes in steps.items():
            store(ctx, title, minutes, parent=report.id)
        planned = [block.title for block in propose(ctx).blocks]
        assert set(planned) == set(steps) and planned == sorted(planned, key=list(steps).index)

    @pytest.mark.parametrize("due", [None, FRI])
    def test_a_drag_reorders_an_applied_plan_which_then_rests(self, ctx, due):
        todos = [store(ctx, f"Job {n}", 30 + 15 * n, area="work", due=due) for n in range(6)]
        applied(ctx)
        order = [todos[5].id, *(todo.id for todo in todos[:5])]
        do(ctx, lambda state: api.rank_todos(state, order, order[:1]))
        assert titles(applied(ctx))[0] == "Job 5"
        assert not propose(ctx).moves

    def test_a_rank_never_outweighs_urgency(self, ctx):
        store(ctx, "Favourite", 120, area="work", rank=0)
        store(ctx, "Fire", 60, area="work", priority="high", rank=1)
        assert titles(propose(ctx)) == ["Fire", "Favourite"]


class TestFinishing:
    @pytest.fixture
    def family(self, ctx):
        report = store(ctx, "Report")
        draft = store(ctx, "Draft", parent=report.id)
        return report, store(ctx, "Write", 60, parent=draft.id), store(ctx, "Send", 10, parent=report.id)

    def test_a_parent_finishes_its_parts_and_frees_their_time_in_one_step(self, ctx, family):
        applied(ctx)
        finish(ctx, family[0])
        assert len(done(ctx)) == 4 and not ctx.state.blocks
        api.undo(ctx)
        assert not done(ctx) and len(ctx.state.blocks) == 2

    def test_the_last_part_finishes_its_parents_and_an_open_part_opens_them(self, ctx, family):
        report, write, _ = family
        finish(ctx, write)
        assert done(ctx) == {"Write", "Draft"}
        assert 'also finishes "Report"' in api.ask(ctx, "send is done").reply
        do(ctx, lambda state: api.reopen_todos(state, [write.id]))
        assert done(ctx) == {"Send"}
        finish(ctx, write)
        store(ctx, "Thank Ann", parent=report.id)
        assert done(ctx) == {"Write", "Draft", "Send"}

    def test_a_parent_with_time_of_its_own_stays_open(self, ctx):
        finish(ctx, store(ctx, "Get the figures", 15, parent=store(ctx, "Report", 240).id))
        assert sum(block.span.minutes for block in blocks(propose(ctx), "Report")) == 225

    def test_a_reopened_parent_gets_a_little_time(self, ctx, family):
        finish(ctx, family[0])
        do(ctx, lambda state: api.reopen_todos(state, [family[0].id]))
        assert [(block.title, block.span.minutes) for block in propose(ctx).blocks] == [("Report", 15)]
