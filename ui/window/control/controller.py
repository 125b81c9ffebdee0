"""Puts the controls together and gives each of the window's commands its meaning."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from core.assistant.api import Context, Outcome, RefreshResult, delay, refresh_sources, whereabouts_of_plan
from core.domain.time import length_text
from ui.window.actions import fill_menu
from ui.window.appearance import APPEARANCES, apply_theme
from ui.window.control.editors import Editors
from ui.window.control.line import LineControl
from ui.window.control.lists import SidebarLists
from ui.window.control.panels import Panels
from ui.window.control.session import WindowSession
from ui.window.control.status import StatusControl
from ui.window.control.tiles import Tiles
from ui.window.icons import set_glyph
from ui.window.main_window import MainWindow
from ui.window.shortcuts import ShortcutSheet
from ui.window.tasks.control import TaskControl
from ui.window.worker import Workers


class Controller(QObject):
    ready = Signal()  # the first overview is shown, and a new user has been welcomed
    ticked = Signal()  # a minute has passed

    def __init__(self, window: MainWindow, workers: Workers) -> None:
        super().__init__(window)
        self.window = window
        self.session = session = WindowSession(window, workers)
        self.editors = editors = Editors(session)
        self.tiles = tiles = Tiles(session, editors)
        self.panels = Panels(session, editors, tiles)
        self.line = LineControl(session, self.panels, tiles)
        self.tasks = TaskControl(session, editors, tiles)
        self._lists, self._status = SidebarLists(session, editors, tiles, self.tasks), StatusControl(session, editors)
        self._minute = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._minute.timeout.connect(self.tick)
        self._wire_commands()
        window.toolbar.menu_button.clicked.connect(lambda: window.toolbar.show_menu(self._menu))
        window.dropped.connect(editors.import_all)
        window.activated.connect(self._wake)
        window.status.offer.clicked.connect(lambda: self._plan(through=window.days[-1]))
        window.sidebar.now.running_late.connect(self._run_late)
        editors.welcomed.connect(self.ready)
        session.reload(self._begin)

    def tick(self) -> None:
        """Follows the clock. Only a new day or a new zone needs the database."""
        now, overview = self.window.clock.now(), self.session.overview
        self._minute.start(60_050 - now.second * 1000 - now.microsecond // 1000)
        self.window.follow_clock()
        if overview and (overview.today, overview.zone) != (now.date(), self.window.clock.zone()):
            if overview.today in self.window.days:
                self.window.go_to(now.date())
            self.session.reload(self.editors.catch_up_once_a_day)
            self.session.assess()
        elif self.window.isVisible():
            self._lists.fill()
            self.tasks.repaint()
            self._status.refresh()
        self.ticked.emit()

    def _begin(self) -> None:
        self.tick()
        self.session.catch_up()
        self.session.assess()
        state = self.session.overview.state if self.session.overview else None
        if state and not (state.settings.welcomed or state.items or state.sources) and self.window.isVisible():
            self.editors.welcome()
        else:
            self.editors.catch_up_once_a_day()
            self.ready.emit()

    def _wake(self) -> None:
        if self.session.overview:
            self.tick()
            self.session.catch_up()
            self.session.assess()
            self.editors.catch_up_once_a_day()

    def _wire_commands(self) -> None:
        session, editors, panels = self.session, self.editors, self.panels
        handlers: dict[str, Callable[[], object]] = {
            "plan": self._plan,
            "afresh": partial(self._plan, fresh=True),
            "apply": self._apply,
            "discard": lambda: session.run(session.bench.discard),
            "undo": partial(self._travel, session.bench.undo, "Undid", "redo"),
            "redo": partial(self._travel, session.bench.redo, "Redid", "undo"),
            "search": panels.open_search,
            "conversation": lambda: panels.panel.open(panels.conversation),
            "new_todo": partial(editors.edit, "todo"),
            "new_habit": partial(editors.edit, "habit"),
            "new_event": partial(editors.edit, "event"),
            "new_project": self.tasks.new_project,
            "review": editors.review,
            "free": self.tiles.meetings.find_time,
            "trip": editors.trip,
            "add_calendar": editors.add_calendar,
            "import": editors.choose_import,
            "export": editors.choose_export,
            "refresh": self._refresh,
            "settings": editors.settings,
            "help": editors.help,
            "about": editors.about,
            "shortcuts": lambda: ShortcutSheet(self.window).open(),
        }
        for name, handler in handlers.items():
            self.window.commands[name].triggered.connect(lambda _=False, handler=handler: handler())

    @cached_property
    def _menu(self) -> QMenu:
        menu, looks = QMenu(self.window), QMenu("Appearance", self.window)
        fill_menu(menu, self.window.commands)
        menu.insertMenu(self.window.commands["settings"], looks)
        group = QActionGroup(looks)
        for name in APPEARANCES:
            choice = group.addAction(looks.addAction(name.capitalize(), partial(self._choose_appearance, name)))
            choice.setCheckable(True)
            choice.setChecked(name == self.window.settings.value("appearance", "system"))
        set_glyph(looks.menuAction(), "sun")
        return menu

    def _choose_appearance(self, name: str) -> None:
        self.window.settings.setValue("appearance", name)
        apply_theme(APPEARANCES[name])

    def _plan(self, **how: Any) -> None:
        def done(outcome: Outcome) -> None:
            lists = self.session.lists
            if outcome.preview:
                self.window.toast.hide()
            elif lists and (lists.todos or lists.habits):
                afresh = [] if how.get("fresh") else [("Plan afresh", self.window.commands["afresh"].trigger)]
                self.window.toast.say("Nothing needs to move", *afresh)
            else:
                add = ("Add something", self.window.commands["type"].trigger)
                self.window.toast.say("There is nothing to plan yet", add)

        self.session.run(partial(self.session.bench.plan, **how), on_done=done)

    def _apply(self) -> None:
        def done(result: tuple[Outcome, str]) -> None:
            settings = self.session.overview.state.settings if self.session.overview else None
            local = settings and not (settings.caldav_target or settings.feed_port)
            self.session.take(*result, *([("Send it elsewhere…", self.editors.destination)] if local else []))

        def work(ctx: Context) -> tuple[Outcome, str]:
            return self.session.bench.accept(ctx), whereabouts_of_plan(ctx)

        self.window.banner.dismiss()
        self.session.workers.main.submit(work, done, self.session.fail, busy="Saving…")

    def _travel(self, step: Callable[[Context], Outcome], verb: str, opposite: str) -> None:
        def done(outcome: Outcome) -> None:
            if outcome.stored:
                back = (opposite.capitalize(), self.window.commands[opposite].trigger)
                self.window.toast.say(f"{verb}: {outcome.stored}", back)

        self.window.popover.dismiss()
        self.window.toast.hide()
        self.session.run(step, busy="Saving…", on_done=done)

    def _run_late(self, minutes: int) -> None:
        said = f"Allowed for running {length_text(minutes)} late"
        shown = self.session.bench.shown_plan
        self.session.adjust("Running late", lambda ctx, state: delay(ctx, state, shown(ctx), minutes).edits, said)

    def _refresh(self) -> None:
        def done(result: RefreshResult) -> None:
            self.session.warn(result.errors)
            if result.changed:
                self.session.offer()
            else:
                self.session.reload()
                self.session.catch_up()
                if not result.errors:
                    self.window.toast.say("Your calendars are up to date")

        self.window.banner.dismiss()
        self.session.workers.keeper.submit(refresh_sources, done, self.session.fail, busy="Reading calendars…")
