"""What the three systems' ways of starting Dayloom have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

from core.domain.resources import RESOURCES
from core.ports import Autostart
from storage.system.commands import Runner

# The timer only asks whether a run is due, so it need not change with the user's time or zone.
TIMER_MINUTES = 15


@dataclass(frozen=True, kw_only=True)
class SystemJob:
    files: dict[Path, bytes]
    start: Sequence[Sequence[str]] = ()  # commands to run once the files are there
    stop: Sequence[Sequence[str]] = ()  # and before they go


@dataclass(frozen=True, kw_only=True)
class Desktop(ABC):
    user: Path  # the user's home folder
    home: Path  # Dayloom's
    name: str  # differs from home to home, so that each can have its own jobs
    program: Sequence[str]
    run: Runner

    def command(self, what: Autostart) -> list[str]:
        words = ["--tray"] if what == "login" else ["replan", "--if-due", "--or-refresh"]
        return [*self.program, "--home", str(self.home), *words]

    @abstractmethod
    def job(self, what: Autostart) -> SystemJob: ...

    @abstractmethod
    def notify(self, title: str, text: str) -> str | None:
        """None, or why it failed. The words never become part of a script."""


def filled(template: str, **values: object) -> str:
    return Template((RESOURCES / "system" / template).read_text(encoding="utf-8")).substitute(values)
