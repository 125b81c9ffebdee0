"""Every plan of a tiny problem, judged by the verifier alone."""

from itertools import combinations

from core.domain.plan import Plan, Unplaced
from core.domain.time import Span
from core.planning.verify import violations
from tests.support.problems import score


def valid_plans(formulation, worth_checking=lambda spans: True):
    fixed = {one.id: (one.span,) for one in formulation.fixed}
    options = [(one.id, list(_options(formulation, one))) for one in formulation.tasks]
    for spans in _combinations(options, [one.span for one in formulation.fixed]):
        if worth_checking(spans):
            left_out = tuple(Unplaced(task=one.id, reason="-") for one in formulation.tasks if one.id not in spans)
            if not violations(formulation, Plan(spans=fixed | spans, unplaced=left_out)):
                yield fixed | spans


def best_score(formulation):
    records = [score(formulation, {})]
    for spans in valid_plans(formulation, lambda spans: score(formulation, spans) > records[-1]):
        records.append(score(formulation, spans))
    return records[-1]


def _options(formulation, task):
    windows = [formulation.horizon] if task.windows is None else task.windows
    blocks = [
        block
        for start in range(*formulation.horizon)
        for end in range(start + 1, min(start + task.max_minutes, formulation.horizon.end) + 1)
        if any(window.contains(block := Span(start, end)) for window in windows)
    ]
    parts = [block for block in blocks if task.chunk_minutes and block.minutes >= task.chunk_minutes]
    for own in [*zip(blocks), *(pair for pair in combinations(parts, 2) if pair[0].end <= pair[1].start)]:
        if (task.min_minutes or 1) <= sum(block.minutes for block in own) <= task.max_minutes:
            yield own


def _combinations(options, taken):
    if not options:
        yield {}
        return
    (key, choices), *rest = options
    for own in choices:
        if not any(block.overlaps(other) for block in own for other in taken):
            for spans in _combinations(rest, [*taken, *own]):
                yield {key: own} | spans
    yield from _combinations(rest, taken)
