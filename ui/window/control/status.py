"""Says how things stand, in the status bar and in an empty calendar, and what to do next."""

from PySide6.QtCore import QObject

from core.domain.overview import Overview
from core.domain.settings import MAX_HORIZON_DAYS
from core.domain.time import ONE_DAY
from ui.window import formats
from ui.window.actions import keys_text
from ui.window.control.editors import Editors
from ui.window.control.session import WindowSession
from ui.window.overlays import Floating
from ui.window.theme import XL, S
from ui.window.widgets import button, label, put, row

EMPTY_WIDTH = 420


class StatusControl(QObject):
    def __init__(self, session: WindowSession, editors: Editors) -> None:
        super().__init__(session)
        self._session, self._window = session, session.window
        self._empty = Floating(self._window.calendar, XL)
        advice = (
            "Bring in your meetings, then say what else you want to do. "
            f"Press {keys_text('type')} and type “lunch every day” or “write report 3 h by Friday”."
        )
        add = button("Add a calendar", editors.add_calendar, "primary")
        choices = row(add, button("Try the sample week", editors.load_sample), None, margins=(0, S, 0, 0))
        put(self._empty.body, label("An empty week", "title"), label(advice, "muted", wrap=True), choices)
        session.loaded.connect(self.refresh)
        self._window.calendar.resized.connect(self.refresh)
        self._window.toolbar.line.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not (overview := self._session.overview):
            return
        self._window.status.summary.setText("  ·  ".join(filter(None, [self._calendars(), self._plan(overview)])))
        self._window.status.show_hint(*self._hint(overview))
        area, state = self._window.calendar, overview.state
        if state.items or state.sources or self._session.preview or self._window.toolbar.line.text():
            self._empty.hide()
        else:
            self._empty.fit(EMPTY_WIDTH)
            self._empty.move(area.rect().center() - self._empty.rect().center())

    def _calendars(self) -> str:
        sources = self._session.lists.sources if self._session.lists else ()
        if failed := [source for source in sources if source.last_error]:
            return f"{failed[0].name}: {failed[0].last_error}"
        if not (times := [source.last_success for source in sources if source.last_success]):
            return "No calendar connected"
        name = sources[0].name if len(sources) == 1 else f"{len(sources)} calendars"
        return f"{name} read {formats.ago(min(times), self._window.clock.now())}"

    def _plan(self, overview: Overview) -> str:
        if self._session.preview:
            return "Preview, not saved yet"
        if self._session.saved_at:
            return f"Plan saved {formats.ago(self._session.saved_at, self._window.clock.now())}"
        return f"Planned through {formats.short_day(overview.plan_stop - ONE_DAY)}" if overview.state.blocks else ""

    def _hint(self, overview: Overview) -> tuple[str, str]:
        lists, last = self._session.lists, overview.days[-1].date
        if not lists or not (lists.todos or lists.habits):
            return "", ""
        if not lists.next_blocks and not self._session.preview:
            return "Nothing is planned yet.", "Plan now"
        if last >= overview.plan_stop:
            reachable = (last - overview.today).days < MAX_HORIZON_DAYS
            return f"The plan ends on {formats.short_day(overview.plan_stop - ONE_DAY)}.", "Plan this far" * reachable
        return "", ""
