"""Fills the sidebar: ToDos with their deadline health, habits with their week, calendars with their status."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QIcon

from core.assistant import api
from core.assistant.api import HabitWeek, Lists, Standing, edit_source
from core.domain.item import Item
from core.domain.overview import Overview
from core.domain.source import Source
from core.domain.text import counted
from core.domain.time import day_of, length_text
from ui.window import formats
from ui.window.actions import keys_text
from ui.window.control.editors import Editors
from ui.window.control.session import WindowSession
from ui.window.control.tiles import Tiles
from ui.window.icons import icon
from ui.window.rows import ListRow
from ui.window.widgets import Action, pop_up

TODOS_AT_FIRST = 5
DEFAULT_MINUTES = 30
_WHEN_EMPTY = {
    "ToDos": "Press {keys} and type one, such as “call the bank tomorrow”.",
    "Habits": "Press {keys} and type one, such as “lunch every day”.",
    "Calendars": "Drop an .ics file on the window, or click here to connect a calendar.",
}
_STANDINGS: dict[Standing, tuple[str, str]] = {
    "on_track": ("done", "good"),
    "tight": ("clock", "warning"),
    "at_risk": ("warning", "danger"),
    "overdue": ("error", "danger"),
    "not_planned_yet": ("flag", "muted"),
}


class SidebarLists(QObject):
    def __init__(self, session: WindowSession, editors: Editors, tiles: Tiles) -> None:
        super().__init__(session)
        self._session, self._editors, self._tiles, self._window = session, editors, tiles, session.window
        self._folded = set(str(self._window.settings.value("folded", "")).split())
        self._all_todos = False
        session.loaded.connect(self.fill)
        session.assessed.connect(self.fill)
        view, grid = self._window.sidebar.lists, self._window.calendar.grid
        view.carried.connect(self._carry)
        view.put_down.connect(grid.put_down)
        view.abandoned.connect(grid.drop_draft)
        self._window.sidebar.catch_up.clicked.connect(editors.catch_up)
        self._window.sidebar.lighter.clicked.connect(editors.lighten)
        self._window.sidebar.waiting.clicked.connect(session.offer)

    def fill(self) -> None:
        overview, lists, sidebar = self._session.overview, self._session.lists, self._window.sidebar
        if not (overview and lists):
            return
        sidebar.now.show_overview(overview, self._session.now)
        sidebar.catch_up.setText(f"Catch up on {counted(len(lists.leftovers), 'unfinished ToDo')}")
        sidebar.catch_up.setVisible(bool(lists.leftovers))
        sidebar.lighter.setText(f"Plan lighter: {counted(lists.lighter or 0, 'ToDo')} a day")
        sidebar.lighter.setVisible(bool(lists.lighter))
        forecast = None if self._session.preview else self._session.forecast
        sidebar.waiting.setVisible(bool(forecast and forecast.has_changes(overview.state)))
        habits = [self._habit(week) for week in lists.habits]
        sources = [self._source(source) for source in lists.sources]
        sidebar.lists.set_rows(
            self._section("ToDos", len(lists.todos), self._todos(overview, lists), partial(self._editors.edit, "todo"))
            + self._section("Habits", len(habits), habits, partial(self._editors.edit, "habit"))
            + self._section("Calendars", len(sources), sources, self._editors.add_calendar)
        )

    def _section(self, name: str, count: int, rows: list[ListRow], add: Action) -> list[ListRow]:
        advice = _WHEN_EMPTY[name].format(keys=keys_text("type"))
        folded = name in self._folded
        heading = ListRow(
            title=name,
            key=name,
            heading=True,
            aside=str(count or ""),
            glyph="right" if folded else "",
            tip="Click to fold or unfold. The plus adds one.",
            on_click=partial(self._fold, name),
            on_add=add,
        )
        return [heading] if folded else [heading, *(rows or [ListRow(key=advice, note=advice, on_click=add)])]

    def _todos(self, overview: Overview, lists: Lists) -> list[ListRow]:
        rest = len(lists.todos) - TODOS_AT_FIRST
        shown = lists.todos if self._all_todos or rest < 2 else lists.todos[:TODOS_AT_FIRST]
        rows = [self._todo(todo, overview, lists) for todo in shown]
        if self._all_todos or rest < 2:
            rows += [self._item_row(todo, ticked=True, struck=True, tone="faint") for todo in lists.done_today]
        if rest >= 2:
            words, glyph = ("Show fewer", "up") if self._all_todos else (f"Show {rest} more", "down")
            rows.append(ListRow(key="more", detail=words, glyph=glyph, on_click=self._toggle_all))
        return rows

    def _todo(self, todo: Item, overview: Overview, lists: Lists) -> ListRow:
        forecast, block = self._session.forecast, lists.next_blocks.get(todo.id)
        health = forecast.health.get(todo.id) if forecast else None
        minutes = forecast.minutes_left.get(todo.id) if forecast else None
        left_out = next((one for one in forecast.left_out if one.item.id == todo.id), None) if forecast else None
        due = f"Due {formats.near_day(todo.due, overview.today)}" if todo.due else ""
        glyph, tone, detail = "", "muted", "Not planned yet"
        if todo.someday:
            detail = "Someday"
        elif left_out and left_out.missing_minutes:
            glyph, tone = "warning", "warning"
            detail = f"{due or 'Partly planned'} · {length_text(left_out.missing_minutes)} short"
        elif todo.due:
            glyph, tone = _STANDINGS[health.standing if health else "not_planned_yet"]
            detail = " · ".join(filter(None, [due, health and health.label]))
        elif block:
            day = formats.near_day(day_of(block.span.start, overview.zone), overview.today)
            detail = f"{day[0].upper()}{day[1:]} {formats.clock_at(block.span.start, overview.zone)}"
        elif left_out:
            glyph, tone, detail = "warning", "danger", "Will not fit"
        elif forecast and todo.id in forecast.waiting:
            detail = "Waiting for a later day"
        elif any(tile.item == todo for tile in overview.coming):
            detail = "Earlier today: tick it off if it is done"
        guessed = "" if todo.min_minutes or todo.end else "~"
        notes = [formats.localised(health.text) if health else "", "Its length is assumed." if guessed else ""]
        return self._item_row(
            todo,
            ticked=False,
            tone="danger" if todo.priority == "high" else "faint",
            aside=f"{guessed}{length_text(minutes)}" if minutes else "",
            detail=detail,
            detail_glyph=glyph,
            detail_tone=tone,
            tip="\n".join(
                filter(None, [todo.title, todo.priority and f"{todo.priority.capitalize()} priority", *notes])
            ),
            payload=todo,
        )

    def _habit(self, week: HabitWeek) -> ListRow:
        return self._item_row(
            week.item,
            glyph="repeat",
            tone="good",
            aside=f"{week.done} of {week.wanted}" if week.wanted else "not this week",
            progress=(week.done, min(week.wanted, 7)),
            tip=f"{week.item.title}\nDone {week.done} of {counted(week.wanted, 'time')} this week",
        )

    def _item_row(self, item: Item, **look: Any) -> ListRow:
        return ListRow(
            title=item.title,
            key=item.id,
            on_click=partial(self._tiles.show_item, item),
            on_open=partial(self._editors.edit, item),
            on_tick=partial(self._tick, item) if item.kind == "todo" else None,
            on_delete=partial(self._tiles.delete, item),
            on_menu=partial(self._show_menu, item),
            **look,
        )

    def _source(self, source: Source) -> ListRow:
        read = formats.ago(source.last_success, self._window.clock.now()) if source.last_success else "never"
        detail = f"Read {read}" + ("" if source.blocks_time else " · does not block time")
        return ListRow(
            title=source.name,
            key=source.id,
            ticked=source.blocks_time,
            tone=source.shown_colour,
            detail="Could not be read" if source.last_error else detail,
            detail_glyph="warning" if source.last_error else "",
            detail_tone="danger" if source.last_error else "muted",
            tip=source.last_error or f"{counted(source.events, 'event')}. While it is ticked, they block your time.",
            on_click=partial(self._editors.settings, "calendars"),
            on_tick=partial(self._toggle_blocking, source),
        )

    def _tick(self, todo: Item) -> None:
        if todo.done:
            self._session.act("Reopen", todo.title, lambda _, state: api.reopen_item(state, todo))
            return
        said, overview = f"Finished “{todo.title}”", self._session.overview
        if overview and (left := api.unworked_minutes(overview.state, todo, self._session.now)):
            said = f"Finished all of “{todo.title}”, which had {length_text(left)} left"
        self._session.change(f"Finish {todo.title}", partial(api.finish_item, item=todo), said)

    def _toggle_blocking(self, source: Source) -> None:
        work = partial(edit_source, source_id=source.id, blocks_time=not source.blocks_time)
        self._session.workers.main.submit(work, lambda _: self._session.offer())

    def _show_menu(self, item: Item, point: QPoint) -> None:
        entries: list[tuple[QIcon, str, Action]] = []
        if self._session.lists and item.id in self._session.lists.next_blocks:
            entries.append((icon("calendar"), "Show in the calendar", partial(self._tiles.show_item, item)))
        if item.kind == "todo":
            entries.append((icon("check"), "Not done" if item.done else "Done", partial(self._tick, item)))
        entries.append((icon("edit"), "Edit…", partial(self._editors.edit, item)))
        pop_up(self._window, point, [*entries, (icon("trash"), "Delete", partial(self._tiles.delete, item))])

    def _carry(self, todo: Item, pointer: QPoint) -> None:
        self._window.popover.dismiss()
        minutes = self._session.forecast.sitting_minutes(todo) if self._session.forecast else DEFAULT_MINUTES
        self._window.calendar.grid.carry(todo, minutes, pointer)

    def _fold(self, name: str) -> None:
        self._folded ^= {name}
        self._window.settings.setValue("folded", " ".join(sorted(self._folded)))
        self.fill()

    def _toggle_all(self) -> None:
        self._all_todos = not self._all_todos
        self.fill()
