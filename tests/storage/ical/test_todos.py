import datetime as dt

import pytest

from tests.support.ics import read, vcalendar, vtodo

MARCH_12 = dt.date(2027, 3, 12)


@pytest.mark.parametrize(
    ("lines", "fields"),
    [
        ("", {"title": "Taxes", "kind": "todo", "due": None, "done": None, "priority": None}),
        ("DUE;VALUE=DATE:20270312", {"due": MARCH_12, "due_time": None}),
        ("DUE:20270311T233000Z", {"due": MARCH_12, "due_time": dt.time(0, 30)}),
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


@pytest.mark.parametrize("lines", ["DUE:soon", "DUE:20270312|RRULE:FREQ=WEEKLY"])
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
