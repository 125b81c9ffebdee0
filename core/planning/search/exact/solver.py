"""Runs CP-SAT with one worker and a limit on its work, so that the answer never depends on the machine's load."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from core.domain.time import Span
from core.domain.watch import Watch
from core.planning.search.exact.rules import add_rules
from core.planning.search.exact.variables import Variables
from core.planning.search.layout import Layout
from core.planning.search.space import Blocks, Job, rank_weights

_LARGEST_WEIGHT = 1 << 40
_SECONDS_A_CONFLICT = 5e-5  # of the solver's deterministic time, which counts operations
_WORK_A_SECOND = 7e6


class _Goal:
    """One objective, and its value in the plan to beat."""

    def __init__(self, terms: list[tuple[cp_model.IntVar, int, bool]]) -> None:
        self.expression = cp_model.LinearExpr.weighted_sum([term[0] for term in terms], [term[1] for term in terms])
        self.value = sum(weight for _, weight, holds in terms if holds)


def improve(layout: Layout, jobs: list[Job], within: Span, conflicts: int, watch: Watch) -> bool:
    """Rearranges the jobs if that places or keeps more. True if they are then proven to be at their best."""
    mark, score = layout.mark(), layout.score
    current = layout.lift(jobs)
    variables = Variables(layout, jobs, within, current)
    add_rules(variables, jobs, relaxed=False)
    found, proven = _maximise(variables, current, conflicts, watch)
    layout.assign(found or {})
    layout.prune(mark)
    layout.drop_stranded()
    if found is None or layout.score <= score:
        layout.undo(mark)
        return proven and found is None
    return proven


def cannot_gain(layout: Layout, jobs: list[Job], conflicts: int, watch: Watch) -> bool:
    """True if no more of these jobs could be placed even with all the other jobs gone."""
    empty = Layout(layout.space, {})
    current = {job: layout.blocks[job] for job in jobs if job in layout.blocks}
    variables = Variables(empty, jobs, layout.space.problem.horizon, current)
    add_rules(variables, jobs, relaxed=True)
    found, proven = _maximise(variables, current, conflicts, watch, first_will_do=True)
    layout.work += empty.work
    return proven and found is None


def place_all(layout: Layout, jobs: list[Job], conflicts: int, watch: Watch) -> bool | None:
    """Places every one of the jobs. False if that is impossible, None if the work ran out."""
    mark = layout.mark()
    variables = Variables(layout, jobs, layout.space.problem.horizon, layout.lift(jobs))
    status = cp_model.INFEASIBLE
    if len(variables.choices) == len(jobs):
        add_rules(variables, jobs, relaxed=False)
        variables.model.add_bool_and([choice.placed for choice in variables.choices.values()])
        solver, status = _run(variables, conflicts, watch)
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            layout.assign(variables.read(solver))
            return True
    layout.undo(mark)
    return False if status == cp_model.INFEASIBLE and variables.is_complete else None


def shorten(layout: Layout, jobs: list[Job], conflicts: int, watch: Watch) -> None:
    """Brings the first start and the last end of the plan together, with as many placed by rank and as many kept."""
    horizon, mark, score = layout.space.problem.horizon, layout.mark(), layout.score
    length = layout.ends[-2] - layout.starts[1]
    current = layout.lift(jobs)
    variables = Variables(layout, jobs, horizon, current)
    add_rules(variables, jobs, relaxed=False)
    model, zero = variables.model, variables.zero
    for goal in _goals(variables, current):
        model.add(goal.expression >= goal.value)
    first = model.new_int_var(min(layout.starts[1], zero) - zero, min(layout.starts[1], horizon.end) - zero, "")
    last = model.new_int_var(max(layout.ends[-2], zero) - zero, max(layout.ends[-2], horizon.end) - zero, "")
    for choice in variables.choices.values():
        for part in choice.parts:
            model.add(first <= part.start).only_enforce_if(part.used)
            model.add(last >= part.end).only_enforce_if(part.used)
    volume = sum((job.least + variables.gap) * choice.placed for job, choice in variables.choices.items())
    staying = sum(end - start for start, end in zip(layout.starts, layout.ends, strict=True))
    model.add(last - first >= volume + staying - variables.gap)
    model.add(last - first <= length)
    model.minimize(last - first)
    solver, status = _run(variables, conflicts, watch)
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        layout.assign(variables.read(solver))
        layout.prune(mark)
    if layout.score < score:
        layout.undo(mark)


def _maximise(
    variables: Variables, current: dict[Job, Blocks], conflicts: int, watch: Watch, first_will_do: bool = False
) -> tuple[dict[Job, Blocks] | None, bool]:
    """Blocks that beat the current ones, if it finds any, and whether nothing better than the outcome exists."""
    model, found, proven = variables.model, None, variables.is_complete
    goals = list(_goals(variables, current))
    for number, goal in enumerate(goals, 1):
        must_gain = found is None and number == len(goals)
        model.add(goal.expression >= goal.value + must_gain if found is None else True)
        model.maximize(goal.expression)
        solver, status = _run(variables, conflicts, watch, first_will_do and must_gain)
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            return found, proven and must_gain and status == cp_model.INFEASIBLE
        proven &= status == cp_model.OPTIMAL
        value = solver.value(goal.expression)
        if found is not None or value > goal.value:
            found = variables.read(solver)
        model.add(goal.expression >= value)
    return found, proven


def _goals(variables: Variables, current: dict[Job, Blocks]) -> Iterator[_Goal]:
    """The objective, in as few stages as keep its weights within 64 bits. Keeping a job counts as the lowest rank."""
    homes = variables.layout.homes
    terms = [(job.weight, choice.placed, job in current) for job, choice in variables.choices.items()]
    terms += [(0, c.kept, current.get(job) == homes[job]) for job, c in variables.choices.items() if c.kept is not None]
    while terms:
        weights = rank_weights(rank for rank, _, _ in terms)
        top = max(weights.values())
        floor = min(rank for rank, weight in weights.items() if top // weight < _LARGEST_WEIGHT)
        yield _Goal(
            [(literal, weights[rank] // weights[floor], holds) for rank, literal, holds in terms if rank >= floor]
        )
        terms = [term for term in terms if term[0] < floor]


def _run(
    variables: Variables, conflicts: int, watch: Watch, first_will_do: bool = False
) -> tuple[cp_model.CpSolver, cp_model.CpSolverStatus]:
    watch.check()
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.max_number_of_conflicts = conflicts
    parameters.max_deterministic_time = conflicts * _SECONDS_A_CONFLICT
    parameters.stop_after_first_solution = first_will_do
    parameters.catch_sigint_signal = False
    # These models are small and already tight: the solver's own preparation would take most of the time.
    parameters.cp_model_probing_level = 0
    parameters.symmetry_level = 0
    parameters.max_presolve_iterations = 1
    status = solver.solve(variables.model)
    watch.check()
    size = len(variables.model.proto.variables)
    variables.layout.work += 30 * size + round(_WORK_A_SECOND * solver.deterministic_time)
    return solver, status
