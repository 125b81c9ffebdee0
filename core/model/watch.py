"""Progress and cancellation for long work."""

import threading
from collections.abc import Callable

from core.model.errors import Cancelled


class Watch:
    """The worker calls `step` and `check`; any thread may call `cancel`."""

    def __init__(self, on_step: Callable[[str], None] | None = None) -> None:
        self._on_step = on_step
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled("Cancelled. Nothing was changed.")

    def step(self, message: str) -> None:
        self.check()
        if self._on_step:
            self._on_step(message)
