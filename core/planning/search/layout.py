"""A plan in the making: blocks on a timeline, the openings between them, and a log to take changes back."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping

from core.domain.problem import BREAK_MINUTES
from core.domain.time import Span, union
from core.planning.search.route import Route
from core.planning.search.space import Blocks, Job, Space, outermost
from core.planning.stn import UNBOUNDED

Opening = tuple[int, int, int, int, int]
"""First start, last start, latest end, longest block, and the index of the next block on the timeline."""


class Layout:
    def __init__(self, space: Space, homes: Mapping[Job, Blocks]) -> None:
        self.space = space
        self.homes = homes  # where the previous plan had the jobs
        self.blocks: dict[Job, Blocks] = {}
        self.weight = 0
        self.kept = 0
        self.work = 0  # steps taken, which bound the search in place of a clock
        busy = [Span(-UNBOUNDED, -UNBOUNDED), *union(space.fixed.values()), Span(UNBOUNDED, UNBOUNDED)]
        self.starts = [span.start for span in busy]
        self.ends = [span.end for span in busy]
        self.owners: list[Job | None] = [None] * len(busy)
        self.route = Route(space) if space.travels else None
        self.load = [0] * len(space.midnights)  # busy minutes, by day
        for span in busy[1:-1]:
            if span.overlaps(space.problem.horizon):
                self.load[space.day(max(span.start, space.problem.horizon.start))] += min(span.minutes, 600)
        self.focus_left = [cap.minutes for cap in space.caps]
        for thing in space.problem.fixed:
            if thing.focus and (cap := space.cap_at(thing.span.start)) is not None:
                self.focus_left[cap] -= thing.span.minutes
        self._log: list[tuple[Job, Blocks | None]] = []

    @property
    def score(self) -> tuple[int, int]:
        return self.weight, self.kept

    def missing(self) -> list[Job]:
        return [job for job in self.space.jobs if job.possible and job not in self.blocks]

    def is_home(self, job: Job) -> bool:
        return job in self.homes and self.blocks.get(job) == self.homes[job]

    def jobs_in(self, start: int, end: int) -> list[Job]:
        owners = self.owners[bisect_right(self.ends, start) : bisect_left(self.starts, end)]
        return list(dict.fromkeys(job for job in owners if job))

    def blocks_in(self, day: Span) -> Iterator[tuple[Job, Span]]:
        """Those that start in it."""
        for index in range(bisect_left(self.starts, day.start), bisect_left(self.starts, day.end)):
            if job := self.owners[index]:
                yield job, Span(self.starts[index], self.ends[index])

    # Changes

    def put(self, job: Job, blocks: Blocks | None) -> None:
        """Places, moves or (with None) removes a job, unchecked."""
        self._log.append((job, self.blocks.get(job)))
        self._set(job, blocks)

    def lift(self, jobs: Iterable[Job]) -> dict[Job, Blocks]:
        """Takes off those that are placed, and says where they were."""
        lifted = {job: self.blocks[job] for job in jobs if job in self.blocks}
        for job in lifted:
            self.put(job, None)
        return lifted

    def mark(self) -> int:
        return len(self._log)

    def undo(self, mark: int) -> None:
        while len(self._log) > mark:
            self._set(*self._log.pop())

    def changed_since(self, mark: int) -> list[Job]:
        return list(dict.fromkeys(job for job, _ in self._log[mark:]))

    def assign(self, chosen: Mapping[Job, Blocks]) -> None:
        for job, blocks in chosen.items():
            self.put(job, blocks)

    def prune(self, mark: int) -> None:
        """Removes the jobs that the changes since `mark` left without what they rely on."""
        while mark < len(self._log):  # each removal is logged, and so examined in its turn
            job, old = self._log[mark]
            mark += 1
            for other in (job, *job.later):
                if other in self.blocks and not self._is_supported(other):
                    self.put(other, None)
            if self.route and job.task.place is not None:
                for span in old or ():
                    if (index := self.route.stranded(span.start)) is not None:
                        self.put(self.space.jobs[index], None)

    def drop_stranded(self) -> None:
        """Removes jobs until every leg of the route is long enough."""
        while self.route and (index := self.route.first_stranded()) is not None:
            self.put(self.space.jobs[index], None)

    def occupy(self, job: Job, span: Span) -> None:
        """One block, unlogged: for trying out the parts of a split job."""
        index = bisect_left(self.starts, span.start)
        self.starts.insert(index, span.start)
        self.ends.insert(index, span.end)
        self.owners.insert(index, job)
        self._count(job, span.start, span.end - span.start)
        if self.route:
            self.route.add(job, span)

    def vacate(self, job: Job, span: Span) -> None:
        index = bisect_left(self.starts, span.start)
        del self.starts[index], self.ends[index], self.owners[index]
        self._count(job, span.start, span.start - span.end)
        if self.route:
            self.route.remove(job, span)

    def _count(self, job: Job, start: int, minutes: int) -> None:
        self.load[self.space.day(start)] += minutes
        if job.task.focus and (cap := self.space.cap_at(start)) is not None:
            self.focus_left[cap] -= minutes

    def _set(self, job: Job, blocks: Blocks | None) -> None:
        self.work += 2
        if old := self.blocks.pop(job, None):
            self.weight -= job.weight
            self.kept -= old == self.homes.get(job)
            for span in old:
                self.vacate(job, span)
        if blocks:
            self.blocks[job] = blocks
            self.weight += job.weight
            self.kept += blocks == self.homes.get(job)
            for span in blocks:
                self.occupy(job, span)

    # What is allowed

    def reach(self, job: Job) -> Span:
        """Between the placed jobs that it follows and those that follow it."""
        start, end = job.release, min(job.close, job.rooms.hull.end)
        for other in job.earlier:
            if blocks := self.blocks.get(other):
                start = max(start, blocks[-1].end + self.space.apart(job, other))
        for other in job.later:
            if blocks := self.blocks.get(other):
                begins = blocks[0].start
                end = min(end, begins - self.space.apart(job, other))
                if other.task.next_day:
                    end = min(end, self.space.midnights[self.space.day(begins)])
        return Span(start, end)

    def tether(self, job: Job) -> tuple[int, int]:
        """Its latest first start and its earliest last end, by the greatest lags from and to what is placed."""
        start_by, end_from = job.start_by, job.end_from
        for other, lag in job.lags.items():
            if lag.most is not None and (blocks := self.blocks.get(other)):
                if lag.second == job.task.id:
                    start_by = min(start_by, blocks[-1].end + lag.most)
                else:
                    end_from = max(end_from, blocks[0].start - lag.most)
        return start_by, end_from

    def keeps_tether(self, job: Job, blocks: Blocks) -> bool:
        if not job.is_tethered:
            return True
        start_by, end_from = self.tether(job)
        return blocks[0].start <= start_by and end_from <= blocks[-1].end

    def required_day(self, job: Job) -> Span | None:
        """The day on which a job with the next-day rule must start."""
        ends = self.earlier_ends(job) if job.task.next_day else []
        return self.space.day_after(max(ends)) if ends else None

    def earlier_ends(self, job: Job) -> list[int]:
        ends = [self.blocks[other][-1].end for other in job.earlier if other in self.blocks]
        return ends if job.fixed_end is None else [*ends, job.fixed_end]

    def openings(self, job: Job, need: int, within: Span, parts: Iterable[Span] = ()) -> Iterator[Opening]:
        """Where a block of at least `need` minutes can go, earliest first. `parts` are the job's other blocks."""
        free = self._openings(job, need, within, parts)
        return self._tethered(job, need, free, list(parts)) if job.is_tethered else free

    def _openings(self, job: Job, need: int, within: Span, parts: Iterable[Span]) -> Iterator[Opening]:
        free = self._free(job, need, within, self.route)
        task = job.task
        if task.longest_minutes:
            free = self._apart(job, need, free)
        if job.series or task.next_day or task.one_block_a_day or (task.focus and self.focus_left):
            return self._by_day(job, need, free, list(parts))
        return free

    def free_spans(self, job: Job, need: int, within: Span) -> list[Span]:
        """The free time in a job's rooms, whatever its other rules say."""
        return outermost(Span(first, end) for first, _, end, _, _ in self._free(job, need, within, None))

    def fits(self, job: Job, blocks: Blocks) -> bool:
        """Whether a job that is not placed could take exactly these blocks."""
        if not (job.allows(blocks) and self.keeps_tether(job, blocks)):
            return False
        reach, parts = self.reach(job), list[Span]()
        for span in blocks:
            if not self.has_room(job, span, reach, parts):
                break
            parts.append(span)
            self.occupy(job, span)
        for span in parts:
            self.vacate(job, span)
        return len(parts) == len(blocks)

    def has_room(self, job: Job, span: Span, within: Span, parts: list[Span]) -> bool:
        """For one more block of a job whose `parts` are on the timeline. Greatest lags bind only all of them."""
        return within.contains(span) and next(self._openings(job, span.minutes, span, parts), None) is not None

    def series_days(self, job: Job) -> list[int]:
        return [self.space.day(self.blocks[other][0].start) for other in job.series if other in self.blocks]

    def _is_supported(self, job: Job) -> bool:
        for other in job.needs:
            if other not in self.blocks:
                return False
        day, blocks = self.required_day(job), self.blocks[job]
        return (day is None or day.start <= blocks[0].start < day.end) and self.keeps_tether(job, blocks)

    def _free(self, job: Job, need: int, within: Span, route: Route | None) -> Iterator[Opening]:
        starts, ends, gap, rooms = self.starts, self.ends, self.space.gap, job.rooms.spans
        earliest, latest = within
        self.work += 2
        for number in range(bisect_left(job.rooms.ends, earliest + need), len(rooms)):
            start, close = rooms[number]
            if start < earliest:
                start = earliest
            if close > latest:
                close = latest
            if start + need > latest:
                return
            index = bisect_right(ends, start - gap)
            while start + need <= close:
                self.work += 1
                end = starts[index] - gap
                if end > close:
                    end = close
                if end - start >= need:
                    first, last, longest = route.narrow(job, start, end) if route else (start, end, end - start)
                    if longest >= need:
                        yield first, last - need, last, longest, index
                start = ends[index] + gap
                index += 1

    def _tethered(self, job: Job, need: int, free: Iterator[Opening], parts: list[Span]) -> Iterator[Opening]:
        """The first block that is chosen starts early enough, and the next one ends late enough."""
        start_by, end_from = self.tether(job)
        if any(part.start <= start_by for part in parts):
            start_by = UNBOUNDED
        if any(part.end >= end_from for part in parts) or (job.chunk and need < job.least and start_by < end_from):
            end_from = -UNBOUNDED
        for first, last, end, longest, index in free:
            if first > start_by:
                return
            first, last = max(first, end_from - need), min(last, start_by)
            if first <= last:
                yield first, last, end, min(longest, end - first), index

    def _apart(self, job: Job, need: int, free: Iterator[Opening]) -> Iterator[Opening]:
        """Applies the longest block, and the break from the job's other blocks on the timeline."""
        for first, last, end, longest, index in free:
            beside = bisect_right(self.ends, first - BREAK_MINUTES), bisect_left(self.starts, end + BREAK_MINUTES)
            for near in range(*beside):
                if self.owners[near] is not job:
                    continue
                if near < index:
                    first = self.ends[near] + BREAK_MINUTES
                else:
                    end = min(end, self.starts[near] - BREAK_MINUTES)
            if (longest := min(longest, end - first, job.longest)) >= need and first <= last:
                yield first, min(last, end - need), end, longest, index

    def _by_day(self, job: Job, need: int, free: Iterator[Opening], parts: list[Span]) -> Iterator[Opening]:
        """Applies the rules that depend on the day, or the cap, in which a block starts."""
        space, task = self.space, job.task
        opening_start = min(parts).start if parts else UNBOUNDED
        barred = {space.day(part.start) for part in parts} if task.one_block_a_day else set()
        series_days, required = self.series_days(job), self.required_day(job)
        for first, last, end, longest, index in free:
            while first <= last:
                self.work += 1
                cut = space.cuts[bisect_right(space.cuts, first)]
                day, limit = space.day(first), min(longest, end - first)
                if task.focus and (cap := space.cap_at(first)) is not None:
                    limit = min(limit, self.focus_left[cap])
                cannot_begin = day in series_days or (required and not required.start <= first < required.end)
                if limit >= need and day not in barred and not (cannot_begin and first < opening_start):
                    yield first, min(last, cut - 1), end, limit, index
                first = cut
