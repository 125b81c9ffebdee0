"""The hard rules as constraints, one function a family."""

from collections import defaultdict
from collections.abc import Iterable

from ortools.sat.python import cp_model

from core.domain.time import Span, union
from core.planning.search.exact.travel import add_travel
from core.planning.search.exact.variables import Choice, Number, Part, Variables
from core.planning.search.space import Job

_MOST_VOLUMES = 40


def add_rules(variables: Variables, free: Iterable[Job], relaxed: bool) -> None:
    """`relaxed`: the other jobs are absent but might be anywhere, so only rules that hold regardless are added."""
    variables.model.add_no_overlap(variables.intervals)
    _volumes(variables)
    _needs(variables, set(free), relaxed)
    _order(variables)
    _greatest_lags(variables)
    _series(variables)
    _one_block_a_day(variables)
    _caps(variables)
    if not relaxed:
        _next_day(variables)
        if variables.layout.route:
            add_travel(variables, variables.layout.route)


def _volumes(variables: Variables) -> None:
    """Implied, but without it the solver needs exponential time to see that ten hours do not go into nine."""
    gap, zero = variables.gap, variables.zero
    by_time: dict[int, list[Choice]] = defaultdict(list)  # a bit for each minute that the job could take up
    for choice in variables.choices.values():
        minutes = 0
        for start, end in choice.rooms:
            minutes |= ((1 << (end + gap - start)) - 1) << (start - zero)
        by_time[minutes].append(choice)
    for minutes in sorted(by_time, key=int.bit_count, reverse=True)[:_MOST_VOLUMES]:
        inside = [choice for other, choices in by_time.items() if other & minutes == other for choice in choices]
        if sum(choice.job.least + gap for choice in inside) > minutes.bit_count():
            variables.model.add(sum((c.job.least + gap) * c.placed for c in inside) <= minutes.bit_count())


def _needs(variables: Variables, free: set[Job], relaxed: bool) -> None:
    model, choices, staying = variables.model, variables.choices, variables.layout.blocks
    for job, choice in choices.items():
        for other in job.needs:
            if other in choices:
                model.add_implication(choice.placed, choices[other].placed)
            elif other in free or not (relaxed or other in staying):
                model.add(choice.placed == 0)
        if any(job in other.needs and other in staying for other in job.later):
            model.add(choice.placed == 1)


def _order(variables: Variables) -> None:
    for job, choice in variables.choices.items():
        for other in job.earlier:
            apart = variables.layout.space.apart(job, other)
            for part in variables.choices[other].parts if other in variables.choices else ():
                for first in choice.first_parts:
                    variables.model.add(first.start >= part.end + apart).only_enforce_if(part.used, first.used)


def _greatest_lags(variables: Variables) -> None:
    model, zero = variables.model, variables.zero

    def ends_from(choice: Choice, minute: Number, *given: cp_model.IntVar) -> None:
        witnesses = [model.new_bool_var("") for _ in choice.parts]
        for part, witness in zip(choice.parts, witnesses, strict=True):
            model.add_implication(witness, part.used)
            model.add(part.end >= minute).only_enforce_if(witness)
        model.add_bool_or(witnesses).only_enforce_if(choice.placed, *given)

    for job, choice in variables.choices.items():
        if not job.is_tethered:
            continue
        start_by, end_from = variables.layout.tether(job)
        if end_from > zero:
            ends_from(choice, end_from - zero)
        for first in choice.first_parts:
            if start_by < first.hull.end:
                model.add(first.start <= start_by - zero).only_enforce_if(first.used)
            for other, lag in job.lags.items():
                if lag.most is not None and lag.second == job.task.id and other in variables.choices:
                    ends_from(variables.choices[other], first.start - lag.most, first.used)


def _days(variables: Variables, part: Part) -> list[int]:
    day = variables.layout.space.day
    return sorted({n for start, end in part.rooms for n in range(day(start), day(end - part.shortest) + 1)})


def _once_a_day(variables: Variables, parts: list[Part], taken: list[int]) -> None:
    by_day: dict[int, list[cp_model.IntVar]] = defaultdict(list)
    for part in parts:
        for day in _days(variables, part):
            by_day[day].append(variables.starts_in(part, variables.layout.space.day_span(day)))
    for day, literals in by_day.items():
        variables.model.add(sum(literals) <= (day not in taken))


def _series(variables: Variables) -> None:
    members: dict[Job, list[Part]] = defaultdict(list)
    for job, choice in variables.choices.items():
        if len(job.series) > 1:
            members[job.series[0]] += choice.first_parts
    for job, parts in members.items():
        _once_a_day(variables, parts, variables.layout.series_days(job))


def _one_block_a_day(variables: Variables) -> None:
    for job, choice in variables.choices.items():
        if job.task.one_block_a_day and len(choice.parts) > 1:
            _once_a_day(variables, choice.parts, [])


def _caps(variables: Variables) -> None:
    layout = variables.layout
    focus = [choice for job, choice in variables.choices.items() if job.task.focus]
    for cap, left in zip(layout.space.caps, layout.focus_left, strict=True):
        near = [choice for choice in focus if any(room.overlaps(cap.span) for room in choice.rooms)]
        parts = [part for choice in near for part in choice.parts if part.hull.overlaps(cap.span)]
        if parts:
            sizes = [variables.size_if(part, variables.starts_in(part, cap.span)) for part in parts]
            variables.model.add(sum(sizes) <= max(0, left))
    if layout.space.caps:
        _cap_volume(variables, focus)


def _cap_volume(variables: Variables, focus: list[Choice]) -> None:
    """Implied: the jobs that are always under some cap share what the caps leave."""
    layout = variables.layout
    capped = union(cap.span for cap in layout.space.caps)
    inside = [c for c in focus if all(any(span.contains(room) for span in capped) for room in c.rooms)]
    rooms = union(room for choice in inside for room in choice.rooms)
    caps = zip(layout.space.caps, layout.focus_left, strict=True)
    left = sum(max(0, left) for cap, left in caps if any(room.overlaps(cap.span) for room in rooms))
    if inside:
        variables.model.add(sum(choice.job.least * choice.placed for choice in inside) <= left)


def _next_day(variables: Variables) -> None:
    """No earlier job ends on its own day, and if there is any, one ends on the day before."""
    model, layout, zero = variables.model, variables.layout, variables.zero
    for job, choice in variables.choices.items():
        if not job.task.next_day:
            continue
        free = [variables.choices[other] for other in job.earlier if other in variables.choices]
        ends: list[tuple[Number, list[cp_model.IntVar]]] = [(p.end, [p.used]) for c in free for p in c.parts]
        ends += [(end - zero, []) for end in layout.earlier_ends(job)]
        for first in choice.first_parts if ends else ():
            for day in _days(variables, first):
                today = variables.starts_in(first, layout.space.day_span(day))
                eve = Span(*(edge - zero for edge in layout.space.day_span(day - 1)))
                on_eve = [model.new_bool_var("") for _ in ends]
                for (end, used), witness in zip(ends, on_eve, strict=True):
                    model.add(end <= eve.end).only_enforce_if(today, *used)
                    model.add(end > eve.start).only_enforce_if(witness)
                    model.add_bool_and(used).only_enforce_if(witness)
                for _, used in ends:
                    model.add_bool_or(on_eve).only_enforce_if(today, *used)
