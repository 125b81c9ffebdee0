"""Notices what the command line and other calendar apps change. The system tells it, so waiting costs nothing."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

SETTLE_MS = 300


class HomeWatcher(QObject):
    changed = Signal()

    def __init__(self, home: Path, parent: QObject) -> None:
        super().__init__(parent)
        self._home = home
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self._report)
        self._watcher.fileChanged.connect(lambda: self._settle.start())
        self._watcher.directoryChanged.connect(lambda: self._settle.start())
        self._watch()

    def _watch(self) -> None:
        """Again after each change, because a file that was replaced is no longer watched."""
        wanted = [self._home, *self._home.glob("*.db-wal"), *self._home.glob("calendar")]
        if missing := set(map(str, wanted)) - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(sorted(missing))

    def _report(self) -> None:
        self._watch()
        self.changed.emit()
