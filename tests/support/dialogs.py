"""Filling in dialogs as a person would."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QFileDialog, QLineEdit, QPlainTextEdit

from tests.support.window import find

Key = Qt.Key


def fill(parent, name, text, then=Key.Key_Tab):
    """Replaces the field's text, and leaves it with that key."""
    QApplication.processEvents()
    field = find(parent, name, QPlainTextEdit if name == "Notes" else QLineEdit)
    assert field.isEnabled()
    field.setFocus()
    QTest.keyClick(field, Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(field, Key.Key_Backspace)
    if text.isascii():
        QTest.keyClicks(field, text)
    else:
        composed = QInputMethodEvent()
        composed.setCommitString(text)
        QApplication.sendEvent(field, composed)
    if popup := QApplication.activePopupWidget():  # suggestions
        QTest.keyClick(popup, Key.Key_Escape)
    if then:
        QTest.keyClick(field, then)


def choose(parent, name, start_of_option):
    box = find(parent, name, QComboBox)
    number = max(
        box.findText(start_of_option, how) for how in (Qt.MatchFlag.MatchStartsWith, Qt.MatchFlag.MatchExactly)
    )
    assert number >= 0, [box.itemText(n) for n in range(box.count())]
    QTest.keyClick(box, Key.Key_Space)
    for key in (Key.Key_Home, *[Key.Key_Down] * number, Key.Key_Return):
        QTest.keyClick(box.view(), key)
    QApplication.processEvents()


def tick(parent, name):
    box = find(parent, name, QCheckBox)
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))


def press(*keys):
    """Wherever the focus is."""
    for key in keys:
        assert QApplication.focusWidget(), f"Nothing has the focus for {key}"
        QTest.keyClick(QApplication.focusWidget(), key)


def pick_path(parent, path):
    picker = parent.findChild(QFileDialog)
    name = picker.findChild(QLineEdit, "fileNameEdit")
    name.setFocus()
    name.setText(str(path))
    QTest.keyClick(name, Key.Key_Return)


def said(dialog):
    return dialog.activity.banner.text()
