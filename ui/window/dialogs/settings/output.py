"""Where the plan is written."""

from PySide6.QtWidgets import QLineEdit

from core.assistant.api import Context, calendar_folder, choose_target, feed_addresses, renew_feed, serve_feed
from core.domain.settings import Outlet
from core.domain.state import State
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import SwitchField, lead_time_field
from ui.window.dialogs.fields.form import Composite
from ui.window.dialogs.fields.typed import NumberField
from ui.window.dialogs.parts import copier, note, section
from ui.window.dialogs.settings.page import CAPTION_WIDTH, Page
from ui.window.dialogs.settings.privacy import FLEXIBLE_HINT, PrivacyField
from ui.window.dialogs.settings.target import TargetDialog
from ui.window.widgets import ElidedLabel, Grow, button, hidden, named, row

SUGGESTED_PORT = 8765
_PLACES: dict[Outlet, str] = {"account": "Account", "feed": "File and subscription", "folder": "Folder"}


class OutputPage(Page):
    title, glyph = "Your plan elsewhere", "export"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._target = ElidedLabel()
        self._choose, self._stop = button("Connect…", self._choose_target), button("Stop writing", self._stop_writing)
        self._places = {name: named(QLineEdit(readOnly=True), name) for name in ("Folder", "File", "Address")}
        copied = {name: (field, copier(name.lower(), field.text)) for name, field in self._places.items()}
        form = self.settings_form()
        account = row(Grow(self._target), self._choose, self._stop)
        form.add("Account", account, hint="Google, Microsoft or CalDAV. A block that you move there is pinned here.")
        hint = "Written into each block, for your calendar app to ring."
        form.add_field("reminder_minutes", "Reminders", lead_time_field(), None, hint=hint)
        form.add("Folder", *copied["Folder"], hint="One calendar file for each block, for apps that read a folder.")
        form.add("File", *copied["File"], hint="Always current. Open it in Thunderbird, Apple Calendar or Outlook.")
        form.add_field("feed_port", "Subscription", _FeedField(), hint="For apps on this computer, while Dayloom runs.")
        renew = button("Renew", lambda: self.store(_renew, self._renewed))
        hint = "A program that knows it can read your plan. Renew replaces it with a new, secret address."
        self._address_row = [hidden(half) for half in form.add("Address", *copied["Address"], renew, hint=hint)]
        privacy = form.bind(("busy_only", "free_until_needed"), "What others see", PrivacyField(_PLACES, CAPTION_WIDTH))
        form.add_line(section("What others see", privacy, note(FLEXIBLE_HINT)))
        self.lay_out("Every plan that you apply is written to these places.", form)

    def show_state(self, state: State) -> None:
        super().show_state(state)
        target = state.settings.caldav_target
        where = f"{target.name or 'A calendar'} at {target.place}" if target else "Not connected"
        self._target.setText(where)
        self._choose.setText("Change…" if target else "Connect…")
        self._stop.setVisible(bool(target))
        self.read(_places, self._show_places)

    def _show_places(self, places: list[str]) -> None:
        for field, place in zip(self._places.values(), places, strict=False):
            field.setText(place)
        for half in self._address_row:
            half.setVisible(len(places) == len(self._places))

    def _renewed(self, warnings: list[str]) -> None:
        self.activity.report("The address is new. Subscribe to it again in your calendar app.", warnings)

    def _choose_target(self) -> None:
        dialog = TargetDialog(self.state, self.dialog)
        dialog.chosen.connect(self.stored)
        dialog.chosen.connect(self.activity.warn)
        dialog.open()

    def _stop_writing(self) -> None:
        self.store(lambda ctx: choose_target(ctx, None), self.activity.warn, "Taking the plan out of that calendar…")


class _FeedField(Composite):
    def __init__(self) -> None:
        super().__init__()
        self._on, self._port = SwitchField("Serve the file on port"), NumberField(1, 65535)
        self._port.set_value(SUGGESTED_PORT)
        self.compose(row(self._on, self._port, None), {self._on: self._on.text(), self._port: "Port"})

    def value(self) -> int | None:
        return self._port.value() if self._on.value() else None

    def set_value(self, value: int | None) -> None:
        self._on.set_value(value is not None)
        if value is not None:
            self._port.set_value(value)


def _places(ctx: Context) -> list[str]:
    return [calendar_folder(ctx), *feed_addresses(ctx)]


def _renew(ctx: Context) -> list[str]:
    warnings = renew_feed(ctx)
    serve_feed(ctx)
    return warnings
