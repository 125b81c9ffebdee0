"""The daily run: when it happens, what starts it, and what the recent ones did."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.assistant.api import Autostart, Report, Run, autostart_status, history, run_daily, set_autostart
from core.domain.state import State
from core.domain.time import length_text
from ui.window import formats
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField, lead_time_field
from ui.window.dialogs.fields.typed import TimeField
from ui.window.dialogs.parts import Listing, entry, section
from ui.window.dialogs.settings.page import Page
from ui.window.widgets import button, column

_AUTOSTARTS: dict[Autostart, str] = {
    "login": "Start Dayloom when I log in",
    "timer": "Plan even while Dayloom is closed, with the system's timer",
}
_RUNS_AT_ONCE = 5


class DailyPage(Page):
    title, glyph = "Daily run", "repeat"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        form = self.settings_form()
        clock = form.bind("daily_time", "Time of the daily run", TimeField(required=True))
        form.add("Plan each day at", clock, "or as soon as the computer wakes", None)
        intervals = ChoiceField({minutes: _every(minutes) for minutes in (5, 15, 30, 60, 180)}, other=_every)
        form.add_field("refresh_minutes", "Check calendars", intervals, None)
        ways = ChoiceField({"apply": "Move my blocks at once", "offer": "Show me the changes first"})
        form.add_field("on_calendar_change", "If a meeting changes", ways, None)
        form.add_field("notify_minutes", "Notify me of a block or call", lead_time_field(), None, name="Notifications")
        self._switches = {what: SwitchField(text) for what, text in _AUTOSTARTS.items()}
        for what, switch in self._switches.items():
            switch.committed.connect(partial(self._switch, what))
        form.add("In the background", column(*self._switches.values(), margins=(0, 6, 0, 0)))
        self._listing = Listing("No run yet.", self._row, _RUNS_AT_ONCE)
        run_now = button("Run now", self._run, glyph="play")
        self.activity.waiting.connect(run_now.setDisabled)
        self.lay_out(
            "Dayloom reads your calendars, carries over what is unfinished, and writes the new plan.",
            form,
            section("Recent runs", self._listing, beside=run_now),
        )

    def show_state(self, state: State) -> None:
        super().show_state(state)
        self.read(autostart_status, self._show_switches)
        self.read(history, self._listing.show_rows)

    def _show_switches(self, installed: dict[Autostart, bool]) -> None:
        if not self.activity.busy:
            for what, switch in self._switches.items():
                switch.set_value(installed[what])

    def _row(self, run: Run) -> QWidget:
        at = run.at.astimezone(self.dialog.worker.clock.zone())
        kind = "Daily plan" if run.kind == "daily" else "Calendar check"
        title = (
            f"{kind}{' failed' * run.failed}, {formats.near_day(at.date(), self.dialog.today())} at {formats.clock(at)}"
        )
        glyph, tone = (
            ("error", "danger") if run.failed else ("warning", "warning") if run.warnings else ("done", "good")
        )
        detail = formats.localised("\n".join(filter(None, [run.summary, *run.warnings])))
        return entry(title, detail, glyph=glyph, tone=tone)

    def _switch(self, what: Autostart) -> None:
        on = self._switches[what].value()
        self.activity.banner.dismiss()
        self.activity.run(lambda ctx: set_autostart(ctx, what, on))

    def _run(self) -> None:
        self.save_in_place()
        self.store(run_daily, self._ran, "Planning…")

    def _ran(self, report: Report | None) -> None:
        if report:
            self.activity.report(formats.localised(report.summary) or "The plan needed no change.", report.warnings)


def _every(minutes: int) -> str:
    return "Every hour" if minutes == 60 else f"Every {length_text(minutes)}"
