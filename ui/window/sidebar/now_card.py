"""What the user is doing, or will do next, with the buttons that keep the plan true."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton

from core.domain.overview import Overview, Tile
from core.domain.time import day_of, length_text
from core.domain.weblinks import host_of
from ui.window import formats
from ui.window.theme import XS, M, S
from ui.window.widgets import ElidedLabel, button, column, hidden, label, named, pop_up, restyle, row

LATE_MINUTES = (5, 10, 15, 30, 60)


class NowCard(QFrame):
    commanded = Signal(str, object)  # a verb and a tile
    running_late = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.tile: Tile | None = None
        self._when, self._left = label("", "section", tone="accent_text"), ElidedLabel("", "small")
        self._title, self._detail = ElidedLabel("", "heading"), ElidedLabel("", "small")
        self._progress = hidden(named(QProgressBar(), "Time used"))
        verbs = {"start": "Start", "tick": "Done", "extend": "+15", "skip": "Skip"}
        self._buttons = {verb: self._button(verb, text) for verb, text in verbs.items()}
        self._buttons["extend"].setToolTip("Give it 15 more minutes")
        self._buttons["tick"].setToolTip("Tick off this block. A longer ToDo keeps the rest of its time")
        self._late = hidden(button("Running late", self._ask_how_late, "link", compact=True))
        self._late.setObjectName("late")
        self._call: Tile | None = None
        self._join = hidden(
            button("Join", lambda: self.commanded.emit("join", self._call), "primary", glyph="video", compact=True)
        )
        self._called = hidden(ElidedLabel("", "small"))
        top = row(self._when, self._left, None, self._late, spacing=XS + 2)
        actions = row(*self._buttons.values(), spacing=XS, margins=(0, XS, 0, 0))
        parts = (top, self._title, self._detail, self._progress, actions, row(self._join, self._called, None))
        self.setLayout(column(*parts, spacing=XS, margins=(M, S + 2, M, M)))
        self.setAccessibleName("Now")
        restyle(self, role="card")

    def show_overview(self, overview: Overview, now: int) -> None:
        current, zone = overview.current(now), overview.zone
        ahead = [tile for tile in overview.upcoming(now) if day_of(tile.span.start, zone) == overview.today]
        self.tile = tile = current or next(iter(ahead), None)
        self._when.setText("NEXT" if tile and not current else "NOW")
        self._progress.setVisible(current is not None)
        self._show_buttons(tile, running=current is not None, more=bool(ahead))
        self._show_call(overview.call(now) or (tile if tile and tile.link else None))
        if not tile:
            later = (
                f"Tomorrow {formats.clock_at(one.span.start, zone)}: {one.title}" for one in overview.upcoming(now)
            )
            self._title.setText("Nothing more today")
            self._detail.setText(next(later, "Your time is your own."))
            self._left.clear()
            return
        then = next((one.title for one in ahead if one is not tile), None)
        self._title.setText(tile.title)
        self._detail.setText(formats.clock_range(tile.span, zone) + (f" · then {then}" if then else ""))
        self._progress.setValue(min(100, max(0, 100 * (now - tile.span.start) // max(1, tile.span.minutes))))
        left = tile.span.end - now
        if current:
            self._left.setText(f"{length_text(left)} left" if left > 0 else f"{length_text(-left)} over")
        else:
            self._left.setText(f"in {length_text(tile.span.start - now)}")

    def _button(self, verb: str, text: str) -> QPushButton:
        return hidden(button(text, lambda: self.commanded.emit(verb, self.tile), compact=True))

    def _show_buttons(self, tile: Tile | None, *, running: bool, more: bool) -> None:
        block = tile.block if tile else None
        started = block is not None and block.status == "started"
        wanted = {"start": not started, "tick": True, "extend": running, "skip": True}
        for verb, one in self._buttons.items():
            one.setVisible(block is not None and wanted[verb])
        restyle(self._buttons["start"], role="primary")
        restyle(self._buttons["tick"], role="primary" if started else "")
        self._late.setVisible(block is not None or more)

    def _show_call(self, call: Tile | None) -> None:
        self._call = call
        self._join.setVisible(call is not None)
        self._called.setVisible(call is not None)
        if call and call.link:
            self._called.setText(host_of(call.link) if call is self.tile else call.title)

    def _ask_how_late(self) -> None:
        delays = [(QIcon(), f"Running {length_text(n)} late", partial(self.running_late.emit, n)) for n in LATE_MINUTES]
        pop_up(self, self._late.mapToGlobal(self._late.rect().bottomLeft()), delays)
