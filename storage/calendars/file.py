"""Calendars on this computer: a file, an export zip, or a folder such as a vdir."""

import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from core.domain.errors import InvalidInput, SourceError
from core.domain.text import decode
from storage.calendars.backend import Document, Download, check_count, check_size, digest

_SUFFIXES = (".ics", ".ical", ".icalendar", ".vcs")
_MAX_DEPTH = 3  # Apple's archives keep events two folders down


def read_file(path: Path) -> Download:
    with _explained():
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SourceError("It is not an ordinary file. Save the calendar as a file first.")
        check_size(status.st_size)
        data = path.read_bytes()
    return Download(digest(data), documents_in(data))


def documents_in(data: bytes) -> Iterator[Document]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _unzipped(data)
    else:
        yield Document(None, data)


def _unzipped(data: bytes) -> Iterator[Document]:
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.infolist() if _is_calendar(PurePosixPath(one.filename).name)]
            if not members:
                raise SourceError("The zip holds no .ics file. Export the calendar as iCalendar.")
            check_count(len(members))
            check_size(sum(member.file_size for member in members))
            for member in members:
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError  # the other methods inflate without regard to the stated size
                with archive.open(member) as file:
                    yield Document(member.filename, file.read(member.file_size + 1))
    except RuntimeError:
        raise SourceError("The zip is encrypted or unusually packed. Unzip it and import the folder.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OSError):
        raise SourceError("The zip is damaged or cut off. Export or download it again.") from None


def read_folder(folder: Path) -> Download:
    with _explained():
        files = {path: path.stat() for path in sorted(calendar_files(folder))}
    if not files:
        raise SourceError("The folder holds no .ics file. Check that it is the calendar's folder.")
    check_size(sum(status.st_size for status in files.values()))
    states = [(str(path), one.st_size, one.st_mtime_ns, one.st_ctime_ns, one.st_ino) for path, one in files.items()]
    return Download(digest(ascii(states).encode()), _contents(folder, list(files)), _display_name(folder))


def calendar_files(folder: Path) -> Iterator[Path]:
    waiting, seen = [(folder, 0)], 0
    while waiting:
        parent, depth = waiting.pop()
        with os.scandir(parent) as entries:
            for entry in entries:
                check_count(seen := seen + 1)
                if entry.is_file() and _is_calendar(entry.name):
                    yield Path(entry)
                elif depth < _MAX_DEPTH and entry.is_dir() and not entry.name.startswith("."):
                    waiting.append((Path(entry), depth + 1))


def _contents(folder: Path, paths: list[Path]) -> Iterator[Document]:
    for path in paths:
        with _explained(), suppress(FileNotFoundError):  # a synchroniser may be at work
            yield Document(path.relative_to(folder).as_posix(), path.read_bytes())


def _display_name(folder: Path) -> str | None:
    path = folder / "displayname"
    with suppress(OSError, InvalidInput):
        if path.is_file() and path.stat().st_size < 1000:
            return decode(path.read_bytes()).strip()
    return None


def _is_calendar(name: str) -> bool:
    """Hidden files are half-written, or macOS's "._" companions."""
    return name.lower().endswith(_SUFFIXES) and not name.startswith(".")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(f"{error.strerror}. Check the path and your right to read it.") from None
