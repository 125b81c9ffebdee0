"""A dialog's line to the worker: shows progress, offers to cancel, and puts the outcome in place."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget
from shiboken6 import isValid

from core.assistant.api import Context
from core.domain.errors import Cancelled, DayloomError
from ui.window import formats
from ui.window.theme import XS, M
from ui.window.widgets import Banner, ElidedLabel, button, column, hidden, holder, named, row
from ui.window.worker import QueuedJob, Worker

T = TypeVar("T")


class ActivityBar(QWidget):
    ended = Signal(bool)  # no job is left; True if the last one failed
    waiting = Signal(bool)  # whether long work is going on

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._jobs: dict[QueuedJob, bool] = {}  # each with whether it is long work
        self._focused: QWidget | None = None
        self.banner = Banner(closable=True)
        self._step, bar = ElidedLabel(role="muted"), named(QProgressBar(maximum=0), "Progress")
        progress = row(column(self._step, bar, spacing=XS), button("Stop", self.cancel), spacing=M)
        self._progress = hidden(holder(progress))
        self.setLayout(column(self.banner, self._progress))

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def run(
        self,
        work: Callable[[Context], T],
        on_done: Callable[[T], object] | None = None,
        doing: str | None = None,
        on_error: Callable[[DayloomError], object] | None = None,
    ) -> None:
        """With `doing` it is long work, which shows its progress and can be stopped."""

        def done(result: T) -> None:
            self._forget(job)
            if on_done:
                on_done(result)
            self._end(failed=False)

        def failed(error: DayloomError) -> None:
            self._forget(job)
            self.banner.say(str(error), "info" if isinstance(error, Cancelled) else "danger")
            if on_error:
                on_error(error)
            self._end(failed=not isinstance(error, Cancelled) and not job.cancelled)

        job = self._worker.submit(work, done, failed, owner=self, on_progress=self._step.setText if doing else None)
        self._jobs[job] = bool(doing)
        if doing:
            self.banner.dismiss()
            self._step.setText(doing)
            self._show_progress()

    def cancel(self) -> None:
        """Stops the long work only: a change that the user has made is still stored."""
        self._step.setText("Stopping…")
        for job, long in self._jobs.items():
            if long:
                job.cancel()

    def report(self, success: str, warnings: Sequence[str] = ()) -> None:
        self.banner.say(f"{success}\n{formats.first_few(warnings)}".strip(), "warning" if warnings else "good")

    def warn(self, warnings: Sequence[str]) -> None:
        if warnings:
            self.report("", warnings)

    def ask(self, question: str, answer: str, act: Callable[[], object]) -> None:
        """In place. Closing the message declines."""
        self.banner.say(question, "warning", (answer, act))
        offer = next(one for one in self.banner.findChildren(QPushButton)[::-1] if one.text() == answer)
        offer.setFocus()

    def _forget(self, job: QueuedJob) -> None:
        if self._jobs.pop(job):
            self._show_progress()

    def _show_progress(self) -> None:
        waiting = any(self._jobs.values())
        if waiting and self._progress.isHidden():
            self._focused = self.window().focusWidget()
        self._progress.setVisible(waiting)
        self.waiting.emit(waiting)
        if not waiting and self._focused and isValid(self._focused) and self._focused.isVisible():
            self._focused.setFocus()  # it lost the focus if it was disabled meanwhile

    def _end(self, failed: bool) -> None:
        if not self._jobs:
            self.ended.emit(failed)
