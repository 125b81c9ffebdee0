"""Lets a repaint finish before the workers go on.

Each call into Qt hands Python's global lock to a busy worker, which more than doubles the time that a repaint takes.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT_SECONDS = 0.2
_clear = threading.Event()
_clear.set()


@contextmanager
def right_of_way() -> Iterator[None]:
    """For the GUI thread."""
    _clear.clear()
    try:
        yield
    finally:
        _clear.set()


def give_way() -> None:
    """For the workers."""
    if not _clear.is_set():
        _clear.wait(LONGEST_WAIT_SECONDS)
