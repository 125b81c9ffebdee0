"""What holds for every dialog and page."""

import datetime as dt

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QWidget

from core.assistant.views.progress import leftovers
from core.domain.block import Block
from core.domain.item import Item
from core.domain.rule import KeepFree
from core.domain.sense import Memory
from core.domain.settings import Settings
from core.domain.source import Source
from core.domain.state import Put
from core.domain.time import Span
from tests.support.dialogs import Key, press
from ui.window.calendar.tiles import KIND_NAMES
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.catch_up import CatchUpDialog
from ui.window.dialogs.destination import DestinationDialog
from ui.window.dialogs.help import HelpDialog
from ui.window.dialogs.item_editor import ItemEditor
from ui.window.dialogs.review import ReviewDialog
from ui.window.dialogs.settings.dialog import PAGES, SettingsDialog
from ui.window.dialogs.welcome import WelcomeDialog

NAME = "<b>x</b> 会議 회의 " + "w" * 200
DIALOGS = {
    **{page: lambda worker, ctx, page=page: SettingsDialog(worker, ctx.store.load(), None, page) for page in PAGES},
    **{kind: lambda worker, ctx, kind=kind: ItemEditor(worker, ctx.store.load(), kind, None) for kind in KIND_NAMES},
    "edit": lambda worker, ctx: ItemEditor(worker, ctx.store.load(), ctx.store.load().items["todo"], None),
    "add": lambda worker, ctx: AddCalendarDialog(worker, None),
    "welcome": lambda worker, ctx: WelcomeDialog(worker, ctx.store.load(), None),
    "catch up": lambda worker, ctx: CatchUpDialog(worker, leftovers(ctx, ctx.store.load()), None),
    "destination": lambda worker, ctx: DestinationDialog(worker),
    "help": lambda worker, ctx: HelpDialog(worker),
    "review": lambda worker, ctx: ReviewDialog(worker, ctx.today, None),
}


@pytest.fixture(params=DIALOGS)
def dialog(request, opened, worker, ctx):
    QLocale.setDefault(QLocale("en_US"))  # the wider clock
    hours = Settings().hours | {NAME: ()}
    records = [
        Item(id="todo", title=NAME, after=("long " * 50,), hours=NAME, due=dt.date(2027, 3, 1)),
        Item(title=NAME, kind="habit"),
        Block(id="b", item="todo", task="todo", title=NAME, kind="todo", span=Span(ctx.minute - 999, ctx.minute - 900)),
        KeepFree(label=NAME, first=ctx.today, spared=("todo",)),
        Memory(subject=NAME, basis="took", day=ctx.today, minutes=5),
        Source(name=NAME, kind="file", location=NAME, last_error=NAME, warnings=(NAME,)),
        Settings(hours=hours, travel_minutes={NAME: {"Home": 5}}, addresses=(NAME,)),
    ]
    ctx.store.commit(map(Put, records), "Arrange")
    return opened(DIALOGS[request.param](worker, ctx))


def test_fit_plain_text_and_keyboard(dialog, wait):
    if isinstance(dialog, SettingsDialog):  # the test's screen is narrower than any real one
        dialog.resize(900, 592)
        wait()
    least = dialog.minimumSizeHint()
    assert dialog.width() <= 1024 and least.height() <= 600
    for area in dialog.findChildren(QScrollArea):
        assert area.widget().width() <= area.viewport().width()
    assert {label.textFormat() for label in dialog.findChildren(QLabel) if label.text()} == {Qt.TextFormat.PlainText}
    reached = []
    while QApplication.focusWidget() not in reached:
        reached.append(QApplication.focusWidget())
        press(Key.Key_Tab)
    assert all(one.accessibleName() or (isinstance(one, QAbstractButton) and one.text()) for one in reached)
    controls = [one for one in dialog.findChildren(QWidget) if one.focusPolicy() & Qt.FocusPolicy.TabFocus]
    for control in (one for one in controls if one.isVisible() and one.isEnabled()):
        group = control.group() if isinstance(control, QAbstractButton) else None
        assert any(one in reached for one in (group.buttons() if group else [control])), control.accessibleName()
