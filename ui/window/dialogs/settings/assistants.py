"""The lines that connect an assistant over the Model Context Protocol. Nothing is stored here."""

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QPlainTextEdit

from core.assistant.api import own_command
from core.domain.state import State
from ui.mcp.clients import DISCLOSURE, setups
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.parts import copier, note, section
from ui.window.dialogs.settings.page import Page
from ui.window.widgets import Grow, label, named, row

_LINES_SHOWN = 12


class AssistantsPage(Page):
    title, glyph = "Assistants", "chat"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._program = ["dayloom"]
        self._client = ChoiceField({key: one.client for key, one in setups(self._program, False).items()}, "Client")
        self._read_only = SwitchField("Read-only")
        self._where, self._lines = label("", wrap=True), named(QPlainTextEdit(readOnly=True), "Lines to paste")
        self._lines.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._lines.setFixedHeight(_LINES_SHOWN * self._lines.fontMetrics().lineSpacing())
        for field in (self._client, self._read_only):
            field.committed.connect(self._show_lines)
        form = Form(80)
        form.add("Client", self._client, self._read_only, None)
        changes = "Unless it is read-only, it can change your items and your plan. Undo takes each change back."
        self.lay_out(
            "Optional. An assistant that you already use can read your plan and plan with you, over MCP.",
            form,
            row(Grow(self._where), copier("the lines", self._lines.toPlainText)),
            self._lines,
            section("What it gets", note(DISCLOSURE), note(changes)),
        )

    def show_state(self, state: State) -> None:
        self.read(own_command, self._show_program)

    def _show_program(self, program: list[str]) -> None:
        self._program = program
        self._show_lines()

    def _show_lines(self) -> None:
        setup = setups(self._program, self._read_only.value())[self._client.value()]
        self._where.setText(setup.where)
        self._lines.setPlainText(setup.lines)
