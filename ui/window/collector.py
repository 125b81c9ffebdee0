"""Python's garbage collector, run on the GUI thread at moments of its choosing.

Left to itself, it stops every thread for as long as a full pass takes, in the middle of an import or a plan. It may
also pick a worker's thread to delete widgets on.
"""

import gc
import sys
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

BEAT_MS = 200
QUIET_BEATS = 3
BEATS_BETWEEN_FULL_PASSES = 100


class Collector(QObject):
    def __init__(self, idle: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._idle = idle
        self._modules = 0
        self._quiet = 0
        self._beat = QTimer(self, interval=BEAT_MS)
        self._beat.timeout.connect(self._collect)

    def wake(self) -> None:
        """For whenever work begins."""
        gc.disable()
        self._quiet = 0
        if not self._beat.isActive():
            self._beat.start()

    def stop(self) -> None:
        self._beat.stop()
        gc.unfreeze()
        gc.enable()

    def _collect(self) -> None:
        if len(sys.modules) != self._modules:  # what an import makes is there for good, so no pass need look at it
            self._modules = len(sys.modules)
            gc.freeze()
        gc.collect(0)
        self._quiet = self._quiet + 1 if self._idle() else 0
        if self._quiet >= QUIET_BEATS:
            self._beat.stop()
            if gc.get_count()[1] >= BEATS_BETWEEN_FULL_PASSES:
                gc.collect()
