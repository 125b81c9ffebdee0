"""What a preview would change and why, or what the last edit moved."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.assistant.api import Move, Proposal, Summary
from core.domain.block import Block
from core.domain.text import counted
from core.domain.time import Span, day_of
from ui.window import formats
from ui.window.calendar.tiles import KIND_GLYPHS
from ui.window.rows import ListRow, RowList, section
from ui.window.theme import XS, L, M, S
from ui.window.widgets import button, column, hidden, label

ROWS_AT_A_TIME = 20
LISTED_ANYWAY = 3


class ChangesPage(QWidget):
    block_chosen = Signal(object)

    def __init__(self, repair: Callable[[], object], see_left_out: Callable[[], object]) -> None:
        super().__init__()
        self._heading, self._summary = label("", "heading", wrap=True), label("", "muted", wrap=True)
        self._repair = button("Repair with the solver", repair, "primary", glyph="sparkle")
        self._left_out = hidden(button("Left out", see_left_out, "danger", glyph="warning", alert="danger"))
        self.list = RowList("Changes")
        top = column(self._heading, self._summary, self._repair, self._left_out, spacing=XS + 2, margins=(L, M, L, 0))
        self.setLayout(column(top, column(self.list, margins=(S, 0, XS, 0))))

    def show_preview(self, proposal: Proposal, zone: dt.tzinfo) -> None:
        broken = [
            ListRow(glyph="error", tone="danger", note=formats.localised(one)) for one in proposal.plan.violations
        ]
        summary, notes = Summary(proposal), [ListRow(glyph="info", note=note) for note in proposal.notes]
        extras = [
            ListRow(title=extra.title, glyph="sparkle", detail=formats.when(extra.span, zone))
            for extra in proposal.plan.extras
        ]
        self._repair.setVisible(bool(broken))
        if broken:
            self._heading.setText(f"The model broke {counted(len(broken), 'rule')}")
            self._summary.setText("This plan cannot be applied. The solver can repair it, keeping what it can.")
        else:
            self._heading.setText(summary.headline)
            self._summary.setText("Nothing changes until you apply it.")
        self._show(
            summary, zone, [*broken, *self._alerts(summary), *notes, *section("The model also suggests", extras)]
        )

    def show_left_out(self, text: str) -> None:
        self._left_out.setText(text)
        self._left_out.setVisible(bool(text))

    def show_made(self, summary: Summary, zone: dt.tzinfo) -> None:
        self._repair.hide()
        self._heading.setText("What made way")
        self._summary.setText("Undo takes these back together with your change.")
        self._show(summary, zone, self._alerts(summary))

    def _alerts(self, summary: Summary) -> list[ListRow]:
        return [ListRow(glyph="warning", tone="warning", note=formats.localised(one)) for one in summary.alerts()]

    def _show(self, summary: Summary, zone: dt.tzinfo, top: Sequence[ListRow], in_full: bool = False) -> None:
        """What matters is listed, and the rest waits behind one row."""
        waiting = [ListRow(glyph="clock", note=f"{summary.waiting_text}.")] if summary.waiting_text else []
        if len(summary.rest) <= LISTED_ANYWAY:
            self._list(chain(top, self._rows([*summary.leading, *summary.rest], zone), waiting))
            return
        rest = ListRow(
            key="rest",
            glyph="up" if in_full else "down",
            detail="Hide details" if in_full else "Show details",
            detail_tone="accent_text",
            note=f"{summary.rest_text}.",
            on_click=partial(self._show, summary, zone, top, not in_full),
        )
        shown = [*top, *self._rows(summary.leading, zone), rest]
        self._list(chain(self._rows(summary.rest if in_full else (), zone), waiting), shown)

    def _list(self, rows: Iterator[ListRow], shown: Sequence[ListRow] = ()) -> None:
        """A first plan can have hundreds of changes, so rows are made as they are asked for."""
        shown = [*shown, *islice(rows, ROWS_AT_A_TIME)]
        if following := next(rows, None):
            more = partial(self._list, chain([following], rows), shown)
            shown = [*shown, ListRow(detail="Show more", glyph="down", on_click=more)]
        self.list.set_rows(shown)

    def _rows(self, moves: Sequence[Move], zone: dt.tzinfo) -> Iterator[ListRow]:
        moved = [(move.before, move.after, move.why) for move in moves if move.before and move.after]
        gone = [(move.before, move.why) for move in moves if move.before and not move.after]
        new = defaultdict(list)
        for move in moves:
            if move.after and not move.before:
                new[move.after.item].append(move.after)
        yield from [ListRow(title="Moved", heading=True)] if moved else ()
        for before, after, why in moved:
            yield self._row(after, "arrow", "accent_text", _shift(before.span, after.span, zone), why)
        yield from [ListRow(title="Removed", heading=True)] if gone else ()
        for before, why in gone:
            yield self._row(before, "minus", "danger", formats.when(before.span, zone), why)
        yield from [ListRow(title="New", heading=True)] if new else ()
        for first, *rest in new.values():
            detail = formats.when(first.span, zone) + (f" and {len(rest)} more" if rest else "")
            yield self._row(first, KIND_GLYPHS[first.kind], "good" if first.kind == "habit" else "accent_text", detail)

    def _row(self, block: Block, glyph: str, tone: str, detail: str, why: str = "") -> ListRow:
        return ListRow(
            title=block.title,
            key=block.id,
            glyph=glyph,
            tone=tone,
            detail=detail,
            note=formats.localised(why),
            tip=block.title,
            on_click=partial(self.block_chosen.emit, block),
        )


def _shift(before: Span, after: Span, zone: dt.tzinfo) -> str:
    same_day = day_of(before.start, zone) == day_of(after.start, zone)
    old, new = (formats.when(span, zone, same_day and before.minutes != after.minutes) for span in (before, after))
    return f"{old} → {new.partition(', ')[2] if same_day else new}"
