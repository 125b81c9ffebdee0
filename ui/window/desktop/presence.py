"""Dayloom while nobody looks at it: the tray, the timer, and notifications."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from core.assistant.api import Report, notify
from core.domain.errors import DayloomError
from core.domain.time import length_text
from ui.timer import Job, Timer
from ui.window import formats
from ui.window.control.controller import Controller
from ui.window.desktop.watcher import HomeWatcher
from ui.window.icons import app_icon


class Presence(QObject):
    _due = Signal(object)  # from the scheduler's thread

    def __init__(self, controller: Controller, home: Path, with_tray: bool) -> None:
        super().__init__(controller)
        self._session, self._window = controller.session, controller.window
        self.tray = self._make_tray() if with_tray else None
        self._reminded: set[tuple[str, int]] = set()
        self._keeping_up = False
        self._timer = Timer(self._due.emit)
        self._due.connect(self._keep_up)
        self._watcher = HomeWatcher(home, self)
        self._watcher.changed.connect(self._session.catch_up)
        controller.ready.connect(self._timer.start)
        controller.editors.settings_changed.connect(self._timer.prompt)
        controller.ticked.connect(self._remind)
        self._window.closed.connect(self._explain_tray)

    def stop(self) -> None:
        self._timer.stop()
        if self.tray:
            self.tray.hide()

    def notify(self, title: str, text: str) -> None:
        """Through the system, which keeps the words plain; failing that through the tray or the window."""

        def done(shown: bool) -> None:
            if not shown:
                self._show_here(title, text)

        self._session.workers.reader.submit(lambda ctx: notify(ctx, title, text), done)

    def _show_here(self, title: str, text: str) -> None:
        if self.tray and not self._window.isActiveWindow():
            # Some trays take a message for markup, so the user's words go only into the title, which never is.
            self.tray.showMessage(f"{title} · {text}", "", app_icon())
        else:
            self._window.toast.say(f"{title} · {text}", glyph="bell")
            QApplication.alert(self._window)

    def _make_tray(self) -> QSystemTrayIcon:
        tray, menu, commands = QSystemTrayIcon(app_icon(), self), QMenu(self._window), self._window.commands
        menu.addAction("Open Dayloom", self._window.bring_forward)
        for name in ("type", "plan"):
            entry = menu.addAction(commands[name].text(), self._window.bring_forward)
            entry.triggered.connect(commands[name].trigger)
        menu.addSeparator()
        menu.addAction("Quit", commands["quit"].trigger)
        tray.setContextMenu(menu)
        tray.setToolTip("Dayloom")
        tray.activated.connect(self._open_from_tray)
        tray.messageClicked.connect(self._window.bring_forward)
        tray.show()
        return tray

    def _open_from_tray(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason != QSystemTrayIcon.ActivationReason.Context:
            self._window.bring_forward()

    def _explain_tray(self) -> None:
        if self.tray and not self._window.settings.value("tray-explained"):
            self._window.settings.setValue("tray-explained", "yes")
            self.tray.showMessage("Dayloom is still running", "It keeps your plan current. Quit it from this icon.")

    def _keep_up(self, job: Job) -> None:
        def done(report: Report | None) -> None:
            self._keeping_up = False
            if report:
                self._show_report(report)

        def failed(error: DayloomError) -> None:
            self._keeping_up = False
            self._window.banner.say(str(error), "warning")

        if not self._keeping_up:
            self._keeping_up = True
            self._session.workers.keeper.submit(job, done, failed)

    def _show_report(self, report: Report) -> None:
        if report.daily or report.followed:
            self._session.saved_at = self._window.clock.now()
        self._session.offer() if report.offer else self._session.catch_up()
        self._session.reload()
        self._session.warn(report.warnings)
        in_use = self._session.overview and self._session.overview.state.items
        if report.followed and self._window.isActiveWindow():
            self._session.announce("Your calendar changed", report.followed)
        elif in_use and report.summary and not report.offer and (self._window.isActiveWindow() or not report.notified):
            self._show_here(
                "Today's plan is ready" if report.daily else "Your calendar changed", formats.localised(report.summary)
            )

    def _remind(self) -> None:
        overview, now = self._session.overview, self._session.now
        if not overview or (lead := overview.state.settings.notify_minutes) is None:
            return
        near = [tile for tile in overview.upcoming(now - 1) if tile.block and tile.span.start - now <= lead]
        for tile in near:
            if (tile.key, tile.span.start) not in self._reminded and tile.block and tile.block.status == "planned":
                wait = f"In {length_text(tile.span.start - now)}" if tile.span.start > now else "Now"
                self.notify(tile.title, f"{wait}, {formats.clock_range(tile.span, overview.zone)}")
        self._reminded = {(tile.key, tile.span.start) for tile in near}
