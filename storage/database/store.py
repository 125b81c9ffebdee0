"""The `Store` port on SQLite: one transaction a change, and failures in words."""

import datetime as dt
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from core.domain.backup import Backup
from core.domain.errors import StaleState, StorageError
from core.domain.source import Snapshot
from core.domain.state import Edit, Record, State
from core.ports import Clock
from storage.database import archive, backups, codec, records
from storage.database import snapshots as copies
from storage.database.connection import open_database, writing
from storage.database.library import Database
from storage.files import write_atomically
from storage.home import Home

T = TypeVar("T")


class SqliteStore:
    """Opens the database on first use, in the thread that uses it."""

    def __init__(self, home: Home, clock: Clock) -> None:
        self._home = home
        self._clock = clock
        self._db: Database | None = None
        self._state: State | None = None

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = self._state = None

    def load(self) -> State:
        with self._reading() as db:
            if self._state is None or self._state.revision != records.revision(db):
                self._state = records.read_state(db)
            return self._state

    def commit(
        self,
        edits: Iterable[Edit],
        label: str | None,
        *,
        revision: int | None = None,
        snapshots: Sequence[Snapshot] = (),
        join: bool = False,
    ) -> bool:
        edits = list(edits)
        with self._changing() as db:
            current = records.revision(db)
            if revision not in (None, current):
                raise StaleState("Something else changed the plan meanwhile, so nothing was stored. Try again.")
            if not (changes := records.changes_of(db, edits)):
                return False
            for copy in snapshots:
                copies.put(db, copy)
            records.write(db, changes)
            if label is not None:
                records.remember(db, label, records.joined(db, label, changes) if join else changes)
            copies.drop_unused(db)
        if self._state and self._state.revision == current:
            self._state = replace(self._state.after(edits), revision=current + 1)
        return True

    def undo(self) -> str | None:
        with self._changing() as db:
            return records.travel(db, undoing=True)

    def redo(self) -> str | None:
        with self._changing() as db:
            return records.travel(db, undoing=False)

    def undo_labels(self) -> tuple[str | None, str | None]:
        with self._reading() as db:
            back, forward = records.next_step(db, undoing=True), records.next_step(db, undoing=False)
            return back[1] if back else None, forward[1] if forward else None

    def snapshot(self, snapshot_id: str, first: dt.date, last: dt.date) -> Snapshot:
        with self._reading() as db:
            return copies.between(db, snapshot_id, first, last)

    def find_series(self, snapshot_id: str, words: str, limit: int) -> Snapshot:
        with self._reading() as db:
            return copies.titled(db, snapshot_id, words, limit)

    def notes(self, topic: str, kind: type[T]) -> dict[str, T]:
        with self._reading() as db:
            rows = dict(db.execute("SELECT key, data FROM notes WHERE topic = ?", [topic]))
        return dict(zip(rows, codec.decode(f"[{','.join(rows.values())}]", list[kind]), strict=True))  # type: ignore[valid-type]

    def write_notes(self, topic: str, notes: Mapping[str, object | None]) -> None:
        if not notes:
            return
        kept = [(topic, key, codec.encode(value)) for key, value in notes.items() if value is not None]
        removed = [(topic, key) for key, value in notes.items() if value is None]
        with self._opened() as db, writing(db):
            db.conn.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", kept)
            db.conn.executemany("DELETE FROM notes WHERE topic = ? AND key = ?", removed)

    def backups(self) -> list[Backup]:
        return backups.listing(self._home)

    def export(self, path: Path) -> None:
        with self._reading() as db:
            text = codec.encode(archive.collect(db))
        try:
            write_atomically(path, text.encode())
        except OSError as error:
            raise StorageError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None

    def read_archive(self, path: Path) -> tuple[list[Record], list[Snapshot]]:
        found = archive.read(path)
        return found.records(), found.snapshots

    @contextmanager
    def _reading(self) -> Iterator[Database]:
        with self._opened() as db, db.atomic():
            yield db

    @contextmanager
    def _changing(self) -> Iterator[Database]:
        with self._opened() as db:
            if records.revision(db):
                backups.save_daily(db, self._home, self._clock.now())
            with writing(db):
                yield db

    @contextmanager
    def _opened(self) -> Iterator[Database]:
        try:
            self._db = self._db or open_database(self._home, self._clock.now())
            yield self._db
        except sqlite3.ProgrammingError:
            raise
        except sqlite3.Error as error:
            raise StorageError(self._explain(error)) from error
        except OSError as error:
            raise StorageError(self._unwritable(error.strerror)) from error

    def _explain(self, error: sqlite3.Error) -> str:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the kind of failure
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            self.close()
            try:
                return backups.recover(self._home, self._clock.now())
            except (OSError, sqlite3.Error) as failure:
                return f"The database {self._home.database} is damaged, and recovery failed: {failure}."
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return f"Another program has locked {self._home.database}. Nothing was changed. Close it and try again."
        return self._unwritable(str(error))

    def _unwritable(self, cause: str | None) -> str:
        return (
            f"Cannot use {self._home.root}: {cause}. Nothing was changed."
            " Check that it is a folder you can write to and that the disk has room."
        )
