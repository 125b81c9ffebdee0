"""Problems and plans as JSON Lines."""

import datetime as dt
import json
from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from typing import Any
from zoneinfo import ZoneInfo

from core.domain.errors import InvalidInput
from core.domain.plan import Plan
from core.domain.problem import Cap, Fixed, Problem, Task
from core.domain.time import Span, to_moment, zone_named
from core.planning.fields import Fields
from core.planning.limits import check_limits

_RANKS = {"low": 0, "normal": 1, "high": 2}


def read_problems(text: str) -> list[Problem]:
    """All of them, or one error that names the first bad line."""
    problems = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if line := line.strip().lstrip("\ufeff"):  # files that were joined have a mark at each seam
            try:
                problems.append(read_problem(_parse(line)))
            except InvalidInput as error:
                raise InvalidInput(f"Line {number}: {error}") from None
    return problems


def read_problem(document: object) -> Problem:
    zone = zone_named(Fields(document, "the problem", dt.UTC).text("zone"))
    fields = Fields(document, "the problem", zone)
    horizon = fields.span("from", "to")
    items = [item.named(f'item "{item.text("id")}"') for item in fields.objects("items", required=True)]
    fixed = tuple(_fixed(item) for item in items if _kind(item) == "event")
    problem = Problem(
        id=fields.optional_text("id") or "",
        zone=zone,
        horizon=horizon,
        fixed=fixed,
        tasks=tuple(_task(item) for item in items if _kind(item) != "event"),
        gap_minutes=fields.minutes("gap_minutes", least=0) or 0,
        travel_minutes=fields.table("travel_minutes"),
        origin=fields.optional_text("origin"),
        caps=_caps(fields),
        previous=_previous(fields),
    )
    check_limits(problem)
    _check_references(items)
    return problem


def plan_document(problem: Problem, plan: Plan, ms: float) -> dict[str, Any]:
    def times(span: Span) -> dict[str, str]:
        return {"start": _iso(span.start, problem.zone), "end": _iso(span.end, problem.zone)}

    blocks = sorted((span, key) for key, spans in plan.spans.items() for span in spans)
    return {
        "id": problem.id,
        "blocks": [{"item": key, **times(span)} for span, key in blocks],
        "unplaced": [
            {"item": entry.task, "reason": entry.reason, "conflicts": entry.conflicts, "impossible": entry.impossible}
            for entry in plan.unplaced
        ],
        "optimal": plan.optimal,
        "ms": round(ms, 2),
        "violations": plan.violations,
        "extras": [{"title": extra.title, **times(extra.span)} for extra in plan.extras],
        "notes": plan.notes,
    }


def _iso(minute: int, zone: ZoneInfo) -> str:
    return to_moment(minute, zone).isoformat(timespec="minutes")


def _parse(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f" ({error.msg} at column {error.colno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InvalidInput(f"This is not valid JSON{cause}. Put each problem on one line.") from None


def _kind(item: Fields) -> str:
    return item.choice("kind", ("event", "habit", "todo"), "todo")


def _fixed(item: Fields) -> Fixed:
    return Fixed(
        id=item.text("id"),
        title=item.optional_text("title") or item.text("id"),
        span=item.span("start", "end", may_be_empty=True),
        place=item.optional_text("place"),
        before=item.minutes("before_minutes", least=0) or 0,
        after=item.minutes("after_minutes", least=0) or 0,
        focus=item.flag("focus"),
    )


def _task(item: Fields) -> Task:
    least, most = item.minutes("min_minutes", least=0), item.minutes("max_minutes")
    if least and most and least > most:
        raise item.error("min_minutes", f"is {least}, more than max_minutes ({most}). Swap or change them")
    rank, windows, deadline = item.integer("rank"), item.spans("windows"), item.optional_time("deadline")
    if deadline is None and windows and _kind(item) == "todo":
        deadline = max(window.end for window in windows)
    return Task(
        id=item.text("id"),
        title=item.optional_text("title") or item.text("id"),
        kind="habit" if _kind(item) == "habit" else "todo",
        rank=_RANKS[item.choice("priority", tuple(_RANKS), "normal")] if rank is None else rank,
        min_minutes=least or None,
        max_minutes=most,
        windows=windows,
        chunk_minutes=item.minutes("chunk_minutes"),
        one_block_a_day=item.flag("one_block_a_day"),
        after=item.texts("after"),
        needs=item.texts("needs"),
        next_day=item.flag("next_day"),
        series=item.optional_text("series"),
        place=item.optional_text("place"),
        focus=item.flag("focus"),
        ideal_minutes=item.minutes("ideal_minutes"),
        good_starts=item.spans("good_starts") or (),
        ideal_starts=item.times("ideal_starts"),
        deadline=deadline,
        group=item.optional_text("group"),
    )


def _caps(fields: Fields) -> tuple[Cap, ...]:
    caps = []
    for cap in sorted(fields.objects("caps"), key=lambda cap: cap.span("from", "to")):
        minutes = cap.minutes("minutes", least=0)
        if minutes is None:
            raise cap.error("minutes", "is missing")
        caps.append(Cap(cap.span("from", "to"), minutes))
        if len(caps) > 1 and caps[-2].span.overlaps(caps[-1].span):
            raise fields.error("caps", "must not overlap each other")
    return tuple(caps)


def _previous(fields: Fields) -> dict[str, tuple[Span, ...]]:
    """Blocks of items that are gone since are harmless, so an earlier plan can be passed as it is."""
    spans = defaultdict(list)
    for block in fields.objects("previous"):
        spans[block.text("item")].append(block.span("start", "end", may_be_empty=True))
    return {key: tuple(sorted(own)) for key, own in spans.items()}


def _check_references(items: list[Fields]) -> None:
    counts = Counter(item.text("id") for item in items)
    earlier = {}
    for item in items:
        if counts[item.text("id")] > 1:
            raise item.error("id", "is used twice. Give each item its own")
        for name in ("after", "needs"):
            if unknown := [key for key in item.texts(name) if key not in counts]:
                raise item.error(name, f'names "{unknown[0]}", but no item has that id')
        earlier[item.text("id")] = item.texts("after") + item.texts("needs")
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        titles = {item.text("id"): item.optional_text("title") for item in items}
        names = [f'"{key}" ({titles[key]})' if titles[key] not in (None, key) else f'"{key}"' for key in error.args[1]]
        shown = names[::-1] if len(names) <= 12 else [*names[:-11:-1], "...", names[0]]
        raise InvalidInput(f"The order is a cycle: {' after '.join(shown)}. Remove one of these links.") from None
