"""The task view, driven by real events."""

import datetime as dt

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QAbstractItemModelTester, QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from core.domain.item import Item
from core.domain.project import Project
from core.domain.state import Put, Remove
from tests.support.window import LEFT, find, item, stored, texts

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
MONDAY, FRIDAY = dt.date(2027, 3, 8), dt.date(2027, 3, 12)
LAUNCH = Project(name="Launch", area="work")
HIRING = Project(name="Hiring & co", area="work")


def todo(title, minutes=30, **fields):
    return Item(title=title, id=title.replace(" ", "-"), min_minutes=minutes, max_minutes=minutes, **fields)


def keep(ctx, *records):
    ctx.store.commit(map(Put, records), None)


def chosen(me):
    return [one.item.title for one in me.todos.chosen]


def drag(me, title, widget, point, **how):
    rows = me.todos.viewport()
    me.drag(me.todo_box(title).center(), rows.mapFromGlobal(widget.mapToGlobal(point)), widget=rows, **how)


def choose(me, *path):
    for text in path:
        menu = QApplication.activePopupWidget()
        me.choose(next(one.text() for one in menu.actions() if one.text().partition("\t")[0] == text))
        if text != path[-1]:
            me.until(lambda menu=menu: QApplication.activePopupWidget() is not menu)
    me.focus(me.window)


@pytest.fixture
def launch(planned, ctx):
    """The window, on a project of four ToDos."""
    keep(ctx, LAUNCH, HIRING, *(todo(title, project=LAUNCH.id) for title in ("copy", "prices", "video", "press")))
    me = planned()
    me.open_list("Launch")
    return me


def test_each_list_holds_its_todos_and_says_how_they_stand(planned, ctx):
    keep(ctx, todo("invoice", due=MONDAY - dt.timedelta(3)), todo("Greek", someday=True), todo("taxes", done=MONDAY))
    me = planned("call Ana today 20 min", "write report 1 h on Thursday by Friday", "thesis 40 h by tomorrow")
    assert me.outline()[:3] == ["[Overdue]", "invoice", "[To do]"] and me.outline()[-2:] == ["[Done]", "taxes"]
    assert me.todo("thesis").startswith("40 h, Due tomorrow · ") and me.todo("thesis").endswith(" short")
    assert [me.row(name).aside for name in ("Today", "Upcoming", "All ToDos", "Someday")] == ["3", "1", "5", "1"]
    assert "40 h" not in me.todo("[To do]") and me.todo("[To do]").startswith("To do, 2, ")
    me.open_list("Someday")
    assert me.outline() == ["Greek"]
    me.open_list("Done")
    assert me.outline() == ["[Today]", "taxes"]
    me.open_list("Upcoming")
    assert me.outline() == ["[Thu 11 Mar]", "write report"]
    assert (me.todos.rowHeight(0), me.todos.rowHeight(1)) == me.todos.row_heights()
    assert me.todo("write report").startswith(f"1 h, {stored(ctx, 'write report')[0][4:9]} · due Fri")
    me.press("Ctrl+1")
    me.click_todo("write report", "show")
    assert me.window.day.day == 11
    assert "Thu 11 Mar" in texts(me.window.popover).partition("Why here?")[2]


def test_a_project_shows_its_hours_as_todos_are_ticked_reopened_and_deleted(launch, ctx):
    me = launch
    assert "2 h left\nFinishes " in texts(me.window.tasks)
    me.click_todo("copy", "tick")
    assert "30 min done · 1 h 30 min left" in texts(me.window.tasks)
    assert (me.row("Launch").share, me.row("Launch").aside) == (0.25, "1 h 30 min")
    assert not stored(ctx, "copy")
    me.click_todo("video")
    me.press("Space", "Del")
    assert item(ctx, "video").done and not item(ctx, "press") and not stored(ctx, "press")
    assert (me.outline(), chosen(me)) == (["prices", "[Done]"], ["prices"])
    me.press("Ctrl+Z", "End", "Right", "Down", "Space")
    assert me.outline() == ["copy", "prices", "press", "[Done]", "video"]
    assert stored(ctx, "copy") and stored(ctx, "press")


def test_what_is_typed_into_a_list_belongs_to_it_unless_it_says_otherwise(launch, ctx):
    me = launch
    for keys, line in (("N", "webinar 1 h by Friday"), ("Shift+N", "slides 20 min")):
        me.press(keys)
        me.type(line)
        me.press("Return", "Esc")
    assert me.outline()[-2:] == ["webinar", "-slides"]
    assert (item(ctx, "webinar").project, item(ctx, "webinar").due) == (LAUNCH.id, FRIDAY)
    me.press("G")
    choose(me, "Today")
    me.press("N")
    for line in ("call Ana", "call Bo on Friday", "nap for 9000 hours"):
        me.type(line)
        me.press("Return")
    assert (item(ctx, "call Ana").date, item(ctx, "call Bo").date) == (MONDAY, FRIDAY)
    assert QApplication.focusWidget().text() == "nap for 9000 hours"
    assert "was not added" in me.window.banner.text()
    me.press("Ctrl+A", "Del", "Ctrl+Z")
    assert not item(ctx, "call Bo")
    me.press("Esc", "G")
    choose(me, "Launch")
    QApplication.clipboard().setText("venue\n  - ask the hotel")
    me.press("N", "Ctrl+V", "Return")
    assert me.outline()[-2:] == ["venue", "-ask the hotel"]


def test_a_new_project_opens_for_typing_and_a_deleted_one_gives_way_to_today(start, ctx):
    me = start()
    me.click_at(me.window.sidebar.lists.viewport(), me.row_box("Projects").center() + QPoint(115, 4))
    me.dialog()
    me.type("Kitchen")
    me.press("Return")
    me.focus(me.window)
    me.type("tiles")
    me.press("Return")
    assert me.outline() == ["tiles"] and me.row("Kitchen").chosen
    me.click("Edit the project")
    me.click("Delete", me.dialog())
    assert me.row("Today").chosen and item(ctx, "tiles").project is None


def test_fields_are_edited_in_place_and_a_mistake_keeps_the_editor_open(launch, ctx):
    me = launch
    me.click_at(me.todos.viewport(), me.todo_box("copy").center(), double=True)
    me.type("<b>copy</b> by Friday")
    me.press("Return")
    assert item(ctx, "<b>copy</b> by Friday").due is None
    me.click_todo("prices", "length")
    me.type("ages")
    me.press("Return")
    assert find(me.todos, "Length", QLineEdit).property("invalid")
    me.press("Ctrl+A")
    me.type("1.5 h")
    me.press("Return", "F2")
    me.type("never stored")
    me.press("Esc", "F2", "Backspace", "Return", "Esc", "#")
    me.type("#legal waiting")
    me.press("Return")
    assert (item(ctx, "prices").min_minutes, item(ctx, "prices").tags) == (90, ("legal", "waiting"))
    assert me.todos.hasFocus()


def test_many_are_changed_at_once_in_one_undo_step(launch, ctx):
    me, before = launch, ctx.store.load()
    me.click_todo("copy")
    me.click_todo("prices", held=SHIFT)
    me.click_todo("press", held=CTRL)
    assert "3 selected · 1 h 30 min" in texts(me.window.tasks)
    me.click("Deadline", me.window.tasks)
    me.type("Friday")
    me.press("Return")
    assert [one.due for one in ctx.store.load().items.values()] == [FRIDAY, FRIDAY, None, FRIDAY]
    me.press("S")
    assert me.outline() == ["video", "[Someday]", "copy", "prices", "press"]
    assert chosen(me) == ["copy", "prices", "press"]
    me.press("W")
    me.type("15 March")
    me.press("Return")
    assert "The deadline of 3 ToDos was removed" in me.window.banner.text()
    me.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (ctx.store.load().items, ctx.store.load().blocks) == (before.items, before.blocks)
    point = me.todo_box("copy").center()
    QTest.mouseClick(me.todos.viewport(), Qt.MouseButton.RightButton, pos=point)
    QApplication.sendEvent(me.todos.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, point))
    choose(me, "Project", "Hiring && co")
    assert (me.outline(), me.window.toast.text.partition(" · ")[0]) == (["video"], "Moved 3 ToDos to Hiring & co")


def test_keys_rank_nest_and_fold(launch, ctx):
    me = launch
    me.press("End", "Alt+Up", "Alt+Up")
    assert me.outline() == ["copy", "press", "prices", "video"]
    me.press("Down", "Shift+Down", "Alt+Right")
    assert me.outline() == ["copy", "press", "-prices", "-video"]
    me.press("Esc", "Alt+Up", "Space")
    assert me.outline() == ["copy", "press", "-video", "-prices"]
    assert "1 of 2 done" in me.todo("press")
    me.press("Left", "Left")
    assert (me.outline(), chosen(me)) == (["copy", "press"], ["press"])
    me.press("Right", "End", "Alt+Left")
    assert me.outline() == ["copy", "press", "-video", "prices"]
    me.press("Home", "Space", "Shift+Down")
    assert chosen(me) == ["press", "video"]
    assert item(ctx, "prices").project == LAUNCH.id


def test_drags_rank_nest_and_file(launch, ctx):
    me, rows, sidebar = launch, launch.todos.viewport(), launch.window.sidebar.lists.viewport()
    drag(me, "press", rows, me.todo_box("copy").topLeft() + QPoint(90, 3))
    assert me.outline() == ["press", "copy", "prices", "video"]
    drag(me, "video", rows, me.todo_box("copy").center())
    assert me.outline() == ["press", "copy", "-video", "prices"]
    before = ctx.store.load()
    drag(me, "copy", rows, me.todo_box("video").center())
    drag(me, "prices", sidebar, me.row_box("Someday").center(), release=False)
    me.press("Esc")
    QTest.mouseRelease(rows, LEFT)
    me.wait()
    assert ctx.store.load() == before
    me.click_todo("copy", held=CTRL)
    drag(me, "prices", sidebar, me.row_box("Hiring & co").center())
    me.open_list("Hiring & co")
    assert me.outline() == ["copy", "-video", "prices"]
    drag(me, "copy", me.grid, me.point("2027-03-11T15:00"))
    assert stored(ctx, "video") == ["Thu 15:00-15:30"]
    drag(me, "prices", sidebar, me.row_box("Someday").center())
    assert not stored(ctx, "prices")
    drag(me, "prices", me.grid, me.point("2027-03-11T16:00"))
    assert stored(ctx, "prices") == ["Thu 16:00-16:30"] and me.todo("prices").endswith("Thu 16:00")
    me.open_list("All ToDos")
    drag(me, "prices", rows, me.todo_box("[Launch]").center())
    assert item(ctx, "prices").project == LAUNCH.id
    me.press("Ctrl+4")
    month = me.window.calendar.month
    for day in (FRIDAY, dt.date(2027, 3, 5)):
        drag(me, "prices", month, month.cell(day).center().toPoint())
    assert item(ctx, "prices").date == FRIDAY and "5 March is over" in me.window.banner.text()


def test_a_list_is_grouped_sorted_and_filtered_and_remembers_how(start, ctx):
    keep(ctx, todo("b", 60, tags=("legal",)), todo("c", 15, priority="high"), todo("a", 45, notes="ask the notary"))
    me = start()
    me.open_list("All ToDos")
    me.press("V")
    choose(me, "Group by", "Priority")
    me.press("V")
    choose(me, "Sort by", "Length")
    grouped = ["[High priority]", "c", "[Normal priority]", "a", "b"]
    assert me.outline() == grouped
    me.press("/")
    me.type("NOTARY")
    me.press("Down")
    assert (me.outline()[1:], chosen(me)) == (["a"], ["a"])
    me.press("/", "Esc", "V")
    choose(me, "Show only", "#legal")
    assert me.outline()[1:] == ["b"]
    me.window.close()
    assert start().outline() == grouped


@pytest.mark.qt_log_level_fail("WARNING")
def test_selection_scroll_and_an_open_editor_survive_a_refresh(start, ctx):
    keep(ctx, *(todo(f"idea {n}", someday=True, rank=n) for n in range(200)))
    me = start()
    tester = QAbstractItemModelTester(me.todos.tasks, QAbstractItemModelTester.FailureReportingMode.Warning)
    me.open_list("Someday")
    me.click_todo("idea 120")
    me.click_todo("idea 118", held=CTRL)
    me.press("F2")
    me.type("half a tit")
    editor, box = QApplication.focusWidget(), me.todo_box("idea 118")
    edits = [Remove(item(ctx, f"idea {n}")) for n in range(30)]
    ctx.store.commit([*edits, Put(todo("new", someday=True, rank=-1)), Put(todo("idea 118", rank=118))], None)
    me.session.catch_up()
    me.wait()
    assert len(me.outline()) == 171 and tester.model() is me.todos.tasks
    assert chosen(me) == ["idea 118", "idea 120"]
    assert editor.hasFocus() and me.todos.visualRect(me.todos.currentIndex()) == box
    assert box.contains(editor.geometry())
    me.type("le")
    me.press("Return")
    assert not item(ctx, "half a title").someday


def test_in_a_small_window_it_takes_the_place_of_the_sidebar(launch, ctx):
    me, rows = launch, launch.todos.viewport()
    me.window.resize(1024, 640)
    me.wait()
    assert me.window.sidebar.isHidden() and me.grid.width() > 650
    drag(me, "copy", rows, me.todo_box("press").center(), release=False)
    chip = find(me.window.tasks, "Hiring && co")
    target = rows.mapFromGlobal(chip.mapToGlobal(chip.rect().center()))
    QTest.mouseMove(rows, target)
    QTest.mouseRelease(rows, LEFT, pos=target)
    me.wait()
    assert item(ctx, "copy").project == HIRING.id
    me.click("Back to the sidebar")
    assert me.window.sidebar.isVisible() and me.window.tasks.isHidden()
    me.press("Ctrl+L")
    assert me.todos.hasFocus() and me.window.size().toTuple() == (1024, 640)
    me.press("Ctrl+L")
    assert me.window.sidebar.isVisible() and me.grid.hasFocus()
    me.press("Ctrl+/")
    sheet = me.dialog()
    tabs = find(sheet, "Parts of the window")
    me.click_at(tabs, tabs.tabRect(1).center())
    assert "New subtask\nShift+N" in texts(sheet) and sheet.width() <= 1024 and sheet.height() <= 640
