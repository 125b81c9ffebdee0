"""A copy of the database that the user can go back to."""

import datetime as dt
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Backup:
    path: Path
    made: dt.datetime  # local time
    occasion: str  # "daily" or "before-upgrade"
