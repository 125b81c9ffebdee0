import re
import subprocess
import sys
from itertools import count

import pytest

from storage.calendars import dav
from tests.support.ics import vcalendar, vtodo
from tests.support.radicale import Radicale

EXTRAS = (
    "X-APPLE-SORT-ORDER:7|X-ODD;NOTE=kept:a\\,b|PERCENT-COMPLETE:40|STATUS:IN-PROCESS|DUE;VALUE=DATE:20270312"
    "|BEGIN:VALARM|ACTION:DISPLAY|DESCRIPTION:Soon|TRIGGER;RELATED=END:-PT1H|END:VALARM"
)
NUMBERS = count()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Radicale(tmp_path_factory.mktemp("radicale")) as running:
        yield running


class Phone:
    def __init__(self, server):
        self.server, self.slug = server, f"tasks{next(NUMBERS)}"
        self.url = server.make_calendar(self.slug, "Phone")

    def put(self, *todos, product="-//Tests//EN"):
        self.server.put(self.url + "task.ics", vcalendar(*todos).replace("-//Tests//EN", product))

    def text(self):
        return self.server.get(self.url).replace("\r\n", "\n")

    def values(self, name):
        return re.findall(rf"(?m)^{name}(?:;.*)?:(.*)", self.text().partition("BEGIN:VTODO")[2])


@pytest.fixture
def phone(server):
    return Phone(server)


@pytest.fixture
def connect(cli, phone):
    def run(two_way="yes"):
        assert cli("sources", "connect", phone.url, "--user", "ada", stdin=Radicale.password).code == 0
        assert cli("sources", "set", "Phone", "--two-way", two_way).code == 0

    return run


def open_titles(ctx):
    return sorted(todo.title for todo in ctx.state.items.values() if not todo.done)


def test_ticks_and_new_todos_go_both_ways_with_todoman(cli, ctx, phone, connect, tmp_path):
    """todoman edits a folder, and this test carries its files to and from the server as vdirsyncer would."""
    pytest.importorskip("todoman")  # it does not run on Windows
    (folder := tmp_path / "lists" / "phone").mkdir(parents=True)
    (tmp_path / "config.py").write_text(f"path = {str(folder)!r}\ndefault_list = 'phone'\ndefault_due = 0\n")

    def todoman(*words):
        for stored in (phone.server.folder / "collections/collection-root/ada" / phone.slug).glob("*.ics"):
            (folder / stored.name).write_text(phone.server.get(phone.url + stored.name), newline="")
        before = {file: file.read_bytes() for file in folder.glob("*.ics")}
        command = [sys.executable, "-m", "todoman", "--config", tmp_path / "config.py", *words]
        said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        for file in folder.glob("*.ics"):
            if file.read_bytes() != before.get(file):
                phone.server.put(phone.url + file.name, file.read_text())
        return said

    todoman("new", "Buy stamps")
    connect()
    cli("add", "Call the plumber by Friday 17:00")
    cli("items", "done", "stamps")
    [listed] = todoman("list").splitlines()
    assert "Call the plumber" in listed
    todoman("done", re.search(r"\d+", listed)[0])
    assert open_titles(ctx) == ["Call the plumber"]
    cli("sources", "refresh")
    assert (open_titles(ctx), len(ctx.state.items)) == ([], 2)


def test_nothing_is_written_until_it_is_switched_on(cli, phone, connect):
    phone.put(vtodo())
    connect("no")
    before = phone.text()
    cli("items", "done", "taxes")
    cli("add", "Call the plumber")
    assert phone.text() == before
    cli("sources", "set", "Phone", "--two-way", "yes")
    assert (phone.values("STATUS"), phone.values("SUMMARY")) == (["COMPLETED"], ["Taxes"])


@pytest.mark.parametrize("refresh", [False, True])
def test_a_tick_and_its_undo_keep_the_rest_of_the_entry(cli, ctx, phone, connect, refresh):
    def rest():
        return [line for line in phone.text().splitlines() if not re.match("DTSTAMP|LAST-MOD|SEQUENCE", line)]

    phone.put(vtodo(EXTRAS))
    connect()
    before = rest()
    cli("items", "done", "taxes")
    assert set(rest()) ^ set(before) == {
        *("STATUS:IN-PROCESS", "PERCENT-COMPLETE:40"),
        *("STATUS:COMPLETED", "PERCENT-COMPLETE:100", "COMPLETED:20270308T060000Z"),
    }
    if refresh:
        cli("sources", "refresh")
    cli("undo")
    cli("sources", "refresh")
    assert (rest(), open_titles(ctx)) == (before, ["Taxes"])


def test_an_edit_between_reading_and_writing_is_kept(cli, phone, connect, monkeypatch):
    phone.put(vtodo())
    connect()
    send, edits = dav.Session.send, [vtodo("DESCRIPTION:From the phone")]

    def racing(session, method, *rest):
        if method == "PUT" and edits:
            phone.put(edits.pop())
        return send(session, method, *rest)

    monkeypatch.setattr(dav.Session, "send", racing)
    cli("items", "done", "taxes")
    assert (phone.values("STATUS"), phone.values("DESCRIPTION")) == (["COMPLETED"], ["From the phone"])


def test_what_is_done_offline_is_sent_later(cli, ctx, phone, connect):
    phone.put(vtodo())
    connect()
    phone.server.stop()
    assert "will try again" in cli("items", "done", "taxes").err
    cli("add", "-", stdin="# Kitchen\nOrder tiles 1h\n  Measure the wall")
    phone.server.start()
    for _ in range(2):
        assert cli("sources", "refresh").code == 0
    assert sorted(phone.values("SUMMARY")) == ["Measure the wall", "Order tiles", "Taxes"]
    assert (phone.values("STATUS").count("COMPLETED"), len(ctx.state.items)) == (1, 3)
    assert phone.values("RELATED-TO")[0] in phone.values("UID")
    part = next(todo for todo in ctx.state.items.values() if todo.parent)
    assert (ctx.state.project_of(part).name, ctx.state.inherited(part).tags) == ("Kitchen", ())


def test_undoing_an_add_takes_it_off_the_list_unless_the_phone_changed_it(cli, ctx, phone, connect):
    connect()
    cli("add", "Call the plumber")
    cli("sources", "refresh")
    cli("undo")
    assert phone.values("SUMMARY") == []
    cli("redo")
    url = f"{phone.url}{phone.values('UID')[0]}.ics"
    phone.server.put(url, phone.server.get(url).replace("SUMMARY:", "DESCRIPTION:555 0100\r\nSUMMARY:"))
    cli("undo")
    cli("sources", "refresh")
    assert (phone.values("DESCRIPTION"), open_titles(ctx)) == (["555 0100"], [])


def test_a_todo_for_one_day_moves_with_its_date_on_the_phone(cli, ctx, phone, connect):
    connect()
    cli("add", "Call the plumber tomorrow")
    url = f"{phone.url}{phone.values('UID')[0]}.ics"
    phone.server.put(url, phone.server.get(url).replace("20270309", "20270311"))
    cli("sources", "refresh")
    assert [(todo.date.day, todo.due) for todo in ctx.state.items.values()] == [(11, None)]


def test_a_repeat_is_moved_on_and_back(cli, ctx, phone, connect):
    phone.put(vtodo("DTSTART;VALUE=DATE:20270308|DUE;VALUE=DATE:20270309|RRULE:FREQ=WEEKLY;COUNT=2"))
    connect()

    def after(*words):
        cli(*words)
        cli("sources", "refresh")
        return phone.values("DUE")[0][6:], phone.values("RRULE")[0][-1], phone.values("STATUS")[0], open_titles(ctx)

    assert after("items", "done", "taxes") == ("16", "1", "NEEDS-ACTION", ["Taxes"])
    assert after("items", "done", "taxes") == ("16", "1", "COMPLETED", [])
    assert after("undo") == ("16", "1", "NEEDS-ACTION", ["Taxes"])
    assert after("undo") == ("09", "2", "NEEDS-ACTION", ["Taxes"])
    assert len(ctx.state.items) == 1


def test_a_repeat_ticked_on_both_sides_moves_on_once(cli, ctx, phone, connect):
    phone.put(vtodo("DUE;VALUE=DATE:20270309|RRULE:FREQ=WEEKLY"))
    connect()
    phone.put(vtodo("DUE;VALUE=DATE:20270316|RRULE:FREQ=WEEKLY"))
    cli("items", "done", "taxes")
    cli("sources", "refresh")
    assert (phone.values("DUE"), len(ctx.state.items)) == (["20270316"], 2)


def test_thunderbirds_series_gets_a_completed_instance(cli, ctx, phone, connect):
    phone.put(vtodo("DTSTART:20270309T160000Z|RRULE:FREQ=WEEKLY"), product="-//Mozilla.org//EN")
    connect()
    cli("items", "done", "taxes")
    cli("sources", "refresh")
    assert (phone.values("RECURRENCE-ID"), phone.values("STATUS")) == (["20270309T160000Z"], ["COMPLETED"])
    assert [todo.earliest.day for todo in ctx.state.items.values() if not todo.done] == [16]
    cli("undo")
    cli("sources", "refresh")
    assert [todo.earliest.day for todo in ctx.state.items.values()] == [9]


def test_only_a_caldav_list_can_go_both_ways(cli, tmp_path):
    (tmp_path / "todo.txt").write_text("Call Sam")
    cli("import", tmp_path / "todo.txt")
    assert "only reads" in cli("sources", "set", "todo", "--two-way", "yes").err
