"""The stages of the search: construct, place more, keep more, polish. A valid plan is at hand after each step."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import NamedTuple

from core.model.watch import Watch
from core.planning.search.construct import by_urgency, by_worth, fill, homes_of, laid_out, restored
from core.planning.search.improve import Improver
from core.planning.search.layout import Layout
from core.planning.search.placing import pleasant, snug
from core.planning.search.polish import Polish
from core.planning.search.space import Blocks, Job, Space
from core.planning.search.taste import Taste

Finish = Callable[[Layout, Watch], None]


class Outcome(NamedTuple):
    layout: Layout
    proven: bool  # no plan places more


def search(space: Space, finish: Finish, watch: Watch) -> Outcome:
    """Planning again from the result gives the same result, because it ends only on a plan that passes the very
    attempt with which that second search would begin."""
    homes = homes_of(space, space.problem.previous)
    layout = restored(space, homes)
    if homes and _is_intact(layout):
        attempt = _attempt(space, layout.blocks, watch)
        if attempt.layout.weight == layout.weight:
            return Outcome(layout, attempt.proven)
        layout, proven = laid_out(space, attempt.layout.blocks, homes), attempt.proven
    else:
        layout = constructed(layout, watch)
        proven = Improver(layout, watch).place_more(thorough=_deserves_effort(layout))
    while True:
        Improver(layout, watch).keep_more()
        finish(layout, watch)
        if proven:
            return Outcome(layout, True)
        attempt = _attempt(space, layout.blocks, watch)
        if attempt.layout.weight == layout.weight:
            return Outcome(layout, attempt.proven)
        layout, proven = laid_out(space, attempt.layout.blocks, homes), attempt.proven


def polish(layout: Layout, watch: Watch) -> None:
    Polish(Taste(layout), watch).run()


def constructed(start: Layout, watch: Watch) -> Layout:
    """Pleasant if that loses little. When much is left out, what is worth most must choose first."""
    space, kept = start.space, dict(start.blocks)
    fill(start, by_urgency(start.missing()), partial(pleasant, Taste(start)), watch)
    start.prune(0)
    if not Improver(start, watch).is_overloaded():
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


def _deserves_effort(layout: Layout) -> bool:
    """A first plan does, and so does one that has lost ground. Other re-plans must be quick."""
    return not layout.homes or layout.weight < sum(job.weight for job in layout.homes)


def _attempt(space: Space, blocks: Mapping[Job, Blocks], watch: Watch) -> Outcome:
    """A brief try at placing more, which depends on these blocks and on nothing that came before."""
    layout = laid_out(space, blocks, dict(blocks))
    return Outcome(layout, Improver(layout, watch).place_more(thorough=False))
