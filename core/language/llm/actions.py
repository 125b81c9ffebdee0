"""All that a model can propose. It has no way to touch calendars, files, settings of the model, or keys."""

from typing import Literal

from pydantic import BaseModel, Field


class MoveAction(BaseModel):
    do: Literal["move"]
    item: str
    day: str | None = None
    time: str | None = None


class ItemDayAction(BaseModel):
    do: Literal["skip", "deadline"]
    item: str
    day: str | None = None


class ResizeAction(BaseModel):
    do: Literal["resize"]
    item: str
    minutes: int


class SplitAction(BaseModel):
    do: Literal["split"]
    item: str
    parts: int


class SwapAction(BaseModel):
    do: Literal["swap"]
    item: str
    other: str


class ItemAction(BaseModel):
    do: Literal["finish", "done_for_today", "delete", "why", "when"]
    item: str


class PriorityAction(BaseModel):
    do: Literal["priority"]
    item: str
    level: Literal["high", "normal", "low"]


class AddAction(BaseModel):
    do: Literal["add"]
    phrase: str


class KeepFreeAction(BaseModel):
    do: Literal["keep_free"]
    day: str | None = None
    start: str | None = None
    end: str | None = None


class LightenAction(BaseModel):
    do: Literal["lighten"]
    day: str | None = None


class MinutesAction(BaseModel):
    do: Literal["late", "gap"]
    minutes: int


class PreferAction(BaseModel):
    do: Literal["prefer"]
    subject: str
    start: str
    end: str


class QuestionAction(BaseModel):
    do: Literal["question"]
    topic: Literal["next", "agenda", "free", "deadlines", "drop", "catch_up"]


OnItem = MoveAction | ItemDayAction | ResizeAction | SplitAction | SwapAction | ItemAction | PriorityAction
AnyAction = OnItem | AddAction | KeepFreeAction | LightenAction | MinutesAction | PreferAction | QuestionAction


class Actions(BaseModel):
    actions: list[AnyAction] = Field(max_length=6)  # in the schema, it stops a model that would run on until cut off
