"""What core needs from outside. `main.py` wires an adapter to each port."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol, TypeVar
from zoneinfo import ZoneInfo

from core.model.item import Item
from core.model.source import Occurrence, Snapshot, Source
from core.model.state import Edit, State
from core.model.watch import Watch

T = TypeVar("T")


class Clock(Protocol):
    def zone(self) -> ZoneInfo:
        """Asked afresh each time, because the system's zone can change."""

    def now(self) -> dt.datetime:
        """In `zone()`."""


class Store(Protocol):
    """Belongs to the thread that first uses it. Other processes may change it at any time."""

    def load(self) -> State:
        """Cheap when nothing has changed."""

    def commit(
        self, edits: Iterable[Edit], label: str | None, *, revision: int | None = None, snapshot: Snapshot | None = None
    ) -> bool:
        """Stores everything or nothing, and tells whether anything changed.

        With a label it is one undo step; without, it is bookkeeping that undo passes over.
        Raises `StaleState` if `revision` is given and no longer current.
        """

    def undo(self) -> str | None:
        """The label of the step taken back, or None if there is none."""

    def redo(self) -> str | None: ...

    def undo_labels(self) -> tuple[str | None, str | None]:
        """What `undo` and `redo` would do next."""

    def snapshot(self, snapshot_id: str, first: dt.date, last: dt.date) -> Snapshot:
        """With only the series that may have an occurrence on those days."""

    def find_series(self, snapshot_id: str, words: str, limit: int) -> Snapshot:
        """With only the latest series whose title contains `words`."""

    def notes(self, topic: str, kind: type[T]) -> dict[str, T]:
        """Bookkeeping by key, such as ETags, caches and the run history. Outside `State`, and never undone."""

    def write_notes(self, topic: str, notes: Mapping[str, object | None]) -> None:
        """In one transaction. Values are dataclasses or plain JSON values; None removes a key."""


class Secrets(Protocol):
    def get(self, name: str) -> str | None: ...

    def put(self, name: str, secret: str) -> None:
        """Raises `StorageError`, with the remedy, where there is no keyring."""

    def remove(self, name: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Fetched:
    snapshot: Snapshot
    fingerprint: str
    name: str | None  # what the calendar calls itself
    events: int
    todos: tuple[Item, ...]  # with ids that are the same on every fetch
    warnings: tuple[str, ...]


class CalendarReader(Protocol):
    def fetch(self, source: Source, zone: ZoneInfo, watch: Watch) -> Fetched | None:
        """None if the source still has its fingerprint. Raises `SourceError` for anything but a good copy."""

    def occurrences(
        self, snapshot: Snapshot, first: dt.date, stop: dt.date, zone: ZoneInfo, addresses: Sequence[str]
    ) -> list[Occurrence]:
        """Those that overlap the days, `stop` exclusive. `addresses` are the user's own."""


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


class LanguageModel(Protocol):
    """Both calls raise `ModelError` for every kind of failure."""

    name: str
    calls: int

    def text(self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str] = ()) -> str: ...

    def structured(self, messages: Sequence[Message], shape: type[T], max_tokens: int) -> T:
        """`shape` is a pydantic model."""
