"""The settings: a list of pages, each built when it is first shown."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from core.assistant.api import Context, list_sources
from core.domain.state import State
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.settings.assistants import AssistantsPage
from ui.window.dialogs.settings.calendars import CalendarsPage
from ui.window.dialogs.settings.daily import DailyPage
from ui.window.dialogs.settings.data import DataPage
from ui.window.dialogs.settings.hours import HoursPage
from ui.window.dialogs.settings.memory import MemoryPage
from ui.window.dialogs.settings.model import ModelPage
from ui.window.dialogs.settings.output import OutputPage
from ui.window.dialogs.settings.page import Page
from ui.window.dialogs.settings.places import PlacesPage
from ui.window.dialogs.settings.planning import PlanningPage
from ui.window.dialogs.settings.rules import RulesPage
from ui.window.icons import icon
from ui.window.theme import L, M
from ui.window.widgets import button, column, label, named, restyle, row, scrolling
from ui.window.worker import Worker

PAGES: dict[str, type[Page]] = {
    "hours": HoursPage,
    "planning": PlanningPage,
    "rules": RulesPage,
    "places": PlacesPage,
    "calendars": CalendarsPage,
    "output": OutputPage,
    "daily": DailyPage,
    "model": ModelPage,
    "assistants": AssistantsPage,
    "memory": MemoryPage,
    "data": DataPage,
}


class SettingsDialog(Dialog):
    def __init__(self, worker: Worker, state: State, parent: QWidget | None = None, page: str | None = None) -> None:
        super().__init__(worker, "Settings", QSize(900, 660), parent)
        self._state = state
        self._pages: dict[int, tuple[Page, QWidget]] = {}
        self._page: Page | None = None
        self._warned = False
        self._stack, self._list = QStackedWidget(), _page_list()
        body = row(column(self._list, margins=(M, L, 0, M)), self._stack, spacing=0)
        self._saved = label("Changes are saved as you make them.", "small")
        self.lay_out(body, self._saved, None, button("Done", self._finish, "primary"))
        self.activity.ended.connect(self._reload)
        self._list.currentRowChanged.connect(self._turn_to)
        self._list.setCurrentRow(list(PAGES).index(page or "hours"))
        self._list.setFocus()
        self._reload()

    def done(self, result: int) -> None:
        self._save_page()
        super().done(result)

    def _finish(self) -> None:
        """Says once what would be lost."""
        if self._save_page() or self._warned:
            self.accept()
        self._warned = True

    def _save_page(self) -> bool:
        return self._page is None or self.attempt(self._page.save)

    def _turn_to(self, number: int) -> None:
        self._save_page()
        self._warned = False
        if number not in self._pages:
            page = list(PAGES.values())[number](self)
            page.stored.connect(self.changed)
            page.stored.connect(self._reload)
            self._pages[number] = page, scrolling(column(page))
            self._stack.addWidget(self._pages[number][1])
        self._page, view = self._pages[number]
        self._page.show_state(self._state)
        self._stack.setCurrentWidget(view)
        self._saved.setVisible(not isinstance(self._page, ModelPage | AssistantsPage))

    def _reload(self) -> None:
        self.read(_current_state, self._show, key="settings")

    def _show(self, state: State) -> None:
        if self._page and not self.activity.busy:  # or a change on its way would flicker back
            self._state = state
            self._page.show_state(state)


def _current_state(ctx: Context) -> State:
    """A read that finds nothing new leaves the stored sources as they are, so their times come from elsewhere."""
    return replace(ctx.state, sources={source.id: source for source in list_sources(ctx)})


def _page_list() -> QListWidget:
    pages = named(QListWidget(), "Pages")
    pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    restyle(pages, role="nav")
    for page in PAGES.values():
        item = QListWidgetItem(icon(page.glyph), page.title, pages)
        item.setSizeHint(QSize(0, pages.fontMetrics().height() + L))
    pages.setFixedWidth(max(pages.fontMetrics().horizontalAdvance(page.title) for page in PAGES.values()) + 64)
    return pages
