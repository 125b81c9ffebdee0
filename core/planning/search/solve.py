"""The stages of the search: construct, place more, keep more, polish. A valid plan is at hand after each step."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from core.domain.watch import Watch
from core.planning.search.construct import by_urgency, by_worth, fill, homes_of, laid_out, restored
from core.planning.search.improve import SMALL, Improver
from core.planning.search.layout import Layout
from core.planning.search.objective import Objective
from core.planning.search.placing import pleasant, snug
from core.planning.search.polish import Polish
from core.planning.search.space import Blocks, Job, Space

_CROWDED = 0.2  # the share of jobs that the first pass may leave out

Finish = Callable[[Layout, list[Job], Watch], None]
"""Chooses among the plans that place and keep as much. It is given the jobs that are newly placed."""


class SearchResult(NamedTuple):
    layout: Layout
    proven: bool  # no plan places more


def search(space: Space, finish: Finish, watch: Watch) -> SearchResult:
    """Planning again from the result gives the same result, because it ends only on a plan that passes the very
    attempt with which that second search would begin."""
    homes = homes_of(space, space.problem.previous)
    layout, settled = restored(space, homes), dict[Job, Blocks]()
    if not (homes and _is_intact(layout)):
        layout = _constructed(layout, watch)
        proven = Improver(layout, watch).place_more()
        settled = _completed(layout, settled, finish, watch)
        if proven:
            return SearchResult(layout, True)
    while True:
        attempt = laid_out(space, layout.blocks, dict(layout.blocks))  # it knows these blocks, and no history
        proven = Improver(attempt, watch).try_briefly()
        if attempt.weight == layout.weight:
            return SearchResult(layout, proven)
        layout = laid_out(space, attempt.blocks, homes)
        settled = _completed(layout, settled, finish, watch)
        if proven:
            return SearchResult(layout, True)


def polish(layout: Layout, jobs: list[Job], watch: Watch) -> None:
    Polish(Objective(layout), watch).run(jobs)


def _completed(layout: Layout, settled: Mapping[Job, Blocks], finish: Finish, watch: Watch) -> dict[Job, Blocks]:
    if layout.kept < len(layout.homes):
        Improver(layout, watch).keep_more()
    placed = [job for job in layout.space.jobs if job in layout.blocks and not layout.is_home(job)]
    if unsettled := [job for job in placed if layout.blocks[job] != settled.get(job)]:
        finish(layout, unsettled, watch)
    return dict(layout.blocks)


def _constructed(start: Layout, watch: Watch) -> Layout:
    """Pleasant if that loses little. When much is left out, what is worth most must choose first."""
    space, kept = start.space, dict(start.blocks)
    fill(start, by_urgency(start.missing()), partial(pleasant, Objective(start)), watch)
    start.prune(0)
    if len(start.missing()) <= _CROWDED * max(len(space.jobs), SMALL):
        return start
    packed = laid_out(space, kept, start.homes)
    fill(packed, by_worth(packed.missing()), partial(snug, packed, Random(0)), watch)
    packed.prune(0)
    return max(start, packed, key=lambda layout: layout.score)


def _is_intact(layout: Layout) -> bool:
    mark = layout.mark()
    layout.prune(0)
    intact = layout.kept == len(layout.homes)
    layout.undo(mark)
    return intact
