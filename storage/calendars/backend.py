"""What every kind of source hands to the reader."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from core.domain.errors import SourceError

MAX_BYTES = 100_000_000  # for one source, unzipped
MAX_FILES = 100_000


class Document(NamedTuple):
    name: str | None  # None: it is the whole source
    data: bytes


class Download(NamedTuple):
    fingerprint: str
    documents: Iterable[Document]  # read one by one, and only if the fingerprint is new
    name: str | None = None


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SourceError(f"It is larger than the limit of {MAX_BYTES // 10**6} MB. Export a shorter period.")


def check_count(files: int) -> None:
    if files > MAX_FILES:
        raise SourceError(f"It holds more than the limit of {MAX_FILES:,} files. Choose the calendar alone.")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
