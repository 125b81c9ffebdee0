"""What a preview would change and why, or what the last edit moved."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.assistant.api import Move, Proposal
from core.domain.block import Block
from core.domain.text import counted, listed
from core.domain.time import Span, day_of
from ui.window import formats
from ui.window.calendar.tiles import KIND_GLYPHS
from ui.window.rows import ListRow, RowList, section
from ui.window.theme import XS, L, M, S
from ui.window.widgets import button, column, hidden, label

ROWS_AT_A_TIME = 20


class ChangesPage(QWidget):
    block_chosen = Signal(object)

    def __init__(self, repair: Callable[[], object], see_left_out: Callable[[], object]) -> None:
        super().__init__()
        self._heading, self._summary = label("", "heading"), label("", "muted", wrap=True)
        self._repair = button("Repair with the solver", repair, "primary", glyph="sparkle")
        self._left_out = hidden(button("Left out", see_left_out, "danger", glyph="warning", alert="danger"))
        self.list = RowList("Changes")
        top = column(self._heading, self._summary, self._repair, self._left_out, spacing=XS + 2, margins=(L, M, L, 0))
        self.setLayout(column(top, column(self.list, margins=(S, 0, XS, 0))))

    def show_preview(self, proposal: Proposal, zone: dt.tzinfo) -> None:
        broken = [
            ListRow(glyph="error", tone="danger", note=formats.localised(one)) for one in proposal.plan.violations
        ]
        notes = [ListRow(glyph="warning", tone="warning", note=formats.localised(one)) for one in proposal.clashes()]
        notes += [ListRow(glyph="info", note=note) for note in proposal.notes]
        extras = [
            ListRow(title=extra.title, glyph="sparkle", detail=formats.when(extra.span, zone))
            for extra in proposal.plan.extras
        ]
        self._repair.setVisible(bool(broken))
        if broken:
            self._heading.setText(f"The model broke {counted(len(broken), 'rule')}")
            self._summary.setText("This plan cannot be applied. The solver can repair it, keeping what it can.")
        else:
            self._heading.setText(counted(len(proposal.moves), "change"))
            self._summary.setText(f"{_tally(proposal.moves)}Nothing moves until you apply it.")
        self._list(chain(broken, notes, section("The model also suggests", extras), self._rows(proposal.moves, zone)))

    def show_left_out(self, count: int) -> None:
        self._left_out.setText(f"{count} will not fit")
        self._left_out.setVisible(count > 0)

    def show_made(self, moves: Sequence[Move], zone: dt.tzinfo) -> None:
        self._repair.hide()
        self._heading.setText(f"{counted(len(moves), 'block')} made way")
        self._summary.setText("Undo takes these back together with your change.")
        self._list(self._rows(moves, zone))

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


def _tally(moves: Sequence[Move]) -> str:
    counts = {
        "moved": sum(bool(move.before and move.after) for move in moves),
        "removed": sum(not move.after for move in moves),
        "new": sum(not move.before for move in moves),
    }
    words = listed([f"{count} {name}" for name, count in counts.items() if count])
    return f"{words}. " if words else ""
