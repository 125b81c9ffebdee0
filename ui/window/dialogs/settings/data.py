"""Backups, and all of the user's data as JSON."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.assistant.api import backups, export_data, restore
from core.domain.backup import Backup
from core.domain.state import State
from ui.window import formats
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.parts import Listing, entry, note, section
from ui.window.dialogs.settings.page import Page
from ui.window.widgets import button, named, row

_JSON = "Dayloom data (*.json);;All files (*)"
_OCCASIONS = {"daily": "Daily backup", "before-upgrade": "Made before an upgrade"}


class DataPage(Page):
    title, glyph = "Backups and data", "folder"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._listing = Listing("No backup yet. Dayloom makes one on each day that you use it.", self._row)
        name = f"dayloom-{dialog.today()}.json"
        export = button("Export…", lambda: dialog.pick_path("Export", _JSON, self._export, name), glyph="export")
        import_ = button("Import…", lambda: dialog.pick_path("Import", _JSON, self._confirm), glyph="import")
        remark = note("One JSON file. It holds no passwords, but it does hold your calendars' secret addresses.")
        self.lay_out(
            "Restoring or importing replaces everything, and Undo takes it back.",
            section("All your data", remark, row(export, import_, None)),
            section("Backups", self._listing),
        )

    def show_state(self, state: State) -> None:
        self.read(backups, self._listing.show_rows)

    def _row(self, backup: Backup) -> QWidget:
        when = f"{formats.long_day(backup.made.date())} at {formats.clock(backup.made)}"
        act = button("Restore", partial(self._confirm, backup.path, f"the backup of {when}"))
        return entry(
            when, _OCCASIONS.get(backup.occasion, backup.occasion), named(act, f"Restore {when}"), glyph="undo"
        )

    def _export(self, path: Path) -> None:
        self.activity.run(lambda ctx: export_data(ctx, path), lambda _: self.activity.report(f"Exported to {path}."))

    def _confirm(self, path: Path, what: str = "") -> None:
        what = what or path.name

        def replace_all() -> None:
            self.store(lambda ctx: restore(ctx, path), partial(self.activity.report, f"Restored {what}."), "Restoring…")

        self.activity.ask(f"Replace all your items, plans and settings with {what}?", "Replace", replace_all)
