"""The task view's place in the window. It is laid out with the first paint, and filled when the data is there."""

from PySide6.QtCore import QSettings, Signal
from PySide6.QtWidgets import QFrame

from ui.window.widgets import column

TASKS_WIDTH = 340


class TaskColumn(QFrame):
    fitted = Signal(bool)  # it may have come or gone; whether the sidebar has had to give way

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings
        self.wanted = settings.value("tasks") != "hidden"
        self.first = settings.value("tasks") == "first"  # before the sidebar, where only one of them fits
        self.body = column(spacing=0)
        self.setLayout(self.body)
        self.setObjectName("tasks")
        self.setMinimumWidth(300)
        self.setMaximumWidth(720)

    @property
    def in_use(self) -> bool:
        focused = self.window().focusWidget()
        return focused is not None and self.isAncestorOf(focused)

    def want(self, wanted: bool, *, first: bool) -> None:
        self.wanted, self.first = wanted, first
        self._settings.setValue("tasks", "hidden" if not wanted else "first" if first else "shown")

    def share(self, room: int, sidebar: int) -> tuple[bool, bool]:
        """Whether the sidebar and this column are shown in the `room` that the calendar can spare.

        `sidebar` is its width, or 0 if it is not wanted. The column stays while the user works in it.
        """
        if self.wanted and room >= sidebar + TASKS_WIDTH:
            return bool(sidebar), True
        if self.wanted and (self.in_use or ((self.first or not sidebar) and room >= self.minimumWidth())):
            return False, True
        return 0 < sidebar <= room, False
