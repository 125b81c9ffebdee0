"""Decides where the work goes: cheap repairs first, then CP-SAT on the whole of a small plan or on windows."""


from core.model.time import Span
from core.model.watch import Watch
from core.planning.search.construct import by_worth
from core.planning.search.layout import Layout
from core.planning.search.repair import Repair, with_needs
from core.planning.search.space import Job

SMALL = 36  # jobs that CP-SAT takes on at once, nearly always to a proof
MEDIUM = 130
WINDOW_JOBS = 24
WINDOW_MARGIN = 4 * 1440


class Improver:
    def __init__(self, layout: Layout, watch: Watch) -> None:
        self._layout = layout
        self._watch = watch
        self._repair = Repair(layout, watch)
        self._jobs = [job for job in layout.space.jobs if job.possible]

    def is_overloaded(self) -> bool:
        return len(self._jobs) > SMALL and len(self._layout.missing()) > 0.25 * len(self._jobs)

    def place_more(self, thorough: bool) -> bool:
        """True if no plan places more."""
        layout = self._layout
        if not layout.missing():
            return True
        self._repair.make_way()
        if len(self._jobs) <= SMALL:
            self._chains(steps=6, patience=1500)
            return not layout.missing() or self._whole(20_000)
        self._chains(steps=15, patience=20_000)
        if not layout.missing() or self._is_proven():
            return True
        if thorough:
            self._persist()
        return not layout.missing()

    def keep_more(self) -> None:
        layout = self._layout
        empty = Layout(layout.space, {})
        empty.route = None
        astray = [
            job
            for job in layout.homes
            if not layout.is_home(job) and job.possible and empty.fits(job, layout.homes[job])
        ]
        kept = -1
        while kept < layout.kept:
            kept = layout.kept
            for job in astray:
                if not layout.is_home(job):
                    self._repair.go_home(job)
        if all(map(layout.is_home, astray)):
            return
        if len(self._jobs) <= MEDIUM:
            self._whole(20_000 if len(self._jobs) <= SMALL else 2000)

    def _chains(self, steps: int, patience: int) -> None:
        """Ends when `patience` work in a row, or a few rounds, gained nothing."""
        layout = self._layout
        limit, idle_rounds = layout.work + patience, 0
        while idle_rounds < 3 and (missing := by_worth(layout.missing())):
            idle_rounds += 1
            for job in missing:
                if layout.work > limit:
                    return
                if job not in layout.blocks and self._repair.chain(job, steps, missing):
                    limit, idle_rounds = layout.work + patience, 0

    def _persist(self) -> None:
        layout = self._layout
        patience = 3000 * len(self._jobs)
        limit = layout.work + patience
        while layout.work < limit and (missing := layout.missing()):
            weight = layout.weight
            for job in missing:
                if job not in layout.blocks and layout.work < limit and not self._repair.chain(job, 60, missing):
                    self._window(job, 300)
            if layout.weight > weight:
                limit = layout.work + patience

    def _whole(self, conflicts: int) -> bool:
        from core.planning.search.exact.solver import improve

        return improve(self._layout, self._jobs, self._layout.space.problem.horizon, conflicts, self._watch)

    def _window(self, job: Job, conflicts: int) -> None:
        from core.planning.search.exact.solver import improve

        layout = self._layout
        free = dict.fromkeys(with_needs(layout, [job]))
        for _ in range(12):
            if len(free) < WINDOW_JOBS:
                source = job if len(free) < WINDOW_JOBS // 2 else self._repair.random.choice(list(free))
                free.update(dict.fromkeys(self._repair.neighbourhood(source)))
        spans = [span for other in free for span in layout.blocks.get(other, ())] or [job.hopeful]
        horizon = layout.space.problem.horizon
        within = Span(
            max(horizon.start, min(spans).start - WINDOW_MARGIN), min(horizon.end, max(spans).end + WINDOW_MARGIN)
        )
        improve(layout, [other for other in free if other.possible], within, conflicts, self._watch)

    def _is_proven(self) -> bool:
        """Often the left-out jobs and their closest rivals cannot do better even with the calendar to themselves."""
        layout = self._layout
        missing = layout.missing()
        if len(missing) > SMALL // 2:
            return False
        rivals = [
            job
            for job in self._jobs
            if job not in layout.blocks
            or any(
                job.rooms.hull.overlaps(o.rooms.hull) and job.rooms.hull.minutes <= o.rooms.hull.minutes + 240
                for o in missing
            )
        ]
        if len(rivals) > SMALL:
            return False
        from core.planning.search.exact.solver import cannot_gain

        return cannot_gain(layout, rivals, 500, self._watch)
