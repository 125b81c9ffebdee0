"""The optional language model. Unlike the other settings, nothing here takes effect until a button is pressed."""

from dataclasses import replace

from core.assistant.api import PRESETS, LocalModel, check_connection, disclosure, find_models, switch_off, switch_on
from core.domain.errors import InvalidInput
from core.domain.settings import MAX_TIMEOUT_SECONDS, ModelSettings
from core.domain.state import State
from core.domain.text import counted
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import NumberField, SecretField, TextField
from ui.window.dialogs.parts import note
from ui.window.dialogs.settings.page import Page
from ui.window.theme import M
from ui.window.widgets import Banner, Grow, button, clear, column, frame, label, put, row

_SUGGESTED = ModelSettings(url=PRESETS["ollama"].url, name="")
_FOUND_CHARACTERS = 15  # a long name must not widen the page


class ModelPage(Page):
    title, glyph = "Language model", "sparkle"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._stored: ModelSettings | None = None
        self._status, self._sent, self._disclosed = Banner(), column(spacing=2, margins=M), ""
        self._server = ChoiceField(
            {one.url: one.label for one in PRESETS.values()} | {None: "Another server"}, "Server"
        )
        self._server.committed.connect(self._choose_server)
        form = self._form = Form(80)
        self._url = form.bind("url", "Server address", TextField("https://…/v1"))
        self._url.textChanged.connect(self._follow_address)
        self._name = form.bind("name", "Model name", TextField("As its server lists it"))
        self._key = SecretField("", "API key")
        timeout = form.bind("timeout_seconds", "Timeout", NumberField(1, MAX_TIMEOUT_SECONDS))
        find = button("Find Ollama or LM Studio", self._find, glyph="search")
        self._found = ChoiceField({}, "Models found")
        self._found.committed.connect(self._choose_found)
        self._found.setSizeAdjustPolicy(ChoiceField.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._found.setMinimumContentsLength(_FOUND_CHARACTERS)
        self._found.hide()
        self.activity.waiting.connect(find.setDisabled)
        form.add("Local", find, self._found, None)
        form.add("Server", self._server, self._url)
        form.add("Model", self._name, "Wait up to", timeout, "seconds")
        form.add("API key", self._key)
        test = button("Test connection", lambda: dialog.attempt(self._test))
        self._on = button("Turn on", lambda: dialog.attempt(self._turn_on), "primary")
        self._off = button("Turn off", self._turn_off)
        self.activity.waiting.connect(test.setDisabled)
        self.lay_out(
            "Optional. A model helps with unusual wording and activities, and everything works without one.",
            self._status,
            form,
            frame(self._sent),
            row(self._on, test, None, self._off),
        )

    def show_state(self, state: State) -> None:
        self._stored = state.settings.model
        self._form.load(vars(self._stored or _SUGGESTED) | {"name": self._stored.name if self._stored else None})
        self._follow_address()
        self._on.setText("Use these settings" if self._stored else "Turn on")
        self._off.setVisible(bool(self._stored))
        self._show_status(self._stored)
        self.read(lambda ctx: ctx.model_settings(state.settings), self._show_status)

    def save(self) -> None:
        if self._form.changes() or self._key.value():
            raise InvalidInput(f'The model that you entered is not in use until you press "{self._on.text()}".')

    def _show_status(self, used: ModelSettings | None) -> None:
        if used is None:
            self._status.say("Off. Nothing is sent anywhere.")
        elif self._stored and (used.url, used.name) == (self._stored.url, self._stored.name):
            self._status.say(f"On: {used.name} at {used.url}", "good")
        else:
            self._status.say(f"On: {used.name} at {used.url}, as DAYLOOM_LLM_URL or DAYLOOM_LLM_MODEL says.", "warning")

    def _choose_server(self) -> None:
        self._url.set_value(url := self._server.value())
        if not url:
            self._url.setFocus()

    def _find(self) -> None:
        self._found.hide()
        self.activity.banner.dismiss()
        self.activity.run(find_models, self._offer, "Looking on this computer…")

    def _offer(self, found: list[LocalModel]) -> None:
        options = {one: f"{one.name} ({PRESETS[one.server].label})" for one in found}
        self._found.offer({None: f"Choose from {counted(len(found), 'model')}"} | options)
        self._found.show()
        self._found.setFocus()

    def _choose_found(self) -> None:
        if chosen := self._found.value():
            self._url.set_value(chosen.url)
            self._name.set_value(chosen.name)

    def _follow_address(self) -> None:
        url = self._url.text().strip()
        preset = next((one for one in PRESETS.values() if one.url == url), None)
        self._server.set_value(preset.url if preset else None)
        self._disclose(disclosure(url))
        if self._stored and self._stored.url == url:
            self._key.setPlaceholderText("Leave empty to keep what is in your keyring")
        else:
            keyless = preset and not preset.needs_key
            self._key.setPlaceholderText("Usually not needed" if keyless else "Kept in your system's keyring")

    def _disclose(self, text: str) -> None:
        if text == self._disclosed:
            return
        self._disclosed = text
        clear(self._sent)
        for line in text.splitlines():
            if line.startswith("- "):
                put(self._sent, row(column(label("•", "small"), None, spacing=0), Grow(note(line[2:]))))
            else:
                self._sent.addWidget(label(line, wrap=True))

    def _entered(self) -> ModelSettings:
        url, name = self._url.needed("Type the server's address."), self._name.needed("Type the model's name.")
        return replace(replace(self._stored or _SUGGESTED, **self._form.changes()), url=url, name=name)

    def _test(self) -> None:
        model, key = self._entered(), self._key.value()
        self.activity.run(lambda ctx: check_connection(ctx, model, key), self.activity.report, "Asking the model…")

    def _turn_on(self) -> None:
        model, key = self._entered(), self._key.value()
        self.store(lambda ctx: switch_on(ctx, model, key), lambda _: self._settle())

    def _turn_off(self) -> None:
        self.activity.banner.dismiss()
        self.store(switch_off, lambda _: self._settle())

    def _settle(self) -> None:
        self._form.take_changes()
        self._key.clear()
