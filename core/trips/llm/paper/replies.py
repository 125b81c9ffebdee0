"""What each agent replies: its reasoning, then its result. Options go by name, so an agent can invent one."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, create_model

from core.domain.trip import MAX_CITIES, MAX_DAYS, Role
from core.trips.llm.baselines import PlannedDay

SENTENCE_CHARACTERS = 200

# Only told to the server, which can stop a model that runs on. A longer text is still an answer.
Sentence = Annotated[str, Field(json_schema_extra={"maxLength": SENTENCE_CHARACTERS})]


class Reasoned(BaseModel):
    reasoning: Sentence


class Requirements(Reasoned):
    origin: str
    destinations: list[str] = Field(max_length=MAX_CITIES)
    cities: int
    first_day: str
    last_day: str
    people: int
    budget: int | None
    route: Sentence
    transport: Sentence
    meals: Sentence
    attractions: Sentence
    lodging: Sentence


class Stay(BaseModel):
    city: str
    nights: int = Field(ge=0, lt=MAX_DAYS)


class Route(BaseModel):
    stays: list[Stay] = Field(min_length=1, max_length=MAX_CITIES)


class Shares(BaseModel):
    transport: int
    meals: int
    attractions: int
    lodging: int


class Rides(BaseModel):
    rides: list[str] = Field(max_length=MAX_CITIES + 1)
    cost: float


class DayMeals(BaseModel):
    breakfast: str
    lunch: str
    dinner: str


class Meals(BaseModel):
    days: list[DayMeals]
    cost: float


class Sights(BaseModel):
    days: list[str]
    cost: float


class Lodgings(BaseModel):
    lodgings: list[str] = Field(max_length=MAX_CITIES)
    cost: float


class Backtrack(BaseModel):
    backtrack_to: Role
    feedback: Sentence


class Merged(Reasoned):
    plan: list[PlannedDay]


def planner_reply(answer: type[BaseModel], earlier: Sequence[Role]) -> type[Any]:
    """Its `result` is the answer, or a `Backtrack` to one of the earlier agents."""
    result: Any = answer
    if earlier:
        targets: Any = Literal[tuple(earlier)]
        result = answer | create_model("Backtrack", __base__=Backtrack, backtrack_to=(targets, ...))
    return create_model("Reply", __base__=Reasoned, result=(result, ...))
