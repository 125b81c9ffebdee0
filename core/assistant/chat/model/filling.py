"""Turns a form that a model filled into the grammar's own request, and notes each value that the user did not give."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.assistant.chat.model.menu import FOCUS, NEW_FIELDS, SOMEONE_ELSE, STEPS, Blank, Kind
from core.assistant.chat.model.shelf import Shelf
from core.assistant.chat.schema import build
from core.assistant.chat.turn import Turn
from core.domain.errors import InvalidInput
from core.domain.item import PARTS_OF_DAY, Item, Link
from core.domain.names import SAME_WORDS, best_matches, closeness
from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, ONE_DAY
from core.language.items.reader import read
from core.language.llm.grounding import Grounds
from core.language.llm.phrases import find_minutes, read_minutes, read_timing
from core.language.prompts import quoted, shown
from core.language.requests import values
from core.language.requests.pieces import Timing, good_starts
from core.language.requests.values import Add, Days, Request, Reschedule, Target

Form = Mapping[str, Any]
_FURTHEST = 3 * 366 * ONE_DAY
_LONGEST = 120  # of a phrase or a new title
_DIRECTION = re.compile(r"\b(earlier|later)\b(?! (to|this|in|on|than))", re.I)


class Filler:
    """Raises `InvalidInput` in words that serve both the model and the user."""

    def __init__(self, turn: Turn, grounds: Grounds, shelf: Shelf) -> None:
        self._turn, self._grounds, self._here, self._shelf = turn, grounds, grounds.here, shelf
        self.suggested: list[str] = []

    def request(self, kind: Kind, form: Form) -> Request:
        if kind.name == STEPS:
            return self._steps(form)
        given: dict[str, Any] = dict(kind.sets)
        for label, blank in kind.form.items():
            answer = form[label] if blank.role == "items" else shown(form[label], _LONGEST)
            if not answer and label not in kind.optional:
                raise InvalidInput(f'"{kind.name}" needs its "{label}".')
            if blank.fields[0] in NEW_FIELDS:
                given |= self._new_item(kind, form) if label == "title" else {}
            elif answer and blank.role == "when":
                given |= self._when(kind, blank.fields, answer)
            elif answer:
                given[blank.fields[0]] = self._value(kind, blank, answer)
        if day := given.pop("target.day", None):
            given["target"] = replace(given["target"], day=day)
        if kind.type in ("Clear", "Lighten", "Replan") and not given.keys() & {"days", "weekdays"}:
            given["days"] = Days.of(self._turn.today)  # or it would hold for good
        request: Request = build(getattr(values, kind.type), given)
        return self._away_from_there(request) if isinstance(request, Reschedule) else request

    def _value(self, kind: Kind, blank: Blank, answer: Any) -> object:
        name = blank.fields[0]
        if blank.role == "item":
            title = answer if (name, answer) == ("subject", FOCUS) else self._title(answer)
            return title if name == "subject" else Target(title)
        if blank.role == "items":
            return tuple(map(self._title, answer))
        if blank.role == "length":
            less = kind.name == "shorter"
            return self._minutes(answer) * (-1 if less else 1)
        if blank.role == "count":
            if not re.fullmatch(r"[0-9]{1,3}", answer):
                raise InvalidInput(f"{quoted(answer)} is not a number, such as 3.")
            self.suggested += self._grounds.lacks_count(int(answer))
            return int(answer)
        if blank.choices and answer not in blank.choices:
            raise InvalidInput(f"{quoted(answer)} is not one of: {', '.join(blank.choices)}.")
        if not blank.choices:
            self._note_words(answer)
        return (answer,) if kind.hints[name] == tuple[str, ...] else answer

    def _title(self, name: str) -> str:
        title = self._shelf.title(name)
        self.suggested += [] if self._shelf.is_named(title) else [f'the item "{title}"']
        return title

    def _note_words(self, words: str) -> None:
        self.suggested += [] if self._grounds.shared_words(words) else [f'the words "{words}"']

    def _minutes(self, phrase: str) -> int:
        minutes = read_minutes(phrase, self._here)
        if phrase.isdigit() and 60 * minutes in self._grounds.lengths:  # told "two hours", a model may answer 2
            minutes *= 60
        self.suggested += self._grounds.lacks_length(minutes)
        return minutes

    def _timing(self, phrase: str) -> Timing:
        if not (timing := read_timing(phrase, self._here)):
            raise InvalidInput(f"{quoted(phrase)} is not a day or time, such as Friday at 14:30.")
        days = [timing.due, timing.days.first if timing.days else None]
        if any(abs(day - self._turn.today) > _FURTHEST for day in days if day):
            raise InvalidInput(f"{quoted(phrase)} is years away.")
        self.suggested += self._grounds.lacks_timing(timing)
        return timing

    def _when(self, kind: Kind, names: Sequence[str], phrase: str) -> dict[str, Any]:
        if kind.type == "Reschedule" and "days" in names and (way := _DIRECTION.search(phrase)):
            if minutes := find_minutes(phrase, self._here):
                self.suggested += self._grounds.lacks_length(minutes)
                return {"by_minutes": minutes if way[1].lower() == "later" else -minutes}
            if not read_timing(phrase, self._here):
                return {"direction": way[1].lower()}
        timing = self._timing(phrase)
        found = {name: value for name in names if (value := part_for(timing, name, names))}
        if not found:
            raise InvalidInput(f'{quoted(phrase)} is not the sort of time that "{kind.name}" takes.')
        return found

    def _away_from_there(self, move: Reschedule) -> Reschedule:
        """In "it will rain at 10", the time says where the block is, and not where it should go."""
        turn = self._turn
        for block in (block for item in self._shelf.items(move.target.name) for block in turn.coming(item)):
            day, start = turn.day(block.span), turn.clock(block.span.start)
            if move.start == start and not move.end and day == (move.days.first if move.days else turn.today):
                self.suggested.append("a later time")
                return Reschedule(replace(move.target, day=day), direction="later")
        return move

    def _new_item(self, kind: Kind, form: Form) -> dict[str, Any]:
        title, when, length = (shown(form[label], _LONGEST) for label in ("title", "when", "length"))
        if kind.type == "Add" and any(closeness(title, one) == SAME_WORDS for one in self._shelf.own.values()):
            raise InvalidInput(f"{quoted(title)} exists already.")
        self._note_words(title)
        if when:
            self._timing(when)
        words = f"{title} {when}" + (f" for {self._minutes(length)} min" if length else "")
        reading = read(words, self._here.now, [(0, len(title))], self._here.country)
        if not reading.item:
            raise InvalidInput(reading.error or "")
        items = tuple(replace(item, title=title) for item in reading.items)
        return {"items": items} if "items" in kind.hints else {"item": items[0]}

    def _steps(self, form: Form) -> Add:
        """Subtasks, each after the one before it, of a ToDo that is made if there is none."""
        title = shown(form["title"], _LONGEST)
        todos = [item for item in self._turn.flexible if item.kind == "todo"]
        known = best_matches(title, todos, lambda item: item.title)
        if len(known) != 1:
            self._note_words(title)
        when = shown(form["when"], _LONGEST)
        due = part_for(self._timing(when), "due", ()) if when and len(known) != 1 else None
        parent = known[0] if len(known) == 1 else Item(title=title, due=due)
        steps: list[Item] = []
        for step in self._todos(form["steps"]):
            links = tuple(Link(last.title, last.id) for last in steps[-1:])
            steps.append(replace(step, parent=parent.id, after=tuple(link.name for link in links), links=links))
        if len(steps) < 2:
            raise InvalidInput(f"{quoted(title)} needs at least two steps.")
        self.suggested.append("the steps, their lengths and their order")
        return Add((*([] if parent in known else [parent]), *steps))

    def pasted(self, forms: Sequence[Form]) -> Add:
        """New ToDos and nothing else: no title is read for tags, links or orders, so they touch nothing that exists."""
        known = {item.title.casefold() for item in self._turn.flexible}
        own = [form for form in forms if form["who"] != SOMEONE_ELSE]
        todos = [todo for todo in self._todos(own) if todo.title.casefold() not in known]
        for todo in todos:
            self._note_words(todo.title)
            self.suggested += self._grounds.lacks_length(todo.min_minutes) if todo.min_minutes else []
        return Add(tuple(todos))

    def _todos(self, forms: Sequence[Form]) -> list[Item]:
        """A length or a deadline that cannot be read is left to common sense."""
        found: dict[str, Item] = {}
        for form in forms:
            if not (title := shown(form["title"], _LONGEST)):
                continue
            todo = Item(title=title)
            with suppress(InvalidInput):
                minutes = read_minutes(shown(form["length"]), self._here)
                todo = replace(todo, min_minutes=minutes, max_minutes=minutes)
            with suppress(InvalidInput):
                timing = self._timing(shown(form.get("due", "")))
                if (due := part_for(timing, "due", ())) and due >= self._turn.today:
                    todo = replace(todo, due=due, due_time=part_for(timing, "due_time", ()))
            found.setdefault(title.casefold(), todo)
        return list(found.values())


def part_for(timing: Timing, name: str, beside: Sequence[str]) -> Any:
    """What the timing has for a request's field of that name. `beside` are the other fields that it fills."""
    days = timing.days or (Days.of(timing.due) if timing.due else None)
    within = timing.within or (ClockRange(MIDNIGHT, timing.due_time) if timing.due_time else None)
    clocks = replace(timing, within=within).clocks
    match name:
        case "days":
            return days
        case "due":
            return days and days.last
        case "target.day":
            return days and days.first
        case "due_time":
            return days and (timing.due_time or timing.start)
        case "until":
            return next((clock for clock in reversed(clocks) if clock != MIDNIGHT), None)
        case "start" | "end" if "within" not in beside:
            return None if (clock := getattr(clocks, name)) == MIDNIGHT else clock
        case "within":
            return within
        case "starts":
            part = next((part for part, edges in PARTS_OF_DAY.items() if edges == clocks), None)
            return good_starts(part) if part else clocks if clocks.start != clocks.end else None
        case "move":
            return Reschedule(Target(), days, within=within) if days or within else None
    return getattr(timing, name)
