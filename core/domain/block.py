"""A stretch of time given to a habit or ToDo."""

from dataclasses import dataclass
from typing import Literal

from core.domain.time import Span

Status = Literal["planned", "started", "done", "missed"]


@dataclass(frozen=True, kw_only=True)
class Block:
    id: str  # stable across re-plans and safe in a file name; the calendar's UID is made from it
    item: str
    task: str  # the ToDo, or the one occurrence of a habit, that it serves
    title: str
    kind: Literal["habit", "todo"]
    span: Span
    status: Status = "planned"
