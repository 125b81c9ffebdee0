from dataclasses import replace

import pytest

from core.domain.state import Put
from tests.support.ics import vcalendar, vtodo

FERNS = "RRULE:FREQ=WEEKLY|DUE;VALUE=DATE:202703"
BERLIN = ";TZID=Europe/Berlin:202703"


@pytest.fixture
def serve(cli, tmp_path):
    def save(*todos, **when):
        (tmp_path / "tasks.ics").write_text(vcalendar(*todos))
        assert cli("import", tmp_path / "tasks.ics", **when).code == 0

    return save


def dues(ctx):
    return sorted((todo.due.day, bool(todo.done)) for todo in ctx.state.items.values())


def blocks(cli, days=14, **when):
    return [(one["title"], one["start"][8:16]) for one in cli("plan", "--days", days, "--json", **when).json["blocks"]]


def test_a_tick_brings_the_next_repeat_with_what_the_user_gave_it(cli, ctx, serve):
    serve(vtodo(FERNS + "08"))
    cli("items", "edit", "taxes", "min_minutes=45")
    cli("plan", "--write")
    evening = {"now": "2027-03-08T23:00"}
    cli("items", "done", "taxes", **evening)
    assert dues(ctx) == [(8, True), (15, False)]
    assert [start[:2] for _, start in blocks(cli, **evening)][-1:] == ["15"]
    serve(vtodo(FERNS + "15"), **evening)  # ticked on the phone too
    assert dues(ctx) == [(8, True), (15, False)]
    assert {todo.min_minutes for todo in ctx.state.items.values()} == {45}


def test_undo_takes_back_the_tick_and_the_next_repeat(cli, ctx, serve):
    serve(vtodo(FERNS + "09"))
    cli("items", "done", "taxes")
    cli("undo")
    assert dues(ctx) == [(9, False)]


def test_a_late_tick_counts_for_the_missed_repeats(cli, ctx, serve):
    serve(vtodo("RRULE:FREQ=DAILY|DUE:20270302"))
    cli("items", "done", "taxes")
    assert dues(ctx) == [(2, True), (9, False)]


@pytest.mark.parametrize(("day", "expected"), [("11", [(11, False)]), ("16", [(9, True), (16, False)])])
def test_the_list_puts_a_repeat_off_or_ticks_it(ctx, serve, day, expected):
    serve(vtodo(FERNS + "09"))
    serve(vtodo(FERNS + day))
    assert dues(ctx) == expected


@pytest.mark.parametrize("day", ["09", "16"])
def test_a_repeat_that_the_first_release_left_done_comes_back(cli, ctx, serve, tmp_path, day):
    serve(vtodo("DUE:20270309"))  # all that it read of the entry
    cli("items", "done", "taxes")
    [source] = ctx.state.sources.values()
    ctx.store.commit([Put(replace(source, fingerprint="2:old"))], None)
    (tmp_path / "tasks.ics").write_text(vcalendar(vtodo(FERNS + day)))
    cli("sources", "refresh")
    assert dues(ctx) == [(9, True), (16, False)]


def test_the_parts_of_a_repeat_come_back_with_it(cli, ctx, serve):
    serve(vtodo(FERNS + "09"), vtodo("RELATED-TO:task", "Receipts", "part"))
    cli("items", "done", "receipts")
    open_ones = {todo.title: todo for todo in ctx.state.items.values() if not todo.done}
    assert (open_ones["Taxes"].due.day, open_ones["Receipts"].parent) == (16, open_ones["Taxes"].id)


def test_a_start_time_holds_on_its_own_day_only(cli, serve):
    serve(vtodo(f"DTSTART{BERLIN}08T160000|DUE{BERLIN}09T120000|ESTIMATED-DURATION:PT3H", "Write the report"))
    starts = [start for _, start in blocks(cli)]
    assert starts[0] >= "08T16:00"
    assert "09T00:00" < starts[-1] < "09T12:00"


def test_a_deadline_stays_its_instant_abroad_even_before_a_refresh(cli, ctx, serve):
    serve(vtodo("DTSTART:20270310T140000Z|DUE:20270310T150000Z|ESTIMATED-DURATION:PT1H", "Write the report"))
    abroad = {"now": "2027-03-09T07:00", "zone": "America/New_York"}
    assert blocks(cli, **abroad) == [("Write the report", "10T09:00")]
    cli("sources", "refresh", **abroad)
    assert [todo.due_time.hour for todo in ctx.state.items.values()] == [10]


def test_only_the_share_that_is_left_is_planned(cli, ctx, serve):
    for percent, minutes in ((50, 120), (75, 60), (0, 240)):
        serve(vtodo(f"ESTIMATED-DURATION:PT4H|PERCENT-COMPLETE:{percent}", "Write the report"))
        cli("plan", "--days", "14", "--write")
        assert sum(block.span.minutes for block in ctx.state.blocks.values()) == minutes


def test_the_list_says_which_of_its_todos_are_done(ctx, serve):
    serve(vtodo(), vtodo("RELATED-TO:task|CATEGORIES:Work,paper trail", "Receipts", "part"))
    serve(vtodo(), vtodo("RELATED-TO:task|CATEGORIES:Work,paper trail|STATUS:COMPLETED", "Receipts", "part"))
    taxes, receipts = sorted(ctx.state.items.values(), key=lambda todo: bool(todo.parent))
    assert (taxes.done, receipts.done, receipts.area, receipts.tags) == (None, ctx.today, "work", ("paper-trail",))


def test_circles_and_a_parent_that_leaves_lose_no_todo(cli, ctx, serve):
    ring = [vtodo(f"RELATED-TO:{b}|RELATED-TO;RELTYPE=DEPENDS-ON:{b}", f"Email {a}", a) for a, b in ("xy", "yx")]
    part = vtodo("RELATED-TO:task", "Email z", "z")
    serve(vtodo(), part, *ring)
    serve(part, *ring)
    assert sorted(todo.title for todo in ctx.state.items.values()) == ["Email x", "Email y", "Email z"]
    assert sorted(title for title, _ in blocks(cli)) == ["Email y", "Email z"]  # y has stayed a part of x
