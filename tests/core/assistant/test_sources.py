import datetime as dt
from dataclasses import replace

import pytest

from core.assistant.calendars.agenda import agenda
from core.assistant.calendars.sources import edit_source, import_source, list_sources, refresh_sources, remove_source
from core.assistant.undo import redo, undo
from core.domain.errors import Cancelled, SourceError
from core.domain.state import Put, Remove
from core.domain.watch import Watch
from tests.support.ics import AT_TEN, vcalendar, vevent, vtodo


@pytest.fixture
def save(tmp_path):
    def write(*components, name="work.ics"):
        (tmp_path / name).write_bytes(vcalendar(*components).encode())
        return str(tmp_path / name)

    return write


def titles(ctx):
    return [event.title for event in agenda(ctx, dt.date(2027, 3, 8), dt.date(2027, 3, 9)).events]


def todos(ctx):
    return {item.title: item for item in ctx.store.load().items.values()}


def test_the_same_source_again_replaces_its_events_as_one_undo_step(ctx, save):
    import_source(ctx, save(vevent()))
    import_source(ctx, save(vevent(title="Moved", uid="new"), vtodo()))
    assert (titles(ctx), list(todos(ctx))) == (["Moved"], ["Taxes"])
    assert ctx.store.undo() == "Import work"
    assert (titles(ctx), todos(ctx)) == (["Review"], {})
    assert refresh_sources(ctx).changed
    assert titles(ctx) == ["Moved"]


def test_undoing_an_import_also_takes_the_todos_that_refreshes_brought(ctx, save):
    import_source(ctx, save(vevent()))
    save(vevent(), vtodo())
    refresh_sources(ctx)
    assert (undo(ctx).label, todos(ctx)) == ("Import work", {})
    redo(ctx)
    refresh_sources(ctx)
    assert list(todos(ctx)) == ["Taxes"]


def test_an_unchanged_source_changes_nothing_and_reports_the_same(ctx, save, monkeypatch):
    path = save(vevent(), vevent("", uid="broken"), vtodo())
    first, state = import_source(ctx, path), ctx.store.load()
    monkeypatch.setattr("storage.ical.scan.calendars", pytest.fail)
    ctx.clock.set("2027-03-08T09:00")
    again = import_source(ctx, path)
    assert (again.changed, again.source.events, len(again.source.todos), again.source.warnings) == (
        False,
        1,
        1,
        first.source.warnings,
    )
    assert ctx.store.load() == state
    assert list_sources(ctx)[0].last_success == ctx.clock.now()


def test_new_bytes_with_the_same_events_leave_a_preview_valid_and_are_parsed_once(ctx, save, monkeypatch):
    import_source(ctx, save(vevent()))
    revision = ctx.store.load().revision
    save(vevent(f"{AT_TEN}|DTSTAMP:20270308T060000Z"))
    assert not refresh_sources(ctx).changed
    monkeypatch.setattr("storage.ical.scan.calendars", pytest.fail)
    assert not refresh_sources(ctx).changed
    assert not refresh_sources(ctx).changed
    assert ctx.store.load().revision == revision


def test_a_refresh_is_no_undo_step_and_one_bad_source_stops_no_other(ctx, save, tmp_path):
    import_source(ctx, save(vevent(title="Kept"), name="gone.ics"))
    import_source(ctx, save(vevent()))
    (tmp_path / "gone.ics").unlink()
    save(vevent(title="New"))
    result = refresh_sources(ctx)
    assert (result.changed, len(result.errors), titles(ctx)) == (True, 1, ["Kept", "New"])
    assert [bool(source.last_error) for source in list_sources(ctx)] == [True, False]
    assert [ctx.store.undo() for _ in range(3)] == ["Import work", "Import gone", None]


def test_an_unexpected_failure_is_reported_without_its_message(ctx, save, monkeypatch, caplog):
    import_source(ctx, save(vevent()))
    secret = "private-token"
    monkeypatch.setattr(ctx.reader, "fetch", lambda *_: {}[secret])
    [error] = refresh_sources(ctx).errors
    assert "KeyError" in caplog.text
    assert secret not in error + caplog.text


def test_only_an_import_accepts_that_a_calendar_has_become_empty(ctx, save):
    import_source(ctx, save(vevent()))
    with pytest.raises(SourceError, match="None of its events"):
        import_source(ctx, save(vevent("")))
    path = save()
    assert "import it again" in refresh_sources(ctx).errors[0]
    assert titles(ctx) == ["Review"]
    assert import_source(ctx, path).source.warnings
    assert titles(ctx) == []


@pytest.mark.parametrize("removed", [False, True])
def test_what_the_user_does_during_a_refresh_stands(ctx, save, removed):
    source = import_source(ctx, save(vevent())).source
    save(vevent(title="New"))
    meanwhile = Watch(lambda _: remove_source(ctx, source.id) if removed else edit_source(ctx, source.id, name="Job"))
    refresh_sources(replace(ctx, watch=meanwhile))
    assert ([one.name for one in list_sources(ctx)], titles(ctx)) == (([], []) if removed else (["Job"], ["New"]))


def test_a_cancelled_import_stores_nothing(ctx, save):
    watch = Watch(lambda _: watch.cancel())
    with pytest.raises(Cancelled):
        import_source(replace(ctx, watch=watch), save(vevent()))
    assert list_sources(ctx) == []


def test_new_sources_get_names_and_colours_of_their_own(ctx, save):
    sources = [import_source(ctx, save(vevent(), name=f"{n}.ics"), "Work").source for n in range(3)]
    assert [source.name for source in sources] == ["Work", "Work 2", "Work 3"]
    assert len({source.colour for source in sources}) == 3


def test_a_refresh_merges_the_sources_changes_with_the_users(ctx, save):
    source = import_source(ctx, save(vtodo("DUE:20270312|PRIORITY:9"))).source
    todo = todos(ctx)["Taxes"]
    assert (todo.created, todo.source) == (ctx.today, source.id)
    ctx.store.commit([Put(replace(todo, title="Tax return", min_minutes=90))], "Edit")
    save(vtodo("DUE:20270319|PRIORITY:1|COMPLETED:20270308T060000Z", title="Taxes 2026"))
    refresh_sources(ctx)
    merged = todos(ctx)["Tax return"]
    assert (merged.due.day, merged.priority, merged.min_minutes, merged.done) == (19, "high", 90, ctx.today)


def test_a_due_date_that_contradicts_the_users_day_is_not_taken(ctx, save):
    import_source(ctx, save(vtodo("DUE:20270319")))
    ctx.store.commit([Put(replace(todos(ctx)["Taxes"], date=dt.date(2027, 3, 18)))], "Edit")
    save(vtodo("DUE:20270310", title="Sooner"))
    refresh_sources(ctx)
    assert todos(ctx)["Sooner"].due.day == 19


def test_deletions_on_either_side(ctx, save):
    import_source(ctx, save(*(vtodo(title=name, uid=name) for name in ("deleted", "edited", "untouched"))))
    before = todos(ctx)
    ctx.store.commit([Remove(before["deleted"]), Put(replace(before["edited"], notes="mine"))], "Edit")
    save(vtodo("PRIORITY:1", title="deleted", uid="deleted"))
    refresh_sources(ctx)
    assert {title: todo.source for title, todo in todos(ctx).items()} == {"edited": None}


def test_removing_a_source_can_be_undone(ctx, save):
    remove_source(ctx, import_source(ctx, save(vevent(), vtodo())).source.id)
    assert (titles(ctx), todos(ctx)) == ([], {})
    ctx.store.undo()
    assert (titles(ctx), list(todos(ctx))) == (["Review"], ["Taxes"])
