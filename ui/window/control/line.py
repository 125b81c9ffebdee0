"""Follows the typing in the command line, and carries out what is entered."""

import datetime as dt
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from core.assistant.api import LineReading, Outcome, Placement, converse, describe_item, enter, placement, read_line
from core.domain.errors import DayloomError
from core.domain.item import Item
from core.domain.reading import Answer, Reading
from core.domain.state import Edit
from core.domain.text import counted
from core.domain.time import day_of
from ui.window import formats
from ui.window.control.panels import Panels
from ui.window.control.session import WindowSession
from ui.window.control.tiles import Tiles
from ui.window.panel.conversation import ReplyView
from ui.window.reading_card import ReadingCard

PAUSE_MS = 150  # in the typing, before a place is looked for


class _Previewed(NamedTuple):
    reply: ReplyView
    edits: tuple[Edit, ...]
    edits_in_all: int  # of the preview, once these had joined it


class LineControl(QObject):
    def __init__(self, session: WindowSession, panels: Panels, tiles: Tiles) -> None:
        super().__init__(session)
        self._session, self._panels, self._window = session, panels, session.window
        self._tiles = tiles
        self._line, self._grid = self._window.toolbar.line, self._window.calendar.grid
        self.card = ReadingCard(self._window, self._line)
        self._item: Item | None = None
        self._came_from: dt.date | None = None  # the day that was shown before the ghost led elsewhere
        self._previewed: list[_Previewed] = []
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._find_place)
        self._line.changed.connect(self._read)
        self._line.entered.connect(self._enter)
        self._line.escaped.connect(self._leave)
        self._line.stepped_down.connect(self.card.focus_chips)
        self._line.focus_changed.connect(lambda: QTimer.singleShot(0, self, self._follow_focus))
        self._window.calendar.touched.connect(self._hide)
        self._window.resized.connect(self.card.hide)
        session.taken.connect(self._follow_preview)
        panels.conversation.said.connect(self.ask)
        if self._line.text():  # typed while Dayloom was still opening
            self._read()

    def ask(self, text: str) -> None:
        conversation, panel = self._panels.conversation, self._panels.panel
        reply = conversation.ask(text)
        panel.open(conversation)

        def done(result: tuple[Outcome, Answer]) -> None:
            outcome, answer = result
            self._session.take(outcome, f"Saved: {outcome.stored}" if not answer.history else "")
            conversation.answer(reply, answer)
            if answer.edits and outcome.preview and not outcome.stored:
                self._previewed.append(_Previewed(reply, answer.edits, len(outcome.preview.proposal.edits)))
                reply.show_previewed()
            panel.open(conversation)

        work = partial(converse, bench=self._session.bench, text=text)
        self._session.workers.main.submit(work, done, reply.show_error, owner=reply, busy="Thinking…")

    def _follow_preview(self, outcome: Outcome) -> None:
        """A reply speaks as if its change were made, so it must say when that is discarded or undone."""
        edits, waiting = outcome.preview.proposal.edits if outcome.preview else (), []
        for one in (one for one in self._previewed if isValid(one.reply)):
            if len(edits) >= one.edits_in_all or any(edit in edits for edit in one.edits):
                waiting.append(one)
            else:
                one.reply.show_applied() if outcome.applied else one.reply.show_discarded()
        self._previewed = waiting

    def _follow_focus(self) -> None:
        focused = self._window.focusWidget()
        if self._line.hasFocus() and self.card.isHidden():
            self._window.popover.dismiss()
            self._read() if self._line.text() else self.card.show_examples()
        elif not (focused is self._line or (focused and self.card.isAncestorOf(focused))):
            self._hide()

    def _read(self) -> None:
        self._forget_place()
        if not self._line.text().strip():
            self._hide()
            self._go_back()
            return
        pending = self._session.preview.proposal.edits if self._session.preview else ()
        work = partial(read_line, text=self._line.text(), literal=tuple(self._line.literal), pending=pending)
        self._session.workers.reader.submit(work, self._show, self.card.show_error, key="reading")

    def _show(self, found: LineReading) -> None:
        single = found.readings[0] if found.lines == 1 and not found.is_request else None
        self._item = single.item if single else None
        self._line.mark(single.chips if single else (), single.unused if single else ())
        self.card.show_reading(found)
        if self._item:
            self._pause.start()
        else:
            self._show_ghosts(Placement(()))

    def _find_place(self) -> None:
        def show(found: Placement) -> None:
            self.card.show_placement(found, self._grid.axis.zone)
            self._show_ghosts(found)

        if self._item:
            work = partial(placement, bench=self._session.bench, item=self._item)
            self._session.workers.main.submit(work, show, self.card.show_error, key="placement", patient=True)

    def _show_ghosts(self, found: Placement) -> None:
        zone = self._grid.axis.zone
        self._window.calendar.show_ghosts(found.tiles)
        if found.tiles:
            first = next((one for one in found.tiles if day_of(one.span.start, zone) in self._window.days), None)
            if not first:
                first, self._came_from = found.tiles[0], self._came_from or self._window.day
                self._window.go_to(day_of(first.span.start, zone))
            if not first.all_day:
                self._window.calendar.reveal(first.span, clear_of=self.card.height())

    def _forget_place(self) -> None:
        self._pause.stop()
        self._session.workers.main.drop("placement")

    def _hide(self) -> None:
        self._forget_place()
        self._session.workers.reader.drop("reading")
        self.card.hide()
        self._show_ghosts(Placement(()))

    def _go_back(self) -> None:
        day, self._came_from = self._came_from, None
        if day:
            self._window.go_to(day)

    def _leave(self) -> None:
        self._line.setText("")
        self._hide()
        self._window.calendar.setFocus()

    def _enter(self, other_way: bool) -> None:
        text, literal, self._came_from = self._line.text(), tuple(self._line.literal), None
        self._line.setText("")
        self._window.banner.dismiss()

        self._session.workers.main.submit(
            partial(enter, bench=self._session.bench, text=text, literal=literal, other_way=other_way),
            lambda result: self._added(*result) if result else self.ask(text.strip()),
            lambda error: self._give_back(text, error),
            busy="Planning…",
        )

    def _added(self, outcome: Outcome, readings: list[Reading]) -> None:
        items = [item for reading in readings for item in reading.items]
        projects = list(dict.fromkeys(reading.project for reading in readings if reading.item))
        project = projects[0] if len(projects) == 1 else None
        said = counted(len(items), "item") + (f" to {project.name}" if project else "")
        said = formats.localised(describe_item(items[0], project)) if len(items) == 1 else said
        show = [("Show", partial(self._tiles.show_item, items[0]))] if len(items) == 1 else []
        self._session.take(outcome, f"Added {said}", *show)
        if refused := [reading for reading in readings if reading.refused or not items]:
            self._give_back("\n".join(reading.text for reading in refused), None)
            if readings[1:]:
                self._session.warn([f"“{reading.text.strip()}” was not added. {reading.error}" for reading in refused])
            else:
                self._window.banner.show_error(refused[0].error or "")

    def _give_back(self, text: str, error: DayloomError | None) -> None:
        if not self._line.text():
            self._line.setText(text)
        if error:
            self._session.fail(error)
