"""Rotating copies of the database, and recovery from a damaged one."""

import datetime as dt
import os
import re
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from core.domain.backup import Backup
from storage.database.library import Database
from storage.home import Home

DAILY_COPIES = 7
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d{8}-\d{6})-([a-z-]+)\.db")


def listing(home: Home) -> list[Backup]:
    """Newest first."""
    names = [(path, _NAME.fullmatch(path.name)) for path in sorted(home.backups.glob("*.db"), reverse=True)]
    return [Backup(path=path, made=dt.datetime.strptime(m[1], _STAMP), occasion=m[2]) for path, m in names if m]


def save(db: Database, home: Home, occasion: str, now: dt.datetime) -> None:
    home.backups.mkdir(mode=0o700, exist_ok=True)
    for leftover in home.backups.glob("*.partial*"):  # of a killed run; no live backup takes an hour
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > 3600:
                leftover.unlink()
    partial = home.backups / f"{os.getpid()}.partial"
    try:
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(partial)) as copy:
            db.conn.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable from anywhere
        partial.replace(home.backups / f"{now:{_STAMP}}-{occasion}.db")
    finally:
        partial.unlink(missing_ok=True)


def save_daily(db: Database, home: Home, now: dt.datetime) -> None:
    daily = [backup for backup in listing(home) if backup.occasion == "daily"]
    if any(backup.made.date() == now.date() for backup in daily):
        return
    if not _sound(db.conn):  # good copies must not rotate out behind damaged ones
        damage = sqlite3.DatabaseError("database disk image is malformed")
        damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise damage
    save(db, home, "daily", now)
    for old in daily[DAILY_COPIES - 1 :]:
        old.path.unlink(missing_ok=True)


def recover(home: Home, now: dt.datetime) -> str:
    """Sets the damaged database aside, puts the newest sound backup in its place, and says so."""
    names = (home.root / f"damaged-{now:{_STAMP}}-{n}.db" for n in range(1, 1000))
    aside = next(path for path in names if not path.exists())
    for suffix in ("-wal", "-shm", ""):
        if (part := Path(f"{home.database}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    message = f"The database was damaged and has been set aside as {aside}."
    for backup in listing(home):
        with closing(sqlite3.connect(backup.path)) as copy:
            usable = _sound(copy)
        if usable:
            partial = Path(shutil.copy(backup.path, home.root / "restore.partial"))
            with closing(sqlite3.connect(partial)) as copy:
                copy.execute("PRAGMA journal_mode = WAL")
            partial.replace(home.database)
            return f"{message} The backup of {backup.made:%Y-%m-%d %H:%M} is now in use. Try again."
    return f"{message} There is no backup, so Dayloom starts empty. Try again."


def _sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",))
    except sqlite3.OperationalError:  # locked or unreadable, which says nothing about damage
        raise
    except sqlite3.DatabaseError:
        return False
