"""What `task export` prints: a JSON array, or one task a line."""

import datetime as dt
import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError, field_validator

from core.assistant.task_lists.listing import Listing, habit
from core.domain.errors import SourceError
from core.domain.item import YEARS, Item, Period
from core.domain.links import needing
from core.domain.repeats import WORKING_WEEK

NAME = "Taskwarrior"
_PRIORITIES = {"H": "high", "M": "normal", "L": "low"}
_UNITS: dict[str, tuple[int, Period]] = {
    "d|days?|daily": (1, "day"),
    "w|wks?|weeks?|weekly|sennight": (1, "week"),
    "biweekly|fortnight": (2, "week"),
    "m|mos?|mn?ths?|months?|monthly": (1, "month"),
    "bimonthly": (2, "month"),
    "q|qr?trs?|quarters?|quarterly": (3, "month"),
    "semiannual": (6, "month"),
    "y|yrs?|years?|yearly|annual": (1, "year"),
    "biannual|biyearly": (2, "year"),
}
_WHOLE_DAY = (dt.time(0), dt.time(23, 59))  # "due:friday" and "due:eod"
_JSON = re.compile(r"\A(?:(?![-*+] \[).*\n){0,5}?\s*(?=(?:\[\s*)?\{)")  # Taskwarrior's own remarks may come first
_MAX_DEPENDENCIES = 100


class _Annotation(BaseModel):
    description: str = ""


class _Task(BaseModel):
    description: str
    uuid: str = ""
    status: str = "pending"
    project: str = ""
    priority: str = ""
    tags: list[str] = []
    depends: list[str] = []
    annotations: list[_Annotation] = []
    recur: str = ""
    parent: str = ""  # the pattern that this repeat was made from
    due: dt.datetime | None = None
    scheduled: dt.datetime | None = None
    wait: dt.datetime | None = None
    until: dt.datetime | None = None
    end: dt.datetime | None = None

    @field_validator("tags", "depends", mode="before")
    @classmethod
    def _listed(cls, value: object) -> object:
        return value.split(",") if isinstance(value, str) else value  # before version 2.6

    @field_validator("due", "scheduled", "wait", "until", "end", mode="before")
    @classmethod
    def _moment(cls, value: object) -> object:
        moment = dt.datetime.fromisoformat(str(value)) if value else None
        return moment if moment and moment.year in YEARS[1:-1] else dt.datetime.max if moment else None


def fits(text: str, name: str) -> bool:
    start = text[:10_000]
    return bool(_JSON.search(start) and '"description"' in start and re.search('"uuid"|"entry"', start))


def read(text: str, listing: Listing) -> None:
    tasks = _tasks(text)
    repeats: dict[str, list[_Task]] = defaultdict(list)
    for task in tasks:
        if task.parent:
            repeats[task.parent].append(task)
    patterns = {task.uuid for task in tasks if not task.parent}
    added: dict[str, Item] = {}
    for task in tasks:
        if not task.parent and task.status != "deleted":
            added[task.uuid] = _add(listing, task, task.uuid, repeats.get(task.uuid, ()))
        elif task.parent and task.parent not in patterns and task.status in ("pending", "waiting"):
            patterns.add(task.parent)  # a filter has left the pattern out
            _add(listing, task, task.parent, repeats[task.parent])
    for task in tasks:
        for other in task.depends[:_MAX_DEPENDENCIES]:
            if task.uuid in added and other in added and other != task.uuid:
                key = added[task.uuid].id
                listing.items[key] = needing(listing.items[key], added[other])


def _tasks(text: str) -> list[_Task]:
    text = _JSON.sub(lambda remarks: "\n" * remarks[0].count("\n"), text, count=1)
    if not text.lstrip().startswith("["):
        text = "[" + ",\n".join(line.strip().rstrip(",") for line in text.split("\n") if line.strip()) + "]"
    try:
        return TypeAdapter(list[_Task]).validate_python(json.JSONDecoder().raw_decode(text, text.index("["))[0])
    except json.JSONDecodeError as error:
        raise SourceError(f"Its JSON is damaged or cut off at line {error.lineno}. Export it again.") from None
    except ValidationError as error:
        number, *field = error.errors()[0]["loc"]
        what = f'"{field[0]}"' if field else "form"
        raise SourceError(f"The {what} of task {int(number) + 1} is not as Taskwarrior writes it.") from None
    except (ValueError, RecursionError):
        raise SourceError("Its JSON is damaged. Export it again.") from None


def _add(listing: Listing, task: _Task, key: str, repeats: Sequence[_Task]) -> Item:
    def local(moment: dt.datetime | None) -> tuple[dt.date | None, dt.time | None]:
        if not moment or moment == dt.datetime.max:
            return None, None
        moment = moment.astimezone(listing.ctx.zone) if moment.tzinfo else moment
        clock = moment.time().replace(second=0, microsecond=0)
        return moment.date(), None if clock in _WHOLE_DAY else clock

    fields: dict[str, Any] = {
        "priority": _PRIORITIES.get(task.priority.upper()),
        "tags": tuple(task.tags),
        "notes": "\n".join(one.description for one in task.annotations),
        "done": (local(task.end)[0] or listing.ctx.today) if task.status == "completed" else None,
    }
    due, due_time = local(task.due)
    if rhythm := None if fields["done"] else _rhythm(task.recur):
        days = [(day, one.status in ("pending", "waiting")) for one in repeats if (day := local(one.due)[0])]
        coming = min((day for day, is_open in days if is_open), default=None)
        fields |= rhythm | {"date": coming or due, "due_time": due_time, "until": local(task.until)[0]}
        if due and rhythm.get("period") == "month":  # a short month must not pull the later ones forward
            fields["month_days"] = (due.day,)
    else:
        starts = [start for start in map(local, (task.scheduled, task.wait)) if start[0]]
        earliest, earliest_time = max(starts, key=lambda one: (one[0], one[1] or dt.time()), default=(None, None))
        if not (due and earliest and earliest > due):
            fields |= {"earliest": earliest, "earliest_time": earliest_time}
        fields |= {"due": due, "due_time": due_time, "someday": task.wait == dt.datetime.max}  # "wait:someday"
        fields["zone"] = listing.ctx.zone.key if due_time or fields.get("earliest_time") else None
    item = listing.add(task.description, fields, task.project, key)
    if task.recur and not rhythm and not item.done:
        listing.not_read(item, "A repeat", task.recur, "is none that Dayloom can plan")
    return item


def _rhythm(recur: str) -> dict[str, Any] | None:
    if recur.lower() == "weekdays":
        return {"kind": "habit", "weekdays": WORKING_WEEK}
    if found := re.fullmatch(r"p?([1-9][0-9]{0,2})?\s*([a-z]+)", recur.lower()):
        for names, (count, period) in _UNITS.items():
            if re.fullmatch(names, found[2]):
                return habit(int(found[1] or 1) * count, period, None)
    return None
