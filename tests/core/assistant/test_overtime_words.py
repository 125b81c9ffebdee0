"""Overtime that the user allows in words."""

from core.assistant import api
from core.assistant.plan.propose import propose
from core.domain.rule import Overtime
from tests.support.plans import SAT, TUE, at, blocks


def test_work_later_takes_the_least_overtime_that_makes_it_fit(ctx):
    api.add(ctx, ["write the tender 19h by tuesday"])
    assert propose(ctx).unplaced
    assert "Work later" in api.say(ctx, "work later").reply
    assert not propose(ctx).unplaced


def test_work_later_changes_nothing_if_all_is_on_track(ctx):
    api.add(ctx, ["write the tender 2h by friday"])
    assert "fits without overtime" in api.say(ctx, "work later").reply


def test_a_named_evening_is_for_work_that_is_due_alone(ctx):
    api.add(ctx, ["write the tender 25h by tuesday", "update the wiki 2h"])
    api.say(ctx, "I'll work until 8pm tomorrow")
    assert blocks(propose(ctx), "write the tender")[-1].span.end == at(TUE, "20:00")
    assert [rule.span for rule in ctx.state.rules_of(Overtime)] == [(at(TUE, "18:00"), at(TUE, "20:00"))]


def test_a_weekend_serves_only_what_is_due_after_it_begins(ctx):
    api.add(ctx, ["write the tender 25h by tuesday"])
    assert not api.say(ctx, "I can work this weekend").edits
    api.add(ctx, ["write the audit report 9h by 15 March"])
    api.say(ctx, "I can work this weekend")
    assert min(rule.span.start for rule in ctx.state.rules_of(Overtime)) > at(SAT, "00:00")


def test_work_later_takes_the_reserve_that_a_tight_deadline_is_offered(ctx):
    api.add(ctx, ["write the tender 14h by tuesday"])
    assert "if need be" in api.say(ctx, "work later").reply
    assert ctx.state.rules_of(Overtime)
