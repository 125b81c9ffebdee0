"""SymPlan's choice among valid plans: the least time from the first start to the last end."""

from core.domain.watch import Watch
from core.planning.search.improve import SMALL
from core.planning.search.layout import Layout
from core.planning.search.space import Job

_CONFLICTS = 3_000


def least_span(layout: Layout, _placed_anew: list[Job], watch: Watch) -> None:
    """Nearly always exact for a day. Of a longer plan, only the jobs near both ends are set free."""
    from core.planning.search.exact.solver import shorten

    jobs = [job for job in layout.space.jobs if job.possible]
    if len(jobs) <= SMALL:
        shorten(layout, jobs, _CONFLICTS, watch)
        return
    placed = sorted(layout.blocks, key=layout.blocks.__getitem__)
    ends = dict.fromkeys(placed[: SMALL // 2] + placed[-SMALL // 2 :])
    shorten(layout, list(ends), _CONFLICTS // 3, watch)
