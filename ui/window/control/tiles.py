"""What the user does to the tiles in the calendar."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from PySide6.QtCore import QObject, QPoint, Qt

from core.assistant import api
from core.assistant.api import (
    Assumed,
    Build,
    Fix,
    Health,
    Proposal,
    allowed_spans,
    assumed,
    health_fixes,
    own_occurrence,
    why_here,
)
from core.domain.block import Block
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.project import Project
from core.domain.source import Occurrence, Verdict
from core.domain.state import Edit
from core.domain.text import counted
from core.domain.time import Span, day_of, day_span, length_text
from ui.window import formats
from ui.window.calendar.tiles import when_text
from ui.window.control.editors import Editors
from ui.window.control.meetings import Meetings
from ui.window.control.session import WindowSession
from ui.window.details import EVERY_TIME, IDENTIFY, JOIN, WIDTH, Details, NewTile, Verb, verbs_for
from ui.window.icons import icon
from ui.window.widgets import pop_up

_FIXES_SHOWN = 2

EXTENSION_MINUTES = 15
_VERDICTS: dict[str, tuple[Verdict | None, str]] = {
    "skipped": ("skipped", "Not going to {}"),
    "free": ("free", "{} leaves your time free"),
    "away": ("away", "Away for {}"),
    "count": (None, "{} counts again"),
}


class Tiles(QObject):
    def __init__(self, session: WindowSession, editors: Editors) -> None:
        super().__init__(session)
        self._session, self._editors, self._window = session, editors, session.window
        self.meetings = Meetings(session)
        calendar = self._calendar = self._window.calendar
        self._grid = calendar.grid
        calendar.opened.connect(self._open)
        calendar.commanded.connect(self.command)
        calendar.menu_wanted.connect(self._show_menu)
        calendar.moved.connect(self._move)
        calendar.shifted.connect(self._shift)
        calendar.deadline_opened.connect(self._open_deadline)
        self._grid.lifted.connect(self._shade_allowed)
        self._grid.created.connect(self._ask_title)
        self._grid.todo_placed.connect(self._place_todo)
        self._window.sidebar.now.commanded.connect(self.command)

    def show_item(self, item: Item) -> None:
        """Where it is next in the calendar, or in its editor if it is not there."""
        if item.kind == "event":
            zone, overview = self._window.clock.zone(), self._session.overview
            if overview and (event := overview.state.items.get(item.id)):
                self.reveal(event.id, own_occurrence(event, zone).span(zone))
        elif block := self._session.lists.next_blocks.get(item.id) if self._session.lists else None:
            self.reveal(block.id, block.span)
        else:
            self._editors.edit(item)

    def reveal(self, key: str, span: Span, *, opened: bool = True) -> None:
        def show() -> None:
            tiles = self._session.overview.tiles if self._session.overview else ()
            if not (tile := next((one for one in tiles if one.key in (key, f"{key}/left") and one.span == span), None)):
                return
            self._calendar.select(tile)
            if opened:
                self._open(tile)

        self._window.bring_in(day_of(span.start, self._window.clock.zone()))
        self._session.reload(show)

    def command(self, verb: str, tile: Tile) -> None:
        self._window.popover.dismiss()
        verb = "delete" if verb == "skip" and not tile.block else verb
        offered = [one.name for one in self._verbs(tile)]
        if verb in (JOIN.name, IDENTIFY.name):
            (self.meetings.join if verb == JOIN.name else self.meetings.ask_who)(tile)
            return
        if tile.source and tile.event and verb in offered:
            self._overrule(verb, tile.event)
        if not (item := tile.item) or verb not in ("extend", *offered):
            return
        if verb == "edit":
            self._editors.edit(item)
        elif verb == "delete":
            self.delete(item)
        elif tile.block:
            self._command_block(verb, tile, tile.block)

    def delete(self, item: Item) -> None:
        self._session.act("Delete", item.title, lambda _, state: api.delete_item(state, item))

    def _overrule(self, verb: str, event: Occurrence) -> None:
        how, said = _VERDICTS[verb.removesuffix(EVERY_TIME)]
        series = verb.endswith(EVERY_TIME)
        said = said.format(f"“{event.title}”") + (", every time" if series else "")
        self._session.change(f"Overrule {event.title}", lambda _, state: api.overrule(state, event, how, series), said)

    def _command_block(self, verb: str, tile: Tile, block: Block) -> None:
        def on_block(builder: Callable[..., list[Edit]], *more: object) -> Build:
            return lambda ctx, state: builder(
                ctx, state, block if tile.change else state.blocks.get(block.id, block), *more
            )

        verb = {"tick": "reopen" if tile.done else "finish", "pin": "unpin" if tile.pinned else "pin"}.get(verb, verb)
        done, build = {
            "start": ("Started", on_block(api.start_block)),
            "finish": ("Finished", on_block(api.finish_block)),
            "reopen": ("Reopened", lambda _, state: api.reopen_block(state, block)),
            "extend": ("Extended", on_block(api.prolong_block, EXTENSION_MINUTES)),
            "skip": ("Skipped", on_block(api.skip_block)),
            "pin": ("Pinned", on_block(api.pin_block)),
            "unpin": ("Unpinned", lambda _, state: api.unpin_block(state, block)),
        }[verb]
        route = self._session.adjust if tile.change or verb in ("pin", "unpin", "extend") else self._session.change
        part = f"part {tile.part} of " if tile.part else ""
        said, overview = f"{done} {part}“{tile.title}”", self._session.overview
        if verb == "finish" and overview and (left := api.minutes_after(overview.state, block)):
            said = f"Finished a session of “{tile.title}” · {length_text(left)} left"
        route(f"{verb.capitalize()} {tile.title}", build, said)

    def _verbs(self, tile: Tile) -> list[Verb]:
        today = day_span(self._window.clock.now().date(), self._window.clock.zone())
        return verbs_for(tile, self._session.now, today.end, self.meetings.addresses)

    def _show_menu(self, tile: Tile, point: QPoint) -> None:
        details = (icon("info"), "Why here?" if tile.block else "Details", partial(self._open, tile))
        verbs = [(icon(verb.glyph), verb.text, partial(self.command, verb.name, tile)) for verb in self._verbs(tile)]
        pop_up(self._window, point, [details, *verbs])

    def _open(self, tile: Tile) -> None:
        session, item, block = self._session, tile.item, tile.block
        health = session.forecast.health.get(item.id) if session.forecast and item else None
        due = f"Due {formats.short_day(item.due)}. " if item and item.due else ""
        standing = due + formats.localised(health.text) if health else ""
        details = Details(tile, self._grid.axis.zone, self._verbs(tile), standing, self.command)
        explained = item and block and not tile.done and tile.span.end > session.now
        if explained:
            details.show_why(["Looking…"])
        self._window.popover.present(details, self._calendar.area_of(tile), WIDTH)
        details.setFocus()
        if explained and item and block:
            self._explain(details, item, block)
        if health and health.severity and session.forecast:
            self._offer_fixes(details, session.forecast.proposal, health)

    def _offer_fixes(self, details: Details, proposal: Proposal, health: Health) -> None:
        def choose(fix: Fix) -> None:
            self._window.popover.dismiss()
            self._session.adjust(fix.label, lambda *_: fix.edits, f"Done: {fix.label}")

        def show(fixes: list[Fix]) -> None:
            details.show_fixes(fixes, choose)
            self._window.popover.place()

        job = self._session.workers.main.submit(
            lambda ctx: list(islice(health_fixes(ctx, proposal, health), _FIXES_SHOWN)),
            show,
            owner=details,
            key="fixes",
            patient=True,
        )
        details.destroyed.connect(lambda: job.drop())

    def _explain(self, details: Details, item: Item, block: Block) -> None:
        session = self._session

        def show(found: tuple[list[str], Assumed]) -> None:
            details.show_why(found[0])
            details.show_assumed(found[1], self._correct)
            self._window.popover.place()

        session.workers.main.submit(
            lambda ctx: (why_here(session.bench.shown_plan(ctx), block), assumed(ctx, item)),
            show,
            owner=details,
            key="why",
        )

    def _correct(self, item: Item) -> None:
        self._window.popover.dismiss()
        self._session.act("Change", item.title, partial(api.correct_item, item=item))

    def _shade_allowed(self, tile: Tile) -> None:
        if not (item := tile.item) or tile.kind == "event":
            return
        bench = self._session.bench
        block = tile.block or Block(id="", item=item.id, task=item.id, title=item.title, kind="todo", span=tile.span)

        def show(spans: list[Span]) -> None:
            if self._grid.draft and self._grid.draft.key == tile.key:
                self._grid.allowed = spans
                self._grid.update()

        self._session.workers.main.submit(lambda ctx: allowed_spans(bench.shown_plan(ctx), block), show, key="allowed")

    def _move(self, tile: Tile, span: Span) -> None:
        self._session.workers.main.drop("allowed")
        verb, done = ("Move", "Moved") if span.minutes == tile.span.minutes else ("Resize", "Resized")
        said = f"{done} “{tile.title}” to {when_text(replace(tile, span=span), self._grid.axis.zone)}"
        self._session.adjust(f"{verb} {tile.title}", partial(api.move_tile, tile=tile, span=span), said)

    def _open_deadline(self, owner: Item | Project) -> None:
        self._editors.edit_project(owner) if isinstance(owner, Project) else self.show_item(owner)

    def _shift(self, item: Item | Project, days: int) -> None:
        name = item.name if isinstance(item, Project) else item.title
        what = f"“{name}”" if isinstance(item, Item) and item.kind == "event" else f"the deadline of “{name}”"
        said = f"Moved {what} {counted(abs(days), 'day')} {'later' if days > 0 else 'earlier'}"
        self._session.adjust(f"Move {name}", partial(api.shift_days, item=item, days=days), said)

    def _place_todo(self, todo: Item, span: Span) -> None:
        self._session.workers.main.drop("allowed")
        self._grid.allowed = ()
        build = partial(api.pin_todo, todo=todo, span=span)
        self._session.adjust(f"Pin {todo.title}", build, f"Pinned “{todo.title}”")

    def _ask_title(self, span: Span) -> None:
        if not (draft := self._grid.draft):
            return

        def create(title: str, todo: bool) -> None:
            self._window.popover.dismiss()
            self._session.act("Add", title, partial(api.create_at, title=title, span=span, todo=todo))

        def edit(title: str) -> None:
            self._editors.edit(api.item_at(title, span, self._window.clock.zone(), todo=False))

        card = NewTile(when_text(draft, self._grid.axis.zone), create, edit)
        self._window.popover.present(card, self._window.area_of(self._grid, self._grid.boxes_of(draft)[0].toRect()))
        self._window.popover.closed.connect(self._grid.drop_draft, Qt.ConnectionType.SingleShotConnection)
        card.title.setFocus()
