"""What every kind of calendar implements, and the registry of kinds."""

import hashlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import NamedTuple

from core.domain.account import Account, Registration
from core.domain.errors import OutletError, SourceError
from core.domain.remote import RemoteCalendar
from core.domain.source import Source, SourceKind, password_name
from core.domain.watch import Watch
from core.ports import Calendar, Secrets, TimeSource
from storage.calendars.web import host_of
from storage.secrets import PASSWORD_VARIABLE

# By name, so that a kind's libraries load only when it is used.
KINDS: dict[SourceKind, str] = {
    "file": "storage.calendars.file:File",
    "folder": "storage.calendars.folder:Folder",
    "feed": "storage.calendars.feed:Feed",
    "caldav": "storage.calendars.caldav:CalDav",
    "google": "storage.calendars.google:Google",
    "microsoft": "storage.calendars.microsoft:Microsoft",
}
MAX_BYTES = 100_000_000  # for one source, unzipped
MAX_FILES = 100_000


class Document(NamedTuple):
    name: str | None  # None: it is the whole source
    data: bytes


class Download(NamedTuple):
    fingerprint: str
    documents: Iterable[Document]  # read one by one, and only if the fingerprint is new
    name: str | None = None
    addresses: tuple[str, ...] | None = None  # the user's e-mail addresses, if the account tells them


class Backend(ABC):
    """Every kind is read. One with accounts also finds their calendars, and opens one for writing."""

    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        self._secrets, self._clock = secrets, clock

    @abstractmethod
    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        """`fingerprint` is that of the last good download. Raises `SourceError`."""

    def discover(self, url: str, username: str, password: str) -> list[RemoteCalendar]:
        raise SourceError("This kind of calendar has no accounts.")

    def open(self, target: RemoteCalendar) -> AbstractContextManager[Calendar]:
        raise OutletError("This kind of calendar can only be read.")

    def sign_in(
        self, wanted: Account, registration: Registration, show: Callable[[str], object], watch: Watch
    ) -> Account:
        raise SourceError("This kind of calendar has no sign-in through a browser.")

    def sign_out(self, username: str) -> None:
        raise SourceError("This kind of calendar has no sign-in through a browser.")

    def password(self, url: str, username: str) -> str:
        if password := self._secrets.get(password_name(url, username)):
            return password
        raise SourceError(
            f"There is no password for {username} at {host_of(url)}."
            f" Unlock the keyring, connect the account again, or set {PASSWORD_VARIABLE}."
        )


class Backends(dict[SourceKind, Backend]):
    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        self._secrets, self._clock = secrets, clock

    def __missing__(self, kind: SourceKind) -> Backend:
        return self.setdefault(kind, pkgutil.resolve_name(KINDS[kind])(self._secrets, self._clock))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise SourceError(f"It is larger than the limit of {MAX_BYTES // 10**6} MB. Export a shorter period.")


def check_count(files: int) -> None:
    if files > MAX_FILES:
        raise SourceError(f"It holds more than the limit of {MAX_FILES:,} files. Choose the calendar alone.")


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
