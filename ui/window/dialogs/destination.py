"""Asks where the plan should go: the end of the first run, and an offer after Apply."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from core.assistant.api import Context, change_settings, export, feed_addresses, whereabouts_of_plan
from core.domain.account import PROVIDERS
from core.domain.state import State
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.parts import copier, entry, heading, note
from ui.window.dialogs.settings.output import SUGGESTED_PORT
from ui.window.dialogs.settings.target import TargetDialog
from ui.window.theme import L, M
from ui.window.widgets import Grow, button, column, frame, hidden, holder, row, rule, scrolling, selectable
from ui.window.worker import Worker


class DestinationDialog(Dialog):
    def __init__(self, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Where should the plan go?", QSize(680, 460), parent)
        self._standing, self._address = note(), selectable()
        copy = copier("address", self._address.text)
        self._subscription = hidden(holder(row("Subscribe to", Grow(self._address), copy, margins=(M, 0, M, M))))
        ways = column(
            entry(
                "To Google Calendar or Outlook, and so to my phone",
                "It stays current, and you can move blocks. You first register Dayloom there, once.",
                *(button(f"{name}…", partial(self._connect, kind)) for kind, name in PROVIDERS.items()),
                glyph="cloud",
            ),
            rule(),
            entry(
                "To another calendar account",
                "iCloud, Fastmail, Nextcloud or any other with CalDAV. It too stays current on your phone.",
                button("Connect…", partial(self._connect, "caldav")),
                glyph="cloud",
            ),
            rule(),
            entry(
                "To a calendar app on this computer",
                "Thunderbird or Apple Calendar subscribes to an address. It stays current while Dayloom runs.",
                button("Get the address", lambda: self.activity.run(_serve, self._show_address)),
                glyph="link",
            ),
            self._subscription,
            rule(),
            entry(
                "To a file",
                "Any calendar can import it. It is a copy of the plan as it is now.",
                button("Save a file…", self._export),
                glyph="file",
            ),
            spacing=0,
        )
        title = heading(self.windowTitle(), "Dayloom shows it in any case. It can also stand beside your meetings.")
        body = scrolling(column(title, frame(ways), None, spacing=L, margins=PAGE_MARGINS))
        self._close = self.main_button("Keep it in Dayloom", self.accept)
        self.lay_out(body, Grow(self._standing), self._close)
        self._standing.setText("You can change this later, in the settings.")
        self._close.setFocus()

    def _connect(self, kind: str) -> None:
        self.read(lambda ctx: ctx.state, partial(self._choose_target, kind))

    def _choose_target(self, kind: str, state: State) -> None:
        dialog = TargetDialog(state, self, kind)
        dialog.chosen.connect(self.activity.warn)
        dialog.chosen.connect(lambda: self._stored())
        dialog.open()

    def _show_address(self, address: str) -> None:
        self._address.setText(address)
        self._subscription.show()
        self._stored()

    def _stored(self) -> None:
        self.changed.emit()
        self._close.setText("Done")
        self.read(whereabouts_of_plan, lambda text: self._standing.setText(f"{text}."))

    def _export(self) -> None:
        def save(path: Path) -> None:
            self.activity.run(partial(export, path=path), lambda done: self.activity.report(f"Saved {path}.", done[1]))

        self.pick_path("Save the plan", "Calendar (*.ics)", save, "dayloom.ics")


def _serve(ctx: Context) -> str:
    change_settings(ctx, {"feed_port": ctx.state.settings.feed_port or SUGGESTED_PORT})
    return feed_addresses(ctx)[-1]
