"""Driving the window as a person would."""

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget


def settle(qtbot, worker):
    """Waits until the worker has answered every job, and those that the answers started."""
    for _ in range(2):
        QCoreApplication.processEvents()
        qtbot.waitUntil(lambda: worker.idle, timeout=90_000)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def find(parent, name, kind=QWidget):
    """The visible widget with this accessible name, or the button with this text."""
    shown = [widget for widget in parent.findChildren(kind) if widget.isVisibleTo(parent)]
    for widget in shown:
        if name in (widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else None):
            return widget
    raise AssertionError(
        f"No {name!r} among {[widget.accessibleName() for widget in shown if widget.accessibleName()]}"
    )


def click(parent, name):
    QTest.mouseClick(find(parent, name, QAbstractButton), Qt.MouseButton.LeftButton)


def texts(parent):
    """All that the visible labels say, one a line."""
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisibleTo(parent))
