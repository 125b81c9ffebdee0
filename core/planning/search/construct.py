"""The first plan: what the previous plan had, where it still fits, and then one job after another."""

from collections.abc import Mapping, Sequence

from core.domain.watch import Watch
from core.planning.search.layout import Layout
from core.planning.search.placing import Finder
from core.planning.search.space import Blocks, Job, Space, in_order
from core.planning.stn import UNBOUNDED


def homes_of(space: Space, previous: Mapping[str, Blocks]) -> dict[Job, Blocks]:
    return {job: tuple(sorted(blocks)) for job in space.jobs if (blocks := previous.get(job.task.id))}


def laid_out(space: Space, blocks: Mapping[Job, Blocks], homes: Mapping[Job, Blocks]) -> Layout:
    """Of blocks that are known to be valid."""
    layout = Layout(space, homes)
    layout.assign({job: blocks[job] for job in space.jobs if job in blocks})
    return layout


def restored(space: Space, homes: Mapping[Job, Blocks]) -> Layout:
    """Jobs whose `needs` are missing stay for now: prune once those have had their turn."""
    layout = Layout(space, homes)
    route, layout.route = layout.route, None  # a leg may rely on a stop that is not back yet, so travel comes last
    for job in sorted(homes, key=homes.__getitem__):
        if job.possible and layout.fits(job, homes[job]):
            layout.put(job, homes[job])
    if route:
        layout = laid_out(space, layout.blocks, homes)
        layout.drop_stranded()
    return layout


def by_urgency(jobs: Sequence[Job]) -> list[Job]:
    """Those with the least choice first, whatever their rank: the best order when everything fits."""
    return sorted(
        jobs, key=lambda job: (min(job.rooms.minutes, job.hopeful.minutes) - job.least) // 60 * 1000 - job.least
    )


def by_worth(jobs: Sequence[Job]) -> list[Job]:
    """The highest rank first, and in it the shortest: the best order when much must be left out."""
    return sorted(jobs, key=lambda job: (-job.weight, job.least, job.rooms.hull.end))


def fill(layout: Layout, jobs: Sequence[Job], find: Finder, watch: Watch) -> None:
    """Places those that there is room for. The caller prunes."""
    too_long: dict[int, int] = {}  # by sort; room only shrinks here
    for job in in_order(jobs):
        if job in layout.blocks or job.least >= too_long.get(job.sort, UNBOUNDED):
            continue
        watch.check()
        if all(other in layout.blocks for other in job.needs) and (blocks := find(job)):
            layout.put(job, blocks)
        else:
            too_long[job.sort] = job.least
