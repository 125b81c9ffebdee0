"""All that Dayloom remembers of the user, and how to make it forget."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.assistant.api import describe_memory, forget, forget_all, memories
from core.domain.sense import Memory
from core.domain.state import State
from ui.window import formats
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.parts import Listing, entry, section
from ui.window.dialogs.settings.page import Page
from ui.window.widgets import button

_GLYPHS = {"stated": "chat", "moved": "arrow", "took": "clock"}


class MemoryPage(Page):
    title, glyph = "Memory", "memory"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._listing = Listing('Nothing yet. Try telling Dayloom: "I think best in the morning".', self._row)
        everything = button("Forget everything", self._confirm, "danger", tip="Also what a model has answered")
        self.lay_out(
            "What you said you prefer, where you dragged blocks, and how long things took. It shapes later guesses,"
            " and stays on this computer.",
            section("Remembered", self._listing, beside=everything),
        )

    def show_state(self, state: State) -> None:
        self._listing.show_rows(memories(state))

    def _row(self, memory: Memory) -> QWidget:
        text = formats.localised(describe_memory(memory))
        act = partial(self.remove, lambda ctx: forget(ctx, [memory]), f"Forgotten: {text}")
        return entry(
            text, "", button("", act, "flat", glyph="trash", tip=f"Forget: {text}"), glyph=_GLYPHS[memory.basis]
        )

    def _confirm(self) -> None:
        question = "Forget all of this, and whatever a model has answered?"
        self.activity.ask(
            question, "Forget", lambda: self.store(forget_all, lambda _: self.activity.report("Forgotten."))
        )
