"""Writing a file so that a crash leaves the old content or the new, never a part."""

import os
import tempfile
from pathlib import Path

PARTIAL_SUFFIX = ".tmp"


def write_atomically(path: Path, data: bytes) -> None:
    """The file is private to the user."""
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:80]}.", suffix=PARTIAL_SUFFIX)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
