"""A calendar file, plain, gzipped or in an export zip."""

import gzip
import io
import re
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from core.domain.errors import SourceError
from core.domain.source import Source
from core.domain.watch import Watch
from storage.calendars import backend
from storage.calendars.backend import Backend, Document, Download, check_count, check_size, digest

_SUFFIXES = (".ics", ".ical", ".icalendar", ".vcs")
_PACKED = (b"PK\x03\x04", b"PK\x05\x06", b"\x1f\x8b")
_CALENDAR = re.compile(rb"(?im)(?:^|\r)[^\w\r\n]{0,80}BEGIN: ?V(?:CALENDAR|EVENT|TODO)")


class File(Backend):
    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        data = _content(Path(source.location))
        return Download(digest(data), documents_in(data))


def unless_calendar(path: Path) -> bytes | None:
    if path.suffix.lower() in (*_SUFFIXES, ".zip", ".gz"):
        return None
    data = _content(path)
    start = data[:100_000].replace(b"\0", b"")  # without its zeros, UTF-16 shows too
    return None if data.startswith(_PACKED) or _CALENDAR.search(start) else data


def _content(path: Path) -> bytes:
    with explained():
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise SourceError("It is not an ordinary file. Save the calendar as a file first.")
        check_size(status.st_size)
        return path.read_bytes()


def documents_in(data: bytes) -> Iterator[Document]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _unzipped(data)
    else:
        yield Document(None, _gunzipped(data) if data.startswith(b"\x1f\x8b") else data)


def _gunzipped(data: bytes) -> bytes:
    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(backend.MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise SourceError("It is damaged or cut off. Export or download it again.") from None
    check_size(len(data))
    return data


def _unzipped(data: bytes) -> Iterator[Document]:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [one for one in archive.infolist() if is_calendar(PurePosixPath(one.filename).name)]
            if not members:
                raise SourceError(
                    "The zip holds no .ics file. Export the calendar as iCalendar, or unzip a task list first."
                )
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


def is_calendar(name: str) -> bool:
    """Hidden files are half-written, or macOS's "._" companions."""
    return name.lower().endswith(_SUFFIXES) and not name.startswith(".")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SourceError(f"{error.strerror}. Check the path and your right to read it.") from None
