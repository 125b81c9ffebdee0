import datetime as dt
from dataclasses import fields, replace

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from core.domain.item import Item
from core.domain.state import Put
from tests.support.dialogs import Key, choose, fill, press, said, tick
from tests.support.window import click, find, texts
from ui.window.calendar.tiles import KIND_NAMES
from ui.window.dialogs.item_editor import ItemEditor
from ui.window.dialogs.item_form import foreign_fields, shown_fields
from ui.window.sidebar.month import Month

TODAY, FRIDAY = dt.date(2027, 3, 8), dt.date(2027, 3, 12)
ODD_ITEMS = [
    Item(title="two\nlines <b>x</b>", notes="a\r\nb\u00a0c ", priority="normal", place=" x ", max_minutes=50),
    Item(title="報告書", min_minutes=7, due=FRIDAY, due_time=dt.time(9, 0, 30), after=("a, b", " c"), hours="work"),
    Item(title="Run", kind="habit", weekdays=("FR", "MO"), period="week", due=FRIDAY, earliest=TODAY, focus=False),
    Item(title="Rent", kind="habit", period="month", interval=3, times_per_week=2, start=dt.time(0)),
    Item(title="Flight", kind="event", date=FRIDAY, start=dt.time(23), end=dt.time(6), zone="Asia/Tokyo", busy=False),
    Item(title="Filed", done=TODAY, source="gone"),
]


@pytest.fixture
def edit(opened, worker, ctx):
    def show(item_or_kind):
        if isinstance(item_or_kind, Item):
            ctx.store.commit([Put(item_or_kind)], "Arrange")
        return opened(ItemEditor(worker, ctx.store.load(), item_or_kind, None))

    return show


@pytest.fixture
def saved(ctx, wait):
    """Presses the main button, stores the edits as the window would, and gives the item that comes first in them."""

    def save(editor):
        QTest.keyClick(editor.focusWidget(), Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
        wait()
        assert not isValid(editor), said(editor)
        ((label, edits),) = editor.heard
        ctx.store.commit(edits, label)
        return ctx.store.load().items[edits[0].record.id]

    return save


def test_every_field_of_an_item_has_a_place():
    managed = {"id", "first_minutes", "created", "source", "title", "kind", "done", "done_minute", "links", "rank"}
    managed |= {"recurs", "percent_done"}  # by a task list
    assert {name for kind in KIND_NAMES for name in shown_fields(kind)} == {
        field.name for field in fields(Item)
    } - managed
    assert "due" in foreign_fields("event")


def test_a_title_and_enter_are_enough(edit, wait):
    editor = edit("todo")
    QTest.keyClicks(QApplication.focusWidget(), "Call the bank")
    press(Key.Key_Return)
    wait()
    ((label, (put,)),) = editor.heard
    assert label == "Add Call the bank"
    assert put.record == Item(id=put.record.id, title="Call the bank", created=TODAY)


def test_all_fields_of_a_todo(edit, saved):
    editor = edit("todo")
    click(editor, "More options")
    typed = {"Title": "보고서", "Length": "2h", "Due date": "fri", "Due time": "5pm", "Do it on": "wed", "Notes": "n"}
    typed |= {"Not before": "tomorrow", "Earliest start": "8", "Latest end": "1230", "Shortest block": "30"}
    typed |= {"Place": "Office", "Waits for": "Data", "Before": "Review", "Group": "Q1"}
    for name, text in typed.items():
        fill(editor, name, text)
    fill(editor, "After", "Eat, pray", Key.Key_Return)
    fill(editor, "After", "Lunch")
    chosen = {"Length is meant": "up to", "Kind of deadline": "Soft", "Time of day": "Morning", "Hours": "Personal"}
    for name, option in (chosen | {"Effort": "Focus work"}).items():
        choose(editor, name, option)
    fill(editor, "Greatest length", "3 h")
    click(editor, "Priority: High")
    tick(editor, "One block a day")
    tick(editor, "On the day after what it follows")
    item = saved(editor)
    assert item == Item(
        id=item.id,
        created=TODAY,
        title="보고서",
        min_minutes=120,
        max_minutes=180,
        due=FRIDAY,
        due_time=dt.time(17),
        soft_due=True,
        date=dt.date(2027, 3, 10),
        earliest=dt.date(2027, 3, 9),
        notes="n",
        not_before=dt.time(8),
        not_after=dt.time(12, 30),
        chunk_minutes=30,
        one_block_a_day=True,
        place="Office",
        after=("Eat, pray", "Lunch"),
        needs=("Data",),
        before=("Review",),
        next_day=True,
        group="Q1",
        part_of_day="morning",
        hours="personal",
        focus=True,
        priority="high",
    )


@pytest.mark.parametrize(
    ("pattern", "typed", "clicked", "expected"),
    [
        ("Every day", {}, [], ((), None, None, 1)),
        ("On certain", {}, ["Monday", "Sunday"], (("TU", "WE", "TH", "FR", "SU"), None, None, 1)),
        ("A few", {"Times a week": "2"}, [], ((), 2, None, 1)),
        ("Custom", {"Interval": "2"}, ["Tuesday"], (("TU",), None, "week", 2)),
    ],
)
def test_how_a_habit_repeats(edit, saved, pattern, typed, clicked, expected):
    editor = edit("habit")
    choose(editor, "Repeats", pattern)
    for name, text in ({"Title": "Swim"} | typed).items():
        fill(editor, name, text)
    for day in clicked:
        click(editor, day)
    habit = saved(editor)
    assert (habit.kind, (habit.weekdays, habit.times_per_week, habit.period, habit.interval)) == ("habit", expected)


def test_a_prefilled_event_is_added_as_it_is(opened, worker, ctx, saved):
    drawn = Item(title="New event", kind="event", date=FRIDAY, start=dt.time(10), end=dt.time(11))
    editor = opened(ItemEditor(worker, ctx.store.load(), drawn, None))
    QTest.keyClicks(QApplication.focusWidget(), "Dentist")
    assert saved(editor) == replace(drawn, title="Dentist", created=TODAY, zone="Europe/Berlin")


@pytest.mark.parametrize("locale", ["en_GB", "en_US"])
@pytest.mark.parametrize("item", ODD_ITEMS)
def test_tabbing_through_and_saving_changes_nothing(edit, wait, item, locale):
    QLocale.setDefault(QLocale(locale))
    editor = edit(item)
    click(editor, "More options")
    press(*[Key.Key_Tab] * 50)
    click(editor, "Save")
    wait()
    assert not isValid(editor)
    assert editor.heard == []


@pytest.mark.parametrize("item", ODD_ITEMS)
def test_one_change_leaves_the_rest_as_it_was(edit, saved, item):
    editor = edit(replace(item, created=TODAY))
    click(editor, "More options")
    fill(editor, "Place", "Library")
    assert saved(editor) == replace(item, created=TODAY, place="Library")


def test_a_change_made_elsewhere_meanwhile_stays(edit, saved, ctx):
    item = Item(title="Report", created=TODAY)
    editor = edit(item)
    ctx.store.commit([Put(replace(item, due=FRIDAY))], "Elsewhere")
    click(editor, "Priority: Low")
    assert saved(editor) == replace(item, due=FRIDAY, priority="low")


def test_assumptions_show_and_are_not_stored(edit, wait, saved):
    editor = edit("habit")
    fill(editor, "Title", "Lunch")
    wait()
    assert find(editor, "Length").placeholderText().endswith("min (assumed)")
    assert "12:" in find(editor, "Time of day").currentText()
    fill(editor, "Length", "20")
    habit = saved(editor)
    assert (habit.min_minutes, habit.max_minutes, habit.part_of_day) == (20, 20, None)


@pytest.mark.parametrize(
    ("kind", "typed", "message"),
    [
        ("todo", {"Title": "  "}, "Give it a title"),
        ("todo", {"Length": "soon"}, 'Length: "soon" is not a length'),
        ("todo", {"Length": "0"}, "between 1 minute"),
        ("todo", {"Due date": "tomorrow", "Do it on": "fri"}, "due before it can start"),
        ("todo", {"Due time": "9"}, "needs a due date"),
        ("todo", {"After": "Thing"}, "order is impossible"),
        ("event", {"End time": "9"}, "no start time"),
        ("event", {"Time zone": "Mars/Base"}, "not a known time zone"),
    ],
)
def test_errors_show_in_place_and_keep_the_editor_open(edit, wait, kind, typed, message):
    editor = edit(kind)
    click(editor, "More options")
    for name, text in ({"Title": "Thing"} | typed).items():
        fill(editor, name, text)
    click(editor, "Add")
    wait()
    assert message in said(editor)
    assert editor.isVisible() and editor.heard == []


def test_a_change_of_kind_keeps_what_both_kinds_have(edit, saved):
    editor = edit(Item(title="Stretch", due=FRIDAY, notes="slowly", created=TODAY))
    fill(editor, "Length", "10")
    for kind in ("Event", "ToDo"):
        click(editor, f"Kind: {kind}")
    assert find(editor, "Due date").text() == "Fri 12 Mar 2027"
    click(editor, "Kind: Habit")
    habit = saved(editor)
    assert (habit.kind, habit.min_minutes, habit.notes, habit.due) == ("habit", 10, "slowly", None)


@pytest.mark.parametrize(("before", "after"), [(None, TODAY), (TODAY, None)])
def test_ticking_off_and_reopening(edit, saved, before, after):
    editor = edit(Item(title="Report", done=before))
    tick(editor, "Done")
    assert saved(editor).done == after


def test_a_new_start_moves_the_end_along_until_that_is_typed_too(edit, saved):
    QLocale.setDefault(QLocale("en_US"))
    editor = edit(Item(title="Talk", kind="event", date=FRIDAY, start=dt.time(10), end=dt.time(11, 30)))
    fill(editor, "Start time", "2")
    assert find(editor, "End time").text() == "3:30 pm"
    fill(editor, "End time", "1 am")
    fill(editor, "Start time", "9 pm", then=None)
    assert "+1" in texts(editor)
    event = saved(editor)
    assert (event.start, event.end) == (dt.time(21), dt.time(1))


def test_a_long_length_shows_that_it_may_be_split(edit, wait):
    editor = edit("todo")
    click(editor, "More options")
    fill(editor, "Title", "Write the report")
    fill(editor, "Length", "6 h")
    wait()
    assert find(editor, "Shortest block").placeholderText() == "30 min (assumed)"


def test_delete(edit, wait, ctx):
    editor = edit(Item(title="Report"))
    click(editor, "Delete")
    wait()
    ((label, edits),) = editor.heard
    assert (label, ctx.store.load().after(edits).items) == ("Delete Report", {})


def test_enter_on_cancel_cancels(edit, wait):
    editor = edit("todo")
    fill(editor, "Title", "Report")
    find(editor, "Cancel").setFocus()
    press(Key.Key_Return)
    wait()
    assert not isValid(editor) and editor.heard == []


def test_a_date_from_the_month_and_a_time_from_the_arrow_keys(edit, saved):
    editor = edit(Item(title="Report", due=TODAY, due_time=dt.time(9)))
    QTest.keyClick(find(editor, "Due date"), Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    month = QApplication.activePopupWidget().findChild(Month)
    QTest.mouseClick(month, Qt.MouseButton.LeftButton, pos=month.box_of(FRIDAY).center().toPoint())
    QTest.keyClick(find(editor, "Due time"), Key.Key_Down)
    item = saved(editor)
    assert (item.due, item.due_time) == (FRIDAY, dt.time(8, 45))


def test_the_area_is_shown_as_assumed_until_it_is_chosen(edit, saved, wait):
    editor = edit(Item(title="Clean the oven"))
    wait()
    assert find(editor, "Area").currentText() == "Personal (assumed)"
    choose(editor, "Area", "Work")
    tick(editor, "Someday")
    item = saved(editor)
    assert (item.area, item.someday) == ("work", True)


def test_a_monthly_habit_on_such_weekdays(edit, saved):
    editor = edit("habit")
    fill(editor, "Title", "Choir")
    choose(editor, "Repeats", "Every month")
    choose(editor, "In the month", "On these weekdays")
    fill(editor, "Which days", "1, 3rd and last")
    click(editor, "Wednesday")
    habit = saved(editor)
    assert (habit.period, habit.weekdays, habit.positions, habit.month_days) == ("month", ("WE",), (1, 3, -1), ())


def test_a_wait_and_each_time_stand_beside_their_name(edit, saved):
    editor = edit("habit")
    fill(editor, "Title", "Send the agenda")
    click(editor, "More options")
    fill(editor, "Before", "Board", Key.Key_Return)
    fill(editor, "Wait for Board", "at least 2 days")
    click(editor, "Each time for Board")
    fill(editor, "Before", "Lunch", Key.Key_Return)
    habit = saved(editor)
    assert (habit.before, habit.waits, habit.each) == (("Board", "Lunch"), (("Board", 2880, None, False),), "Board")
