"""What Dayloom made of the user's words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.domain.item import Item
from core.domain.project import Project
from core.domain.state import Edit


@dataclass(frozen=True)
class Chip:
    """The characters `text[start:end]` set this field of the item."""

    start: int
    end: int
    field: str
    label: str  # the meaning in a few words, such as "due Fri 12 Mar"


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One line read as a new item. It has an item or an error."""

    text: str
    item: Item | None = None
    more: tuple[Item, ...] = ()  # the same at further times, as in "at 8am and 8pm"
    error: str | None = None
    chips: tuple[Chip, ...] = ()
    unused: tuple[tuple[int, int], ...] = ()  # words of time, repeat, count or condition; the error asks about them
    said: Mapping[str, object] = field(default_factory=dict)  # by the item's field names; also beside an error
    project: Project | None = None  # a heading may have just made it
    heading: bool = False  # it has no item, and that is no fault

    @property
    def refused(self) -> bool:
        return bool(self.error and not self.heading)

    @property
    def items(self) -> tuple[Item, ...]:
        return (self.item, *self.more) if self.item else ()


@dataclass(frozen=True, kw_only=True)
class Answer:
    """The response to a request or a question."""

    understood: bool
    reply: str
    changes: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    label: str = ""  # of the undo step
    options: tuple[str, ...] = ()  # when the reply is a question: answers that the next turn may give
    history: str | None = None  # "undo" or "redo", which have no edits
    to_copy: str = ""  # the answer as text for somebody else
    replan: bool = False  # there is a new plan to preview, even without edits
    preview: tuple[str, ...] = ()  # a model's changes, which wait for a yes
    agreed: bool = False  # its changes were previewed, and this is the yes
