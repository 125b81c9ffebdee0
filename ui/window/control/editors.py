"""Opens the dialogs, each loaded when it is first needed, and stores what they hand back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from core.assistant import api
from core.assistant.api import Build, ImportResult, decline_lighter, export, import_source, limit_todos, load_demo
from core.domain.item import Item, Kind
from core.domain.project import Project
from core.domain.text import counted
from ui.window import formats
from ui.window.control.session import WindowSession
from ui.window.dialogs.parts import file_picker
from ui.window.dialogs.words import CALENDAR_FILES
from ui.window.widgets import Action


class Editors(QObject):
    settings_changed = Signal()
    welcomed = Signal()

    def __init__(self, session: WindowSession) -> None:
        super().__init__(session)
        self._session, self._window, self._worker = session, session.window, session.workers.main

    def edit(self, item: Item | Kind) -> None:
        from ui.window.dialogs.item_editor import ItemEditor

        self._window.popover.dismiss()
        if overview := self._session.overview:
            current = overview.state.items.get(item.id, item) if isinstance(item, Item) else item
            dialog = ItemEditor(self._worker, overview.state, current, self._window)
            dialog.edited.connect(self._store)
            dialog.open()

    def edit_project(self, project: Project | None = None, on_saved: Action | None = None) -> None:
        """Without `project`, a new one. `on_saved` is called once the lists show the change."""
        from ui.window.dialogs.project import ProjectDialog

        def store(label: str, build: Build) -> None:
            work = partial(self._session.bench.change, label=label, build=build)
            self._session.run(work, f"Saved: {label}", on_done=lambda _: self._session.reload(on_saved))

        if overview := self._session.overview:
            dialog = ProjectDialog(self._worker, overview.state, project, self._window)
            dialog.edited.connect(store)
            dialog.open()

    def settings(self, page: str | None = None) -> None:
        from ui.window.dialogs.settings.dialog import SettingsDialog

        if overview := self._session.overview:
            dialog = SettingsDialog(self._worker, overview.state, self._window, page)
            dialog.changed.connect(self._session.offer)
            dialog.changed.connect(self.settings_changed)
            dialog.open()

    def add_calendar(self) -> None:
        from ui.window.dialogs.add_calendar import AddCalendarDialog

        dialog = AddCalendarDialog(self._worker, self._window)
        dialog.changed.connect(self._session.offer)
        dialog.open()

    def welcome(self) -> None:
        from ui.window.dialogs.welcome import WelcomeDialog

        if overview := self._session.overview:
            dialog = WelcomeDialog(self._worker, overview.state, self._window)
            dialog.changed.connect(self._session.catch_up)
            dialog.accepted.connect(lambda: self.destination(self.welcomed.emit))
            dialog.rejected.connect(self.welcomed)
            dialog.open()

    def destination(self, then: Callable[[], object] = lambda: None) -> None:
        from ui.window.dialogs.destination import DestinationDialog

        dialog = DestinationDialog(self._worker, self._window)
        dialog.changed.connect(self._session.catch_up)
        dialog.changed.connect(self.settings_changed)
        dialog.finished.connect(lambda: then())
        dialog.open()

    def help(self) -> None:
        from ui.window.dialogs.help import HelpDialog

        def offer(words: str) -> None:
            self._window.commands["type"].trigger()
            self._window.toolbar.line.setText(words)

        dialog = HelpDialog(self._session.workers.reader, self._window)
        dialog.tried.connect(offer)
        dialog.keys_wanted.connect(self._window.commands["shortcuts"].trigger)
        dialog.open()

    def about(self) -> None:
        from ui.window.dialogs.help import AboutDialog

        AboutDialog(self._session.workers.reader, Path(self._window.settings.fileName()).parent, self._window).open()

    def catch_up(self) -> None:
        from ui.window.dialogs.catch_up import CatchUpDialog

        if self._session.lists and self._session.lists.leftovers:
            dialog = CatchUpDialog(
                self._worker, list(self._session.lists.leftovers), self._window, self._session.lists.lighter
            )
            dialog.lighter_wanted.connect(self.lighten)
            dialog.edited.connect(self._store)
            dialog.open()

    def lighten(self) -> None:
        if a_day := self._session.lists and self._session.lists.lighter:
            said = f"From now on, at most {counted(a_day, 'ToDo')} a day"
            self._session.change("Plan lighter", partial(limit_todos, a_day=a_day), said)

    def decline_lighter(self) -> None:
        self._session.change("Decline a lighter plan", decline_lighter, "No lighter plan is offered for four weeks")

    def catch_up_once_a_day(self) -> None:
        lists, settings, today = self._session.lists, self._window.settings, self._window.clock.now().date()
        free = self._window.isActiveWindow() and not QApplication.activeModalWidget()
        if free and lists and lists.leftovers and settings.value("caught-up") != today.isoformat():
            settings.setValue("caught-up", today.isoformat())
            self.catch_up()

    def review(self) -> None:
        from ui.window.dialogs.review import ReviewDialog

        ReviewDialog(self._session.workers.reader, formats.week_start(self._window.day), self._window).open()

    def trip(self, shortlist: Path | None = None) -> None:
        from ui.window.trip.dialog import TripDialog

        dialog = TripDialog(self._worker, self._window)
        dialog.changed.connect(self._session.catch_up)
        dialog.open()
        if shortlist:
            dialog.open_shortlist(shortlist)

    def load_sample(self) -> None:
        def done(warnings: list[str]) -> None:
            self._session.warn(warnings)
            self._session.catch_up()

        self._worker.submit(load_demo, done, self._session.fail, busy="Loading the sample week…")

    def choose_import(self) -> None:
        picker = file_picker(self._window, "Import a calendar or a task list", CALENDAR_FILES, many=True)
        picker.filesSelected.connect(self.import_all)

    def import_all(self, locations: Sequence[str]) -> None:
        self._window.banner.dismiss()
        for location in locations:
            work = partial(_import_unless_shortlist, location=location)
            self._worker.submit(work, self._imported, self._session.fail, busy="Importing…")

    def choose_export(self) -> None:
        picker = file_picker(self._window, "Export the plan", "Calendar (*.ics)", "dayloom.ics")
        picker.fileSelected.connect(lambda name: self._export(Path(name)))

    def _store(self, label: str, build: Build) -> None:
        self._session.change(label, build, f"Saved: {label}")

    def _imported(self, result: ImportResult | Path) -> None:
        if isinstance(result, Path):
            self.trip(result)
            return
        source, name = result.source, result.source.name
        if result.changed:
            self._session.announce(f"Imported {source.contents} from {name}", None)
        else:
            self._window.toast.say(f"{name} is already up to date")
        self._session.warn(source.warnings)
        self._session.offer()

    def _export(self, path: Path) -> None:
        def done(exported: tuple[int, list[str]]) -> None:
            count, warnings = exported
            entries = "1 entry" if count == 1 else f"{count} entries"
            pending = ", without the preview" if self._session.preview else ""
            self._window.toast.say(f"Exported {entries} to {path.name}{pending}")
            self._session.warn(warnings)

        self._worker.submit(lambda ctx: export(ctx, path), done, self._session.fail, busy="Exporting…")


def _import_unless_shortlist(ctx: api.Context, location: str) -> ImportResult | Path:
    is_table = location.lower().endswith(".csv")
    return Path(location) if is_table and api.is_shortlist(ctx, location) else import_source(ctx, location)
