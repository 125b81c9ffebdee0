"""The foot of the window: how current things are, and long work with a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from ui.window.theme import M
from ui.window.widgets import ElidedLabel, Grow, button, hidden, holder, label, named, row

QUIET_MS = 300  # quicker work shows no progress, which would only flicker


class StatusBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.summary = ElidedLabel("Opening…", "small")
        self._step, self._hint = label("", "small"), label("", "small")
        self.offer, self.cancel = hidden(button("", role="link")), button("Cancel", role="link")
        spinner = named(QProgressBar(maximum=0), "Working")
        spinner.setFixedWidth(80)
        self._work = hidden(holder(row(self._step, spinner, self.cancel)))
        self._delay = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._delay.timeout.connect(self._work.show)
        self.setLayout(row(Grow(self.summary), self._hint, self.offer, self._work, margins=(M, 0, M, 0)))
        self.setFixedHeight(self.fontMetrics().height() + 12)
        self.setObjectName("status")

    def show_progress(self, step: str) -> None:
        self._step.setText(step)
        if not step:
            self._delay.stop()
            self._work.hide()
        elif self._work.isHidden() and not self._delay.isActive():
            self._delay.start()

    def show_hint(self, text: str = "", offer: str = "") -> None:
        self._hint.setText(text)
        self.offer.setText(offer)
        self.offer.setVisible(bool(offer))
