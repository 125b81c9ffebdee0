"""What the planner is measured against. Both know lengths, windows, splitting, order and gaps, and no preferences."""

from itertools import permutations

from ortools.sat.python import cp_model

from core.domain.time import Span, difference, union

DEFAULT_MINUTES = 30


def greedy(problem):
    """First fit, by rank and then by deadline."""
    spans, gap = {one.id: (one.span,) for one in problem.fixed}, problem.gap_minutes
    places = {one.id: one.place for one in (*problem.fixed, *problem.tasks)}
    waiting = {one.id: one for one in sorted(problem.tasks, key=lambda one: (-one.rank, _windows(problem, one)[-1:]))}

    def travel(here, there):
        return problem.travel_minutes.get(here, {}).get(there, 0)

    def place(task):
        for key in task.after + task.needs:
            if key in waiting:
                place(waiting.pop(key))
        if not all(key in spans for key in task.needs):
            return
        ends = [spans[key][-1].end for key in task.after + task.needs if key in spans]
        busy = [Span(0, max([problem.horizon.start + travel(problem.origin, task.place), *ends]))]
        for key, blocks in spans.items():
            there, back = max(gap, travel(task.place, places[key])), max(gap, travel(places[key], task.place))
            busy += [Span(start - there, end + back) for start, end in blocks]
        left, parts = _minutes(task), []
        for free in difference(_windows(problem, task), busy):
            chunk = task.chunk_minutes or left
            length = left if free.minutes >= left else min(free.minutes, left - chunk)
            if left and length >= min(chunk, left):
                parts.append(Span(free.start, free.start + length))
                left -= length
        if not left:
            spans[task.id] = tuple(parts)

    while waiting:
        place(waiting.pop(next(iter(waiting))))
    return spans


def textbook(problem, seconds=1.0):
    """One CP-SAT model of the whole problem, with one worker and no starting plan."""
    model, gap, zero = cp_model.CpModel(), problem.gap_minutes, problem.horizon.start
    busy = union(Span(one.span.start - zero, one.span.end + gap - zero) for one in problem.fixed)
    intervals = [model.new_fixed_size_interval_var(span.start, span.minutes, "") for span in busy]
    parts = {task.id: _parts(model, problem, task, intervals) for task in problem.tasks}
    model.add_no_overlap(intervals)
    ends = {one.id: [(True, one.span.end - zero)] for one in problem.fixed}
    ends |= {key: [(used, end) for used, _, end in own] for key, own in parts.items()}
    ranks, base, value = sorted({task.rank for task in problem.tasks}), len(problem.tasks) + 1, []
    for task in problem.tasks:
        placed, start, _ = parts[task.id][0]
        value.append(base ** (1 + ranks.index(task.rank)) * placed)
        for key in task.after + task.needs:
            for used, end in ends[key]:
                model.add(start >= end).only_enforce_if(placed, used)
        for key in task.needs:
            model.add_implication(placed, ends[key][0][0])
        if before := problem.previous.get(task.id):
            value.append(kept := model.new_bool_var(""))
            model.add_implication(kept, placed)
            model.add(start == before[0].start - zero).only_enforce_if(kept)
    if problem.travel_minutes:
        _add_tour(model, problem, parts)
    model.maximize(sum(value))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, seconds
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return {}
    return {
        key: tuple(Span(zero + solver.value(a), zero + solver.value(b)) for used, a, b in own if solver.value(used))
        for key, own in parts.items()
        if solver.value(own[0][0])
    }


def _minutes(task):
    return task.min_minutes or min(DEFAULT_MINUTES, task.max_minutes or DEFAULT_MINUTES)


def _windows(problem, task):
    windows = (problem.horizon,) if task.windows is None else task.windows
    return sorted(Span(max(start, problem.horizon.start), min(end, problem.horizon.end)) for start, end in windows)


def _parts(model, problem, task, intervals):
    minutes, gap, zero, parts, sizes = _minutes(task), problem.gap_minutes, problem.horizon.start, [], []
    count = max(1, minutes // (task.chunk_minutes or minutes))
    for _ in range(count):
        used = model.new_bool_var("")
        start, end = (model.new_int_var(0, problem.horizon.minutes, "") for _ in range(2))
        size = model.new_int_var(0, minutes, "") if count > 1 else minutes
        intervals.append(model.new_optional_interval_var(start, size + gap, end + gap, used, ""))
        inside = {window: model.new_bool_var("") for window in _windows(problem, task)}
        model.add_exactly_one(~used, *inside.values())
        for window, chosen in inside.items():
            model.add(start >= window.start - zero).only_enforce_if(chosen)
            model.add(end <= window.end - zero).only_enforce_if(chosen)
        if count > 1:
            model.add(size >= task.chunk_minutes * used)
            model.add(size <= minutes * used)
        if parts:
            model.add_implication(used, parts[-1][0])
            model.add(start >= parts[-1][2]).only_enforce_if(used)
        parts.append((used, start, end))
        sizes.append(size)
    if count > 1:
        model.add(sum(sizes) == minutes * parts[0][0])
    return parts


def _add_tour(model, problem, parts):
    """For problems in which every task is a stop of one block."""
    stops = [(problem.origin, model.new_bool_var(""), None, 0), *((t.place, *parts[t.id][0]) for t in problem.tasks)]
    arcs = [(number, number, ~used) for number, (_, used, _, _) in enumerate(stops)]
    for (here, (origin, _, _, end)), (there, (goal, _, start, _)) in permutations(enumerate(stops), 2):
        arcs.append((here, there, taken := model.new_bool_var("")))
        if there:
            model.add(start >= end + problem.travel_minutes.get(origin, {}).get(goal, 0)).only_enforce_if(taken)
    model.add_circuit(arcs)
