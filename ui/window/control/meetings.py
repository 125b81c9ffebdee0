"""Joining a call, offering times for one, and learning who the user is among a meeting's people."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QCursor, QGuiApplication, QIcon

from core.domain.overview import Tile
from core.domain.state import Edit, Put, State
from ui.window.control.session import WindowSession
from ui.window.links import open_link
from ui.window.widgets import pop_up, unmnemonic

_OTHERS = "addresses-of-others"


class Meetings(QObject):
    def __init__(self, session: WindowSession) -> None:
        super().__init__(session)
        self._session, self._window = session, session.window
        self._asked = str(self._window.settings.value(_OTHERS, "")).split()

    @property
    def addresses(self) -> tuple[str, ...]:
        return self._session.overview.state.settings.addresses if self._session.overview else ()

    def join(self, tile: Tile) -> None:
        if tile.link and not open_link(tile.link):
            QGuiApplication.clipboard().setText(tile.link)
            self._window.banner.say("No browser took the link. It is copied, so you can paste it into one.", "warning")

    def find_time(self) -> None:
        from ui.window.dialogs.free_times import FreeTimesDialog

        dialog = FreeTimesDialog(self._session.workers.main, self._window)
        dialog.accepted.connect(lambda: self._window.toast.say("Copied your free times"))
        dialog.open()

    def ask_who(self, tile: Tile) -> None:
        people = {guest.address: guest for guest in (tile.event.people if tile.event else ()) if guest.address}
        entries = [(QIcon(), unmnemonic(f"I am {guest}"), partial(self._adopt, key)) for key, guest in people.items()]
        pop_up(self._window, QCursor.pos(), entries)

    def ask_about_calendars(self) -> None:
        """About an address that a calendar hints at: once a run until it is answered, and over no other message."""
        if not (overview := self._session.overview) or self._window.banner.text() or not self._window.isVisible():
            return
        for source in overview.state.sources.values():
            if (address := source.perhaps_own(self.addresses)) and address not in self._asked:
                self._asked.append(address)
                no = partial(self._window.settings.setValue, _OTHERS, " ".join(self._asked))
                question = f"Are you {address}? If so, the meetings that you declined in {source.name} free their time."
                self._window.banner.say(question, "info", ("That is me", partial(self._adopt, address)), ("Not me", no))
                return

    def _adopt(self, address: str) -> None:
        def build(_: object, state: State) -> list[Edit]:
            return [Put(replace(state.settings, addresses=tuple(dict.fromkeys([*state.settings.addresses, address]))))]

        self._session.change("Add your address", build, f"{address} is you")
