"""Opening the database safely, and transactions."""

import datetime as dt
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from difflib import get_close_matches
from pathlib import Path

from core.domain.errors import StorageError
from storage.database import backups
from storage.database.library import Database
from storage.database.migrations import migrations
from storage.home import Home

LOCK_WAIT_SECONDS = 10.0


@contextmanager
def locked(home: Home) -> Iterator[None]:
    """Held to open, change or replace the database. SQLite does the locking, since filelock is slow to import."""
    home.create()
    (path := home.root / "database.lock").touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield


def open_database(home: Home, now: dt.datetime) -> Database:
    if not home.database.exists():
        home.database.touch(mode=0o600)
    db = connect(home.database)
    try:
        if not (found := version(db)):
            if home.was_used:
                raise sqlite3.DatabaseError("it has no tables")
            db.execute("PRAGMA auto_vacuum = FULL")  # takes effect only before the first table
        db.enable_wal()
        if migrations.pending(db):
            if found:
                backups.save(db, home, "before-upgrade", now)
            with writing(db):
                migrations.apply(db)
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db


def connect(path: Path | None, how: str = "mode=rw") -> Database:
    """Without a path, in memory."""
    address = f"{path.absolute().as_uri()}?{how}" if path else ":memory:"
    opened = sqlite3.connect(address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    return Database(opened, execute_plugins=False)


def migration_names() -> list[str]:
    with connect(None) as blank:
        return [migration.name for migration in migrations.pending(blank)]


def version(db: Database) -> int:
    """How many migrations it has had. Refuses a newer database; a name that is nearly one of ours is damage."""
    known, applied = migration_names(), [str(migration.name) for migration in migrations.applied(db)]
    if applied == known[: len(applied)]:
        return len(applied)
    if all(get_close_matches(name, set(known) - set(applied), cutoff=0.9) for name in applied if name not in known):
        raise sqlite3.DatabaseError("its list of migrations is damaged")
    raise StorageError("This data was saved by a newer version of Dayloom, and was left as it is. Update Dayloom.")


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """Takes the write lock first: under WAL, a transaction that reads and then writes fails instead of waiting."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    finally:
        db.rollback()
