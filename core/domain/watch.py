"""Progress and cancellation for long work."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from core.domain.errors import Cancelled

T = TypeVar("T")


class Watch:
    """The worker calls `step` and `check`; any thread may call `cancel`."""

    def __init__(
        self, on_step: Callable[[str], None] | None = None, give_way: Callable[[], object] | None = None
    ) -> None:
        """`give_way` is called at every check, and may hold the work up for a moment."""
        self._on_step = on_step
        self._give_way = give_way
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def check(self) -> None:
        if self._give_way:
            self._give_way()
        if self._cancelled.is_set():
            raise Cancelled("Cancelled. Nothing was changed.")

    def paced(self, things: Iterable[T]) -> Iterator[T]:
        """Gives way before each one. It never cancels, so it is safe after something has been stored."""
        for thing in things:
            if self._give_way:
                self._give_way()
            yield thing

    def step(self, message: str) -> None:
        self.check()
        if self._on_step:
            self._on_step(message)
