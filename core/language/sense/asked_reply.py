"""The form of a model's answer about activities. Apart from its reader, because pydantic is slow to import."""

from pydantic import BaseModel


class ActivityAnswer(BaseModel):
    title: str
    minutes: int
    earliest: str
    latest: str
    area: str | None = None


class Activities(BaseModel):
    activities: list[ActivityAnswer]


class Order(BaseModel):
    first: str
    then: str


class Orders(BaseModel):
    orders: list[Order]
