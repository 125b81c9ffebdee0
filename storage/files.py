"""Writing a file so that a crash leaves the old content or the new, never a part."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

PARTIAL_SUFFIX = ".dayloom.tmp"
NAME_PART = 50  # characters, of up to four bytes each; a file name has room for 255 bytes


def write_atomically(path: Path, data: bytes, last_look: Callable[[Path], None] | None = None) -> None:
    """The file is private to the user. `last_look` gets the finished copy just before it counts, and may raise."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:NAME_PART]}.", suffix=PARTIAL_SUFFIX)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if last_look:
            last_look(Path(partial))
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def write_if_changed(path: Path, data: bytes) -> None:
    with suppress(FileNotFoundError):
        if path.read_bytes() == data:
            return
    write_atomically(path, data)


def remove_partials(folder: Path, prefix: str = "") -> None:
    """Those that a killed process left of files whose names start with `prefix`."""
    for partial in folder.glob(f".{prefix}*{PARTIAL_SUFFIX}"):
        partial.unlink(missing_ok=True)


def sync_folder(folder: Path) -> None:
    """Makes renames and removals survive a power cut, where the system can: Windows and some file systems cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
