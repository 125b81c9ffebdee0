"""Backups, and all of the user's data as JSON."""

from pathlib import Path

from core.assistant.calendars.publish import check_writable, publish
from core.assistant.context import Context
from core.domain.backup import Backup


def backups(ctx: Context) -> list[Backup]:
    return ctx.store.backups()


def export_data(ctx: Context, path: Path) -> None:
    ctx.store.export(path)


def restore(ctx: Context, path: Path) -> list[str]:
    """Replaces everything with a backup or an export, as one undo step. Returns warnings."""
    check_writable(ctx)
    ctx.store.restore(path, f"Restore {path.name}")
    return publish(ctx)
