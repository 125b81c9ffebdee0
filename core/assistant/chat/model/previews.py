"""A model's change waits for a yes. Its edits are kept meanwhile, so the yes stores exactly what was shown."""

import hashlib

from pydantic import TypeAdapter

from core.assistant.chat.conversation import Previewed
from core.assistant.chat.turn import Turn
from core.domain.errors import InvalidInput
from core.domain.reading import Answer
from core.domain.state import TABLES, Put, Record, Remove, table_of


def held(turn: Turn, answer: Answer) -> Previewed:
    edits = tuple((isinstance(edit, Remove), table_of(edit.record), _json(edit.record)) for edit in answer.edits)
    return Previewed(_basis(turn), edits, answer.changes, answer.reply, answer.label)


def confirmed(turn: Turn, seen: Previewed) -> Answer:
    if seen.basis != _basis(turn):
        raise InvalidInput("Your plan has changed since that preview, so ask again.")
    edits = tuple(
        (Remove if removes else Put)(TypeAdapter(TABLES[table]).validate_json(record))
        for removes, table, record in seen.edits
    )
    return Answer(understood=True, reply=seen.reply, changes=seen.changes, edits=edits, label=seen.label, agreed=True)


def _json(record: Record) -> str:
    return TypeAdapter(type(record)).dump_json(record).decode()


def _basis(turn: Turn) -> str:
    return hashlib.sha256(ascii((turn.ctx.state.revision, tuple(turn.pending))).encode()).hexdigest()
