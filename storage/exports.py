"""Where an export may go: never onto a calendar that Dayloom reads, or onto its own data."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from core.domain.errors import InvalidInput, SourceError
from core.domain.source import Source
from storage.calendars.folder import calendar_files
from storage.home import Home


def export_path(given: Path, home: Home, sources: Iterable[Source]) -> Path:
    """The file to write: through a link, not over it. Raises `InvalidInput` if it must not be written."""
    path = Path(os.path.realpath(given))
    if path.exists() and not path.is_file():
        raise InvalidInput(f"{given} is not a file. Name one, such as plan.ics.")
    if not path.parent.is_dir():
        raise InvalidInput(f"There is no folder {path.parent}. Create it, or choose another place.")
    journals = (Path(f"{home.database.resolve()}-{ending}") for ending in ("wal", "shm", "journal"))
    if _is_within(path, [home.database, *journals, home.feed, home.calendar, home.backups, home.sync, home.logs]):
        raise InvalidInput(f"Dayloom keeps its own data at {given}. Choose another place.")
    for source in sources:
        if source.is_local and _is_within(path, _places(Path(source.location))):
            raise InvalidInput(f'Dayloom reads the calendar "{source.name}" from {given}. Choose another place.')
    return path


def _places(location: Path) -> list[Path]:
    """A folder's files can be links that lead out of it."""
    with suppress(OSError, SourceError):
        return [location, *calendar_files(location)]
    return [location]


def _is_within(path: Path, places: list[Path]) -> bool:
    return not {_identity(one) for one in (path, *path.parents)}.isdisjoint(map(_identity, places))


def _identity(path: Path) -> object:
    """The same under every name, on a disk that ignores case too."""
    with suppress(OSError):
        if (status := path.stat()).st_ino:  # some network drives have no inodes
            return status.st_dev, status.st_ino
    return os.path.realpath(path)
