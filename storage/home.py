"""The folder that holds everything of one user."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from core.domain.paths import typed_path


@dataclass(frozen=True)
class Home:
    root: Path

    @classmethod
    def locate(cls, given: str | Path | None) -> "Home":
        chosen = given or os.environ.get("DAYLOOM_HOME") or platformdirs.user_data_path("dayloom", appauthor=False)
        return cls(typed_path(chosen).absolute())

    @property
    def database(self) -> Path:
        return self.root / "dayloom.db"

    @property
    def calendar(self) -> Path:
        return self.root / "calendar"

    @property
    def feed(self) -> Path:
        return self.root / "dayloom.ics"

    @property
    def sync(self) -> Path:
        return self.root / "sync"

    @property
    def backups(self) -> Path:
        return self.root / "backups"

    @property
    def latest(self) -> Path:
        return self.root / "latest.backup"

    @property
    def was_used(self) -> bool:
        """Whether a database must have been here."""
        return any(any(self.root.glob(sign)) for sign in (self.latest.name, "backups/*.db", "calendar/dayloom-*.ics"))

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    def create(self) -> None:
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
