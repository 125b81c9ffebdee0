"""Makes room for left-out jobs by taking others off the timeline and putting them back differently."""

from collections import Counter
from functools import partial
from random import Random
from zlib import crc32

from core.domain.time import Span
from core.domain.watch import Watch
from core.planning.search.construct import by_urgency, by_worth, fill
from core.planning.search.layout import Layout
from core.planning.search.objective import DAY
from core.planning.search.placing import snug
from core.planning.search.space import Blocks, Job, in_order

_MARGINS = (0, 0, 20, 60, 120, 240)
_MOST_LIFTED = 9
_MOVE_BURDEN = 8  # so that a chain in a re-plan does not wander


class Repair:
    def __init__(self, layout: Layout, watch: Watch) -> None:
        self.layout = layout
        self.watch = watch
        self.random = Random(0)
        self._snug = partial(snug, layout, self.random)

    def make_way(self) -> None:
        """Rank by rank, offers the left-out jobs the time of all the jobs below them."""
        layout = self.layout
        fill(layout, by_worth(layout.missing()), self._snug, self.watch)
        layout.prune(0)
        for weight in sorted({job.weight for job in layout.missing()}, reverse=True):
            wanted = [job for job in layout.missing() if job.weight == weight]
            if not wanted:
                continue
            start, end = min(job.rooms.hull.start for job in wanted), max(job.rooms.hull.end for job in wanted)
            lower = [job for job in layout.jobs_in(start, end) if job.weight < weight and not self._is_needed(job)]
            if lower:
                self._displace(with_needs(layout, wanted), lower)

    def chain(self, target: Job, steps: int, others: list[Job], seed: int) -> bool:
        """Forces the job in, then whatever that pushed out, and so on. Undone unless the plan ends up better.

        The choices depend on the job and the seed alone, so a change elsewhere in the plan does not turn a chain
        that failed into a lucky one that moves blocks for no reason that the user could see.
        """
        layout, random = self.layout, self.random
        random.seed(crc32(target.task.id.encode(errors="replace"), seed))
        start, goal = layout.mark(), layout.weight
        out, turns = with_needs(layout, [target]), Counter[Job]()
        needed = set(out)

        def pressing(jobs: list[Job]) -> list[Job]:
            return [job for job in jobs if job.weight >= target.weight or job in needed]

        for _ in range(steps):
            self.watch.check()
            mark, kept, job = layout.mark(), layout.kept, random.choice(pressing(out) or out)
            turns[job] += 1
            waiting = [*layout.lift(self.neighbourhood(job)), *out]
            self._put_back([job, *self._shuffled(pressing(waiting)), *by_worth(waiting)])
            if freed := sum(other.least for other in waiting if other not in layout.blocks):
                peers = [other for other in others if other.least < freed and other.weight >= target.weight]
                self._put_back(peers[-2:])  # two short ones may take the place of a long one
            layout.prune(mark)
            if layout.weight > goal:
                return True
            now_out = [other for other in dict.fromkeys(out + layout.changed_since(mark)) if other not in layout.blocks]
            if now_out and _burden(pressing(now_out), turns) + _MOVE_BURDEN * (kept - layout.kept) <= _burden(
                pressing(out), turns
            ):
                out = now_out
            else:
                layout.undo(mark)
        layout.undo(start)
        return False

    def rebuild(self, target: Job, rivals: list[Job]) -> None:
        """Deals all the time in a job's windows again. A long job needs more holes joined than a chain will join."""
        layout = self.layout
        mark, weight = layout.mark(), layout.weight
        self.random.seed(target.least)
        for style in range(3):
            layout.lift(rivals)
            pressing = [job for job in rivals if job.weight >= target.weight]
            confined = [job for job in pressing if target.rooms.covers(job.rooms) or job.rooms.hull.minutes <= DAY]
            order = by_urgency(confined) if style else self._shuffled(confined)
            cut = len(order) if style < 2 else sum(job.rooms.minutes <= 6 * job.least for job in order)
            fill(layout, [*order[:cut], *with_needs(layout, [target]), *order[cut:]], self._snug, self.watch)
            if target in layout.blocks:
                self._put_back([target, *by_worth(rivals)])
                layout.prune(mark)
                if layout.weight > weight:
                    return
            layout.undo(mark)

    def go_home(self, job: Job) -> None:
        """Returns a job to its place in the previous plan, if those in the way can go elsewhere at no loss."""
        layout, gap = self.layout, self.layout.space.gap
        mark, score = layout.mark(), layout.score
        lifted, returning = layout.lift([job]), [job]
        for other in returning:  # those in the way go home in their turn, which untangles swaps and cycles
            home = layout.homes[other]
            in_the_way = [found for start, end in home for found in layout.jobs_in(start - gap, end + gap)]
            in_the_way += [tied for tied in other.earlier + other.later if tied in layout.blocks]
            astray = layout.lift([found for found in in_the_way if not layout.is_home(found)])
            lifted |= astray
            returning += [found for found in astray if found in layout.homes and len(returning) < _MOST_LIFTED]
            if layout.fits(other, home):
                layout.put(other, home)
                if self._settle(lifted, mark, score):
                    return
        layout.undo(mark)

    def _settle(self, lifted: dict[Job, Blocks], since: int, score: tuple[int, int]) -> bool:
        """Places the rest of the lifted jobs if that beats the score, and otherwise leaves them off."""
        layout = self.layout
        mark = layout.mark()
        self._put_back(by_worth(list(lifted)))
        layout.prune(since)
        if not (better := layout.score > score):
            layout.undo(mark)
        return better

    def regroup(self, job: Job) -> None:
        """Deals again around a job's old place. Kept if no worse, so that the jobs away from home can drift."""
        layout, random = self.layout, self.random
        mark, score = layout.mark(), layout.score
        away = [other for other in layout.blocks if not layout.is_home(other)]
        others = random.sample(away, min(3, len(away)))
        margin = layout.space.gap + random.choice(_MARGINS[:4])
        near = [other for start, end in layout.homes[job] for other in layout.jobs_in(start - margin, end + margin)]
        if near and random.random() < 0.5:
            others += self._around(random.choice(near))
        lifted = layout.lift([*near, job, *others, *(other for other in job.earlier + job.later if other in away)])
        for other in dict.fromkeys([job, *self._shuffled(list(lifted))]):
            home = layout.homes.get(other)
            if home and (other is job or random.random() < 0.8) and layout.fits(other, home):
                layout.put(other, home)
        fill(layout, self._shuffled(list(lifted)), self._snug, self.watch)
        layout.prune(mark)
        if layout.score < score:
            layout.undo(mark)

    def neighbourhood(self, job: Job) -> list[Job]:
        """Jobs around a place where this one could go, some that are tied to it, and where one of those could go."""
        random = self.random
        chosen = self._around(job)
        if job.chunk and random.random() < 0.5:
            chosen += self._around(job)
        if chosen and random.random() < 0.5:
            chosen += self._around(max(random.sample(chosen, min(3, len(chosen))), key=lambda o: o.rooms.minutes))
        for tied in [job, *random.sample(chosen, min(1, len(chosen)))]:
            chosen += [other for other in tied.earlier + tied.later + tied.series if random.random() < 0.4][:4]
        return chosen

    def _around(self, job: Job) -> list[Job]:
        layout, random = self.layout, self.random
        within = layout.reach(job) if random.random() < 0.6 else job.hopeful
        rooms = job.rooms.within(*within)
        rooms = [room for room in rooms if room.minutes >= job.shortest_block] or job.rooms.spans
        room = random.choice(rooms)
        start = random.randint(room.start, max(room.start, room.end - job.least))
        margin = layout.space.gap + random.choice(_MARGINS)
        near = Span(start - margin, min(start + job.least, room.end) + margin)
        if job.task.focus and (cap := layout.space.cap_at(start)) is not None and layout.focus_left[cap] < job.least:
            capped = [other for other in layout.jobs_in(*layout.space.caps[cap].span) if other.task.focus]
            return layout.jobs_in(*near)[:_MOST_LIFTED] + random.sample(capped, min(2, len(capped)))
        return layout.jobs_in(*near)[:_MOST_LIFTED]

    def _displace(self, wanted: list[Job], lower: list[Job]) -> None:
        layout = self.layout
        mark, weight = layout.mark(), layout.weight
        lifted = layout.lift(lower)
        emptied = layout.weight
        fill(layout, by_worth(wanted), self._snug, self.watch)
        if layout.weight > emptied:
            for job in in_order(by_worth(lower)):
                if job not in layout.blocks and layout.fits(job, lifted[job]):
                    layout.put(job, lifted[job])
            fill(layout, by_worth(layout.missing()), self._snug, self.watch)
            layout.prune(mark)
        if layout.weight <= weight:
            layout.undo(mark)

    def _is_needed(self, job: Job) -> bool:
        return any(job in other.needs and other in self.layout.blocks for other in job.later)

    def _put_back(self, queue: list[Job]) -> None:
        layout = self.layout
        stay_home = self.random.random() < 0.7

        def find(job: Job) -> Blocks | None:
            home = layout.homes.get(job)
            return home if home and stay_home and job is not queue[0] and layout.fits(job, home) else self._snug(job)

        fill(layout, queue, find, self.watch)

    def _shuffled(self, jobs: list[Job]) -> list[Job]:
        """Roughly the hardest first, by one of several measures."""
        noise, style = self.random.random, self.random.random()
        if style < 0.5:
            return sorted(jobs, key=lambda job: job.rooms.minutes / job.least * (0.5 + noise()))
        if style < 0.85:
            return sorted(
                jobs, key=lambda job: (job.rooms.minutes > 4 * job.least + 120, -job.shortest_block * (0.7 + noise()))
            )
        return sorted(jobs, key=lambda job: (-job.weight, noise()))


def with_needs(layout: Layout, jobs: list[Job]) -> list[Job]:
    """The jobs, and the left-out ones that they need."""
    found = list(jobs)
    seen = set(jobs)
    for job in found:
        for other in job.needs:
            if other not in seen and other not in layout.blocks:
                seen.add(other)
                found.append(other)
    return found


def _burden(jobs: list[Job], turns: Counter[Job]) -> float:
    """How hard the jobs look to place. One that stays out grows heavier, until another takes its turn."""
    return sum((job.least + 20) * (1 + turns[job] / 2) for job in jobs)
