"""A named set of ToDos."""

import datetime as dt
import re
from dataclasses import dataclass, field

from core.domain.errors import InvalidInput
from core.domain.item import AREAS, YEARS, Area, new_id

MAX_PROJECT_NAME_LENGTH = 80
PROJECT_COLOURS = {
    "purple": "#8e5bd0",
    "pink": "#d6569b",
    "teal": "#1a9aa6",
    "olive": "#94862c",
    "brown": "#a06a45",
    "indigo": "#5560d6",
    "red": "#d1495b",
    "slate": "#5b6b7f",
}


def label_key(name: str) -> str:
    """What names of projects and tags are compared by: "Q3 Launch", "q3-launch" and "#Q3Launch" are one."""
    return re.sub(r"^#|[\s_.'’/-]", "", name.strip().casefold())


@dataclass(frozen=True, kw_only=True)
class Project:
    """Its ToDos inherit its area and its deadline."""

    name: str
    id: str = field(default_factory=new_id)
    colour: str = PROJECT_COLOURS["purple"]
    area: Area | None = None
    due: dt.date | None = None

    def __post_init__(self) -> None:
        if not label_key(self.name):
            raise InvalidInput("A project needs a name, such as: new project Launch.")
        if len(self.name) > MAX_PROJECT_NAME_LENGTH:
            raise InvalidInput(f"A project's name can have at most {MAX_PROJECT_NAME_LENGTH} characters.")
        if label_key(self.name) in AREAS:
            raise InvalidInput(f"#{label_key(self.name)} sets the area, so a project needs another name.")
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", self.colour):
            raise InvalidInput(f'"{self.colour}" is not a colour. Write #8e5bd0, or {", ".join(PROJECT_COLOURS)}.')
        if self.due and self.due.year not in YEARS:
            raise InvalidInput(f'"{self.name}" needs a deadline between the years {YEARS[0]} and {YEARS[-1]}.')
