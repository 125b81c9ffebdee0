"""The little that one turn leaves for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from core.assistant.context import Context
from core.domain.reading import Reading

_TOPIC, _KEY = "conversation", "last"
_KEPT_MINUTES = 30
TURNS_KEPT = 3


@dataclass(frozen=True)
class Previewed:
    """A model's change, as the user saw it."""

    basis: str  # a mark of the state that it was made for
    edits: tuple[tuple[bool, str, str], ...]  # whether it removes, the table, and the record as JSON
    changes: tuple[str, ...]
    reply: str
    label: str


@dataclass(frozen=True)
class Option:
    """An answer that the user may give. Choosing it runs `text`, with these names settled."""

    label: str
    text: str
    chosen: dict[str, str] = field(default_factory=dict)  # from a name as typed to a thing's key
    confirmed: bool = False  # it was offered, so it is meant
    as_item: bool = False  # `text` is a new item, whatever else it could be
    previewed: Previewed | None = None  # stored instead of running any text


@dataclass(frozen=True)
class Conversation:
    minute: int = 0
    subject: str | None = None  # the key of what "it" means
    options: tuple[Option, ...] = ()
    turns: tuple[tuple[str, str], ...] = ()  # requests with their replies; never a pasted text


def recall(ctx: Context) -> Conversation:
    last = ctx.store.notes(_TOPIC, Conversation).get(_KEY)
    return last if last and 0 <= ctx.minute - last.minute <= _KEPT_MINUTES else Conversation()


def keep(ctx: Context, conversation: Conversation) -> None:
    ctx.store.write_notes(_TOPIC, {_KEY: conversation})


def note_added(ctx: Context, readings: Sequence[Reading]) -> None:
    """From here on "it" means the new item, and after a list nothing. An open question is dropped."""
    if ids := [item.id for reading in readings for item in reading.items]:
        keep(ctx, Conversation(ctx.minute, ids[0] if len(ids) == 1 else None, turns=recall(ctx).turns))
