"""Decides where the work goes: cheap repairs first, then CP-SAT on the whole of a small plan or on windows."""

from itertools import count

from core.domain.time import Span
from core.domain.watch import Watch
from core.planning.search.construct import by_worth
from core.planning.search.layout import Layout
from core.planning.search.repair import Repair, with_needs
from core.planning.search.space import Job

SMALL = 36  # jobs that CP-SAT takes on at once, nearly always to a proof
_MEDIUM = 130  # it also does, if all are placed and only the keeping is in question
_FEW = 2  # with no more left out, everything may well fit
_JOBS_A_MISS = 50  # and so it may with one more left out for each so many jobs
_WINDOW_JOBS = 22  # that CP-SAT rearranges in one window
_WINDOW_SPLITS = 3  # a job that may be split costs as much as ten others
_WINDOW_MARGIN = 4 * 1440  # minutes before and after their blocks in which they may land
_WINDOW_TARGETS = 3  # left-out jobs that get a window each in one round
_NEIGHBOUR_MARGINS = (10, 90)  # minutes around a moved block in which jobs join its window, the nearest first
_RIVAL_LEEWAYS = (0, 240)  # minutes of choice that a rival in a proof may have beyond the left-out job's

# Limits on conflicts in CP-SAT
_PROOF = 20_000
_BRIEF = 150

# Limits on work, in the layout's steps
_SMALL_TRY = 1_500  # enough for a few short chains
_QUICK = 9_000  # a try at a large plan, which every re-plan makes
_QUICK_A_JOB = 200
_REGAIN = 50_000  # to win back what the previous plan had
_PATIENCE = 60_000  # a first plan's search for more
_PATIENCE_A_JOB = 800

# Rounds of repair: the most steps that a chain may take in each round. Longer chains find more, and cost more.
_WINDOW = 0  # in place of a length: CP-SAT solves a window around the job
_SMALL_ROUNDS = (6, 6, 6)  # may spare a small plan the loading of CP-SAT
_QUICK_ROUNDS = (5, 15)
_CHECK_ROUNDS = (10,)  # only asks whether everything fits
_REGAIN_ROUNDS = (4, 8, 15, 30, 30)  # short chains first, as they move the least
_LAST_REGAIN_ROUNDS = (_WINDOW, 40, 40)
_FIRST_PLAN_ROUNDS = (10, 30, _WINDOW) * 4
_LAST_JOBS_ROUNDS = (40, 100, _WINDOW) * 20  # when so few are left out that everything may fit


class Improver:
    def __init__(self, layout: Layout, watch: Watch) -> None:
        self._layout = layout
        self._watch = watch
        self._repair = Repair(layout, watch)
        self._jobs = [job for job in layout.space.jobs if job.possible]

    def try_briefly(self) -> bool:
        """Tries briefly to place more, or to the end if the plan is small. True if no plan places more."""
        layout = self._layout
        if not layout.missing():
            return True
        self._repair.make_way()
        if len(self._jobs) <= SMALL:
            self._rounds(self._jobs, _SMALL_ROUNDS, _SMALL_TRY, 10 * _SMALL_TRY)
            return not layout.missing() or self._whole(_PROOF)
        self._rounds(self._jobs, _QUICK_ROUNDS, _QUICK, 10 * _QUICK + _QUICK_A_JOB * len(self._jobs))
        if not layout.missing() or self._is_proven():
            return True
        self._insist()
        return not layout.missing()

    def place_more(self) -> bool:
        """At length for a first plan. A re-plan must be quick, and fights only for what it had."""
        layout = self._layout
        if len(self._jobs) <= SMALL:
            return self.try_briefly()
        if layout.homes:
            self._repair.make_way()
            self._rounds(list(layout.homes), _REGAIN_ROUNDS, _REGAIN // 4, _REGAIN)
            if len(layout.missing()) <= _FEW and any(job in layout.homes for job in layout.missing()):
                self._rounds(list(layout.homes), _LAST_REGAIN_ROUNDS, _REGAIN, 2 * _REGAIN)
            return not layout.missing()
        if self.try_briefly():
            return True
        patience = _PATIENCE + _PATIENCE_A_JOB * len(self._jobs)
        self._rounds(self._jobs, _FIRST_PLAN_ROUNDS, patience // 2, min(patience, 3 * _PATIENCE))
        if not layout.missing() or self._is_proven():
            return True
        if len(layout.missing()) <= _FEW + len(self._jobs) // _JOBS_A_MISS:
            self._rounds(self._jobs, _LAST_JOBS_ROUNDS, patience, 4 * patience)
        return not layout.missing()

    def repair(self, jobs: list[Job]) -> None:
        """Makes way for those by moving what is around them, or dropping what ranks lower. It never calls CP-SAT."""
        self._repair.make_way()
        self._rounds(jobs, _QUICK_ROUNDS, _QUICK // 2, _QUICK)

    def places_all(self, prove: bool = False) -> bool | None:
        """False if that is impossible, None if it stays open. Only with `prove` does a large plan go to CP-SAT."""
        layout, is_small = self._layout, len(self._jobs) <= SMALL
        self._repair.make_way()
        self._rounds(self._jobs, _CHECK_ROUNDS, _SMALL_TRY, _QUICK)
        if not layout.missing():
            return True
        if not (is_small or (prove and len(self._jobs) <= 2 * _MEDIUM)):
            return None
        from core.planning.search.exact.solver import place_all

        return place_all(layout, self._jobs, _PROOF // 10 if is_small else _BRIEF, self._watch)

    def keep_more(self) -> None:
        layout = self._layout
        empty = Layout(layout.space, {})
        empty.route = None  # another stop can make a leg possible
        homes = [(job, home) for job, home in layout.homes.items() if job.possible and not layout.is_home(job)]
        astray = [job for job, home in homes if empty.fits(job, home)]
        kept = -1
        while kept < layout.kept:
            kept = layout.kept
            for job in astray:
                if not layout.is_home(job):
                    self._repair.go_home(job)
        if all(map(layout.is_home, astray)):
            return
        if len(self._jobs) <= SMALL:
            self._whole(_PROOF)
            return
        limit = layout.work + min(_REGAIN, _SMALL_TRY * (len(astray) + 1))
        while layout.work < limit and (astray := [job for job in astray if not layout.is_home(job)]):
            self._repair.regroup(self._repair.random.choice(astray))
        is_medium = len(self._jobs) <= _MEDIUM and not layout.space.caps  # caps tie all the days' sums together
        if astray and not layout.missing() and not (is_medium and self._whole(4 * _BRIEF)):
            self._solve_window(self._around_home(astray[0]))

    def _insist(self) -> None:
        """The most valuable left-out jobs get all of their windows rearranged, if those are not too full of jobs."""
        layout = self._layout
        for number, job in enumerate(_least_demanding(layout.missing())[:_FEW]):
            rivals = list({other: None for room in job.rooms.spans[:SMALL] for other in layout.jobs_in(*room)})
            if job not in layout.blocks and len(rivals) <= 2 * SMALL:
                self._repair.rebuild(job, rivals)
            outranks = any(other.weight < job.weight for other in rivals)
            if not number and outranks and job not in layout.blocks and len(rivals) <= _WINDOW_JOBS:
                self._solve_window([*with_needs(layout, [job]), *rivals])

    def _rounds(self, jobs: list[Job], lengths: tuple[int, ...], patience: int, most: int) -> None:
        """Gives each left-out job a chain of each length in turn.

        Ends when all the lengths or `patience` work in a row gained nothing, or after the `most` work.
        """
        layout = self._layout
        stop, limit, idle = layout.work + most, layout.work + patience, 0
        for number in count():
            targets = _least_demanding([job for job in jobs if job.possible and job not in layout.blocks])
            if not targets or idle == len(lengths):
                return
            idle, steps = idle + 1, lengths[number % len(lengths)]
            for job in targets[:_WINDOW_TARGETS] if steps == _WINDOW else targets:
                weight = layout.weight
                if layout.work > min(stop, limit):
                    return
                if job in layout.blocks:
                    continue
                if steps != _WINDOW:
                    self._repair.chain(job, steps, targets, seed=1000 * number + steps)
                else:
                    self._solve_window(self._around(job))
                if layout.weight > weight:
                    limit, idle = layout.work + patience, 0

    def _whole(self, conflicts: int) -> bool:
        from core.planning.search.exact.solver import improve

        return improve(self._layout, self._jobs, self._layout.space.problem.horizon, conflicts, self._watch)

    def _around(self, job: Job) -> list[Job]:
        free = dict.fromkeys(with_needs(self._layout, [job]))
        for _ in range(_WINDOW_JOBS // 2):
            source = job if len(free) < _WINDOW_JOBS // 2 else self._repair.random.choice(list(free))
            free.update(dict.fromkeys(self._repair.neighbourhood(source)))
        return list(free)[:_WINDOW_JOBS]

    def _around_home(self, job: Job) -> list[Job]:
        """The job, the others that are not at home, and the neighbours of their old and new places."""
        layout = self._layout
        moved = [other for other in layout.blocks if other is not job and not layout.is_home(other)]
        moved.sort(key=lambda other: (abs(layout.blocks[other][0].start - layout.homes[job][0].start), other.index))
        moved = [job, *moved[: _WINDOW_JOBS // 2]]
        places = [span for other in moved for span in layout.homes.get(other, ()) + layout.blocks.get(other, ())]
        near = [other for pad in _NEIGHBOUR_MARGINS for a, b in places for other in layout.jobs_in(a - pad, b + pad)]
        return list(dict.fromkeys(moved + near))[:_WINDOW_JOBS]

    def _solve_window(self, jobs: list[Job]) -> None:
        from core.planning.search.exact.solver import improve

        layout, horizon = self._layout, self._layout.space.problem.horizon
        spans = [span for job in jobs for span in layout.blocks.get(job, ())] or [jobs[0].hopeful]
        start, end = min(spans).start - _WINDOW_MARGIN, max(spans).end + _WINDOW_MARGIN
        within = Span(max(horizon.start, start), min(horizon.end, end))
        spared = [job for job in jobs if job.chunk][_WINDOW_SPLITS:]
        improve(layout, [job for job in jobs if job.possible and job not in spared], within, _BRIEF, self._watch)

    def _is_proven(self) -> bool:
        """Often the left-out jobs and their closest rivals cannot do better even with the calendar to themselves."""
        missing = self._layout.missing()
        if len(missing) > SMALL // 3:
            return False
        for leeway in _RIVAL_LEEWAYS:
            rivals = [job for job in self._jobs if any(_is_confined(job, other, leeway) for other in missing)]
            if len(rivals) > _WINDOW_JOBS:
                return False
            from core.planning.search.exact.solver import cannot_gain

            if cannot_gain(self._layout, rivals, _BRIEF, self._watch):
                return True
        return False


def _is_confined(job: Job, other: Job, leeway: int) -> bool:
    """Whether the job competes for the other's time, and has hardly any more choice."""
    own, wanted = job.rooms.hull, other.rooms.hull
    if not own.overlaps(wanted) or own.minutes > wanted.minutes + leeway:
        return False
    return any(other.rooms.within(*room) for room in job.rooms.spans)


def _least_demanding(jobs: list[Job]) -> list[Job]:
    """Of jobs that differ only in length, the shortest: where it finds no room, the others will not."""
    alike: dict[tuple[int, int], Job] = {}
    for job in by_worth(jobs):
        alike.setdefault((job.weight, job.sort), job)
    return list(alike.values())
