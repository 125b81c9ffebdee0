"""One day's problem in words for a model, and the model's plan back from words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from core.domain.errors import ModelError
from core.domain.plan import Extra, Plan
from core.domain.problem import Fixed, Problem, Task
from core.domain.time import ONE_DAY, Span, day_of, intersection, minute_at, to_moment
from core.language.prompts import quoted, shown
from core.language.sense.words import title_key
from core.language.values.clocks import clock_range
from core.language.values.reader import parse_clock

_CLOCK = r"(\d{1,2}(?:[:.]\d\d)?\s?(?:[ap]\.?m\b\.?)?)"
_RANGE = re.compile(rf"(?<![\d:]){_CLOCK}\s?(?:-|–|—|~|to|and|until)\s?{_CLOCK}(?![\d:])", re.IGNORECASE | re.ASCII)
_LIST_MARK = re.compile(r"^\s*(?:\d+[.)]\s|[-*•]\s)")
_DECORATION = " \t\"'`*_|:,.;-–—()[]"
_MAX_NAME_CHARACTERS = 70
_MAX_LINES = 200
_MAX_LINE_CHARACTERS = 300


class DaySheet:
    """The horizon is at most a day long, so a clock time names one minute of it."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._names = _distinct_names([*problem.fixed, *problem.tasks])

    def question(self) -> str:
        problem = self._problem
        lines = [f"Day: {self._range(problem.horizon)}"]
        lines += [self._line(one, [f"at {self._range(one.span)}", *_surroundings(one)]) for one in problem.fixed]
        lines += [self._line(task, list(self._constraints(task))) for task in problem.tasks]
        return "\n".join([*lines, *self._day_rules()])

    def answer(self, plan: Plan) -> str:
        """The plan as the model should have written it."""
        blocks = [(span, self._names[key]) for key, spans in plan.spans.items() for span in spans]
        blocks += [(extra.span, extra.title) for extra in plan.extras]
        return "\n".join(f"{self._range(span)} {name}" for span, name in sorted(blocks))

    def read(self, reply: str) -> Plan:
        """Takes the plan as it stands, right or wrong. A line that names nothing on the sheet is an extra."""
        spans: dict[str, set[Span]] = defaultdict(set)
        extras: dict[Extra, None] = {}
        for line in reply.splitlines()[:_MAX_LINES]:
            if not (block := self._block(_LIST_MARK.sub("", line[:_MAX_LINE_CHARACTERS]))):
                continue
            if key := self._named(block.title):
                spans[key].add(block.span)
            else:
                extras[block] = None
        if not spans:
            raise ModelError("The model's reply held no plan. Try again, or choose another model.")
        for one in self._problem.fixed:  # a clock time cannot say that an event began yesterday
            if any(self._range(span) == self._range(one.span) for span in spans.get(one.id, ())):
                spans[one.id] = {one.span, *(s for s in spans[one.id] if self._range(s) != self._range(one.span))}
        return Plan(spans={key: tuple(sorted(own)) for key, own in spans.items()}, extras=tuple(extras))

    def _line(self, one: Fixed | Task, constraints: list[str]) -> str:
        return f"- {quoted(self._names[one.id])}" + (f": {', '.join(constraints)}" if constraints else "")

    def _constraints(self, task: Task) -> Iterator[str]:
        least, most, horizon = task.min_minutes, task.max_minutes, self._problem.horizon
        if least and most:
            yield f"{least} min" if least == most else f"{least} to {most} min"
        elif least or most:
            yield f"at least {least} min" if least else f"at most {most} min"
        if task.chunk_minutes:
            yield f"may be split into parts of at least {task.chunk_minutes} min"
        yield from (f"after {quoted(self._names[key])}" for key in (*task.after, *task.needs) if key in self._names)
        for lag in self._problem.lags:
            if lag.second == task.id and lag.first in self._names:
                yield f"starts {lag.text} after {quoted(self._names[lag.first])} ends"
            elif lag.first == task.id and lag.second in self._names:
                yield f"ends {lag.text} before {quoted(self._names[lag.second])} starts"
        if task.windows and (windows := intersection(task.windows, [horizon])) != [horizon]:
            yield " or ".join(f"between {self._clock(span.start)} and {self._clock(span.end)}" for span in windows)
        if task.place:
            yield f"in {quoted(task.place)}"
        if task.focus and self._problem.caps:
            yield "focus work"

    def _day_rules(self) -> Iterator[str]:
        problem = self._problem
        if problem.gap_minutes:
            yield f"Leave {problem.gap_minutes} min between events."
        yield from (f"At most {cap.minutes} min of focus work." for cap in problem.caps)
        places = {one.place for one in problem.fixed} | {task.place for task in problem.tasks} | {problem.origin}
        if problem.origin:
            yield f"The day starts in {quoted(problem.origin)}."
        for here, row in problem.travel_minutes.items():
            ways = [f"{quoted(there)} {minutes}" for there, minutes in row.items() if there in places and minutes]
            if here in places and ways:
                yield f"Minutes of travel from {quoted(here)} to: {', '.join(ways)}."

    def _block(self, line: str) -> Extra | None:
        found = next((found for found in _RANGE.finditer(line) if _is_of_clocks(found[1], found[2])), None)
        if not found or not (first := parse_clock(found[1])) or not (last := parse_clock(found[2])):
            return None
        start, end = first.as_written(), last.as_written()
        if last.half and not first.half and 1 <= first.hour <= 12:  # "2-3 pm"
            start, end = clock_range(first._replace(full=False), last._replace(full=False))
        before = re.sub(r"\b(at|from|between)\s*$", "", line[: found.start()]).strip(_DECORATION)
        title = shown(before or line[found.end() :].strip(_DECORATION))
        if start == end or not title:
            return None
        horizon, zone = self._problem.horizon, self._problem.zone
        day = day_of(horizon.start, zone)
        if minute_at(day, start, zone) < horizon.start and minute_at(day + ONE_DAY, start, zone) < horizon.end:
            day += ONE_DAY
        span = Span(minute_at(day, start, zone), minute_at(day if end > start else day + ONE_DAY, end, zone))
        return Extra(title=title, span=span) if span.minutes > 0 else None

    def _named(self, title: str) -> str | None:
        """The longest name that the title holds as whole words: models add remarks, and drop punctuation."""
        said = _bare(title)
        held = [key for key, name in self._names.items() if _bare(name) in said]
        return max(held, key=lambda key: len(self._names[key]), default=None)

    def _range(self, span: Span) -> str:
        return f"{self._clock(span.start)}-{self._clock(span.end)}"

    def _clock(self, minute: int) -> str:
        return f"{to_moment(minute, self._problem.zone):%H:%M}"


def _surroundings(one: Fixed) -> Iterator[str]:
    if one.before or one.after:
        yield f"keep {one.before} min free before it and {one.after} after"
    if one.place:
        yield f"in {quoted(one.place)}"


def _distinct_names(things: list[Fixed | Task]) -> Mapping[str, str]:
    seen: Counter[str] = Counter()
    names = {}
    for one in things:
        name = shown(one.title, _MAX_NAME_CHARACTERS)
        name = name if _bare(name).strip() else "Untitled"
        seen[_bare(name)] += 1
        names[one.id] = name if seen[_bare(name)] == 1 else f"{name} #{seen[_bare(name)]}"
    return names


def _bare(title: str) -> str:
    words = re.findall(r"[^\W_]+", title_key(title))
    return f" {' '.join(words)} "


def _is_of_clocks(start: str, end: str) -> bool:
    """Unlike "chapters 2-3"."""
    return end.lower().rstrip(". ").endswith("m") or not (start.strip().isdigit() or end.strip().isdigit())
