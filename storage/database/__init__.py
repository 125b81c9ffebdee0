"""The SQLite database: records, undo history, imported calendars, backups and the JSON archive."""

from storage.database.store import SqliteStore

__all__ = ["SqliteStore"]
