"""Leaves a silent or overloaded server alone for a while, in every process: it would hold up each change."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

from core.assistant.context import Context
from core.domain.errors import OutletError, ServerBusy
from core.domain.remote import RemoteCalendar

LONGEST_PAUSE_SECONDS = 3600
_PAUSES = "pauses"


@dataclass(frozen=True)
class _Pause:
    began: dt.datetime
    seconds: float
    cause: str


@contextmanager
def unless_paused(ctx: Context, target: RemoteCalendar) -> Iterator[None]:
    """Around requests to the target's server. During a pause it fails at once, with what caused the pause."""
    pause = ctx.store.notes(_PAUSES, _Pause).get(_server(target))
    if pause and 0 <= ctx.clock.now().timestamp() - pause.began.timestamp() < pause.seconds:
        raise OutletError(pause.cause)
    try:
        yield
    except ServerBusy as error:
        pause = _Pause(ctx.clock.now().replace(microsecond=0), min(error.seconds, LONGEST_PAUSE_SECONDS), str(error))
        ctx.store.write_notes(_PAUSES, {_server(target): pause})
        raise


def end_pause(ctx: Context, target: RemoteCalendar) -> None:
    ctx.store.write_notes(_PAUSES, {_server(target): None})


def _server(target: RemoteCalendar) -> str:
    return urlsplit(target.url).netloc
