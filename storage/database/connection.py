"""Opening the database safely, and transactions."""

import datetime as dt
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from core.domain.errors import StorageError
from storage.database import backups
from storage.database.library import Database
from storage.database.migrations import migrations
from storage.home import Home

LOCK_WAIT_SECONDS = 10.0


def open_database(home: Home, now: dt.datetime) -> Database:
    home.create()
    if not home.database.exists():
        home.database.touch(mode=0o600)
    db = connect(home.database)
    try:
        refuse_newer(db)
        if migrations.pending(db):
            _upgrade(db, home, now)
        db.execute("PRAGMA synchronous = FULL")
    except BaseException:
        db.close()
        raise
    return db


def connect(path: Path | str) -> Database:
    return Database(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None), execute_plugins=False)


def refuse_newer(db: Database) -> None:
    with Database(memory=True, execute_plugins=False) as blank:
        known = {migration.name for migration in migrations.pending(blank)}
    if any(migration.name not in known for migration in migrations.applied(db)):
        raise StorageError("This data was saved by a newer version of Dayloom, and was left as it is. Update Dayloom.")


def _upgrade(db: Database, home: Home, now: dt.datetime) -> None:
    from filelock import FileLock

    # Changing the journal mode does not wait for other processes, as a transaction would.
    with FileLock(home.root / "upgrade.lock", mode=0o600):
        if migrations.applied(db) and migrations.pending(db):
            backups.save(db, home, "before-upgrade", now)
        db.execute("PRAGMA auto_vacuum = FULL")  # takes effect only before the first table
        db.enable_wal()
        with writing(db):
            migrations.apply(db)


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """Takes the write lock first: under WAL, a transaction that reads and then writes fails instead of waiting."""
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.commit()
    finally:
        db.rollback()
