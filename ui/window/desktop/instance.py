"""One window for each home. A second start brings the first one forward."""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QThread, Signal

if TYPE_CHECKING:
    from PySide6.QtNetwork import QLocalServer

CONNECT_ATTEMPTS = 20


class Instance(QObject):
    summoned = Signal()

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._lock = QLockFile(str(home / "window.lock"))
        self._lock.setStaleLockTime(0)  # only the death of its process makes it stale
        self._name = f"dayloom-{zlib.crc32(bytes(home.resolve())):08x}"
        self._server: QLocalServer | None = None

    def claim(self) -> bool:
        """A home that cannot be written has no lock. The window then opens, and says what is wrong."""
        return self._lock.tryLock(0) or self._lock.error() != QLockFile.LockError.LockFailedError

    def listen(self) -> None:
        from PySide6.QtNetwork import QLocalServer

        QLocalServer.removeServer(self._name)  # left by a crash
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)
        self._server.listen(self._name)

    def summon(self) -> bool:
        from PySide6.QtNetwork import QLocalSocket

        for _ in range(CONNECT_ATTEMPTS):  # the first one may still be starting
            socket = QLocalSocket()
            socket.connectToServer(self._name)
            if socket.waitForConnected(200):
                return True
            QThread.msleep(150)
        return False

    def release(self) -> None:
        if self._server:
            self._server.close()
        self._lock.unlock()

    def _answer(self) -> None:
        if self._server:
            self._server.nextPendingConnection().deleteLater()
        self.summoned.emit()
