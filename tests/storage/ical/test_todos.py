import datetime as dt

import pytest

from tests.support.ics import read, vcalendar, vtodo

MARCH_12 = dt.date(2027, 3, 12)


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("", {"title": "Taxes", "kind": "todo", "due": None, "done": None, "priority": None}),
        ("DUE;VALUE=DATE:20270312", {"due": MARCH_12, "due_time": None}),
        ("DUE:20270311T233000Z", {"due": MARCH_12, "due_time": dt.time(0, 30), "zone": "Europe/Berlin"}),
        ("DUE:20270312T170000", {"due_time": dt.time(17), "zone": None}),
        ("DTSTART:20270312T150000Z|DUE:20270312", {"earliest": MARCH_12, "earliest_time": dt.time(16)}),
        ("DTSTART:20270312T150000Z|DUE:20270312T150000Z", {"earliest": None, "earliest_time": None}),
        ("CATEGORIES:Home,Tools\\, small|CATEGORIES:Later", {"tags": ("Home", "Tools, small", "Later")}),
        ("STATUS:IN-PROCESS|PERCENT-COMPLETE:40", {"percent_done": 40, "done": None}),
        ("DTSTART:20270310|DURATION:P2D", {"earliest": dt.date(2027, 3, 10), "due": MARCH_12}),
        ("DTSTART:20270312|DUE:20270312", {"earliest": None, "due": MARCH_12}),
        ("DTSTART:20270320|DUE:20270312", {"earliest": None, "due": MARCH_12}),
        ("DUE:45010101", {"due": None}),
        ("PRIORITY:1", {"priority": "high"}),
        ("PRIORITY:5", {"priority": None}),
        ("PRIORITY:9", {"priority": "low"}),
        ("COMPLETED:20270312T100000Z", {"done": MARCH_12}),
        ("STATUS:COMPLETED|LAST-MODIFIED:20270312T100000Z", {"done": MARCH_12}),
        ("PERCENT-COMPLETE:100|DUE:20270312", {"done": MARCH_12}),
        ("STATUS:NEEDS-ACTION|COMPLETED:20270312T100000Z", {"done": None}),
        ("ESTIMATED-DURATION:PT1H30M", {"min_minutes": 90, "max_minutes": 90}),
        ("DESCRIPTION:One\\nTwo|LOCATION:Home", {"notes": "One\nTwo", "place": "Home"}),
    ],
)
def test_fields(lines, fields):
    [todo] = read(vcalendar(vtodo(lines))).todos
    assert {name: getattr(todo, name) for name in fields} == fields


@pytest.mark.parametrize("lines", ["DUE:soon", "RRULE:FREQ=WEEKLY", "DUE:20270312|RRULE:FREQ=OFTEN"])
def test_what_cannot_be_taken_is_reported_and_the_todo_kept(lines):
    fetched = read(vcalendar(vtodo(lines)))
    assert len(fetched.todos) == 1
    assert "Taxes" in fetched.warnings[0]


def test_versions_and_shared_uids():
    def titles(*todos):
        return [todo.title for todo in read(vcalendar(*todos)).todos]

    assert titles(vtodo("SEQUENCE:2", title="New"), vtodo("SEQUENCE:1")) == ["New"]
    assert titles(vtodo(), vtodo(), vtodo(title="Other")) == ["Taxes", "Other"]
    assert titles(vtodo(), vtodo("SEQUENCE:1|STATUS:CANCELLED")) == []


def instance(day, lines="STATUS:COMPLETED"):
    return vtodo(f"RECURRENCE-ID:202703{day}T160000Z|{lines}")


@pytest.mark.parametrize(
    ("more", "instances", "due"),
    [
        ("", [], 5),
        ("", [instance("05"), instance("12")], 19),
        ("", [instance("12")], 19),
        ("|EXDATE:20270312T160000Z", [instance("05"), instance("19", "STATUS:CANCELLED")], 26),
        ("", [instance("05"), instance("12", "DUE:20270315T160000Z")], 15),
        (";COUNT=2", [instance("05"), instance("12")], None),
        (";UNTIL=20270311T230000Z", [instance("05")], 12),
        ("|STATUS:COMPLETED", [], None),
    ],
)
def test_the_open_repeat_is_the_first_after_the_last_that_is_done(more, instances, due):
    master = vtodo(f"DUE;TZID=Europe/Berlin:20270305T170000|RRULE:FREQ=WEEKLY{more}")
    [todo] = read(vcalendar(*instances, master)).todos
    assert (None if todo.done else todo.due.day) == due
    assert todo.due_time == dt.time(17)


def test_subtasks_and_dependencies_from_either_end():
    todos = read(
        vcalendar(
            vtodo("RELATED-TO;RELTYPE=CHILD:b|RELATED-TO:missing", "A", "a"),
            vtodo("RELATED-TO;RELTYPE=FINISHTOSTART;GAP=PT2H:c", "B", "b"),
            vtodo("RELATED-TO:a", "C", "c"),
            vtodo("RELATED-TO;RELTYPE=DEPENDS-ON:c|RELATED-TO;RELTYPE=SIBLING:a", "D", "d"),
        )
    ).todos
    a, b, c, d = todos
    assert [todo.parent for todo in todos] == [None, a.id, a.id, None]
    assert (c.needs, c.link_of("B"), c.wait_for("B").least, d.link_of("C")) == (("B",), b.id, 120, c.id)


def test_the_notices_in_an_upgraded_icloud_list_are_no_todos():
    translated = vtodo("DESCRIPTION:Mehr dazu: https://support.apple.com/HT210220", "Wo sind sie?", "b")
    fetched = read(vcalendar(vtodo(title="Where are my reminders?"), translated))
    assert (fetched.todos, len(fetched.warnings)) == ((), 1)
