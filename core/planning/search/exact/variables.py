"""The variables of the jobs that are set free. All other jobs stay where they are, and shape the domains."""

from dataclasses import dataclass, field

from ortools.sat.python import cp_model

from core.domain.problem import BREAK_MINUTES
from core.domain.time import Span
from core.planning.search.layout import Layout
from core.planning.search.space import Blocks, Job

Number = cp_model.LinearExpr | int
_MOST_PARTS = 8


@dataclass(eq=False)
class Part:
    """One possible block."""

    used: cp_model.IntVar
    start: Number
    size: Number
    end: Number
    rooms: list[Span]
    shortest: int
    starts_in: dict[Span, cp_model.IntVar] = field(default_factory=dict)

    @property
    def hull(self) -> Span:
        return Span(self.rooms[0].start, self.rooms[-1].end)


@dataclass(eq=False)
class Choice:
    """A job is left out, kept at home, or placed anew."""

    job: Job
    placed: cp_model.IntVar
    rooms: list[Span]
    anew: list[Part]
    at_home: list[Part]
    kept: cp_model.IntVar | None = None

    @property
    def parts(self) -> list[Part]:
        return self.anew + self.at_home

    @property
    def first_parts(self) -> list[Part]:
        return self.anew[:1] + self.at_home[:1]


class Variables:
    """Times count from `zero`, which keeps the numbers small."""

    def __init__(self, layout: Layout, jobs: list[Job], within: Span, hints: dict[Job, Blocks]) -> None:
        self.model = cp_model.CpModel()
        self.layout = layout
        self.zero = within.start
        self.gap = layout.space.gap
        self.intervals: list[cp_model.IntervalVar] = []
        self.is_complete = True  # False if a job was given fewer parts than it could have
        self.choices: dict[Job, Choice] = {}
        for job in jobs:
            reach = layout.reach(job)
            reach = Span(max(reach.start, within.start), min(reach.end, within.end))
            if rooms := layout.free_spans(job, job.shortest_block, reach):
                self.choices[job] = self._choice(job, rooms, hints.get(job, ()))

    def starts_in(self, part: Part, span: Span) -> cp_model.IntVar:
        """True exactly if the part is used and starts within the span."""
        if span not in part.starts_in:
            model, inside = self.model, cp_model.Domain(span.start - self.zero, span.end - 1 - self.zero)
            literal = part.starts_in[span] = model.new_bool_var("")
            model.add_implication(literal, part.used)
            model.add_linear_expression_in_domain(part.start, inside).only_enforce_if(literal)
            model.add_linear_expression_in_domain(part.start, inside.complement()).only_enforce_if(part.used, ~literal)
        return part.starts_in[span]

    def size_if(self, part: Part, literal: cp_model.IntVar) -> Number:
        if isinstance(part.size, int):
            return part.size * literal
        size = self.model.new_int_var(0, part.hull.minutes, "")
        self.model.add(size == part.size).only_enforce_if(literal)
        self.model.add(size == 0).only_enforce_if(~literal)
        return size

    def read(self, solver: cp_model.CpSolver) -> dict[Job, Blocks]:
        return {
            job: tuple(
                Span(self.zero + solver.value(part.start), self.zero + solver.value(part.end))
                for part in choice.parts
                if solver.value(part.used)
            )
            for job, choice in self.choices.items()
            if solver.value(choice.placed)
        }

    def _choice(self, job: Job, rooms: list[Span], hint: Blocks) -> Choice:
        model, home = self.model, self.layout.homes.get(job)
        count = min(-(-job.least // job.chunk), job.most // job.chunk) if job.chunk else 1
        if job.chunk and job.is_tethered:  # one more part may be what bridges the way to another job
            count = job.most // job.chunk
        if count > (allowed := max(_MOST_PARTS, len(hint) + 2)):
            count, self.is_complete = allowed, False
        placed = moved = model.new_bool_var("")
        choice = Choice(job, placed, rooms, [], [])
        if home and job.allows(home) and all(any(room.contains(span) for room in rooms) for span in home):
            kept = choice.kept = model.new_bool_var("")
            model.add_hint(kept, hint == home)
            if count > 1 or len(home) > 1 or home[0].minutes != job.least or job.is_tethered:
                moved = model.new_bool_var("")
                model.add(moved + kept == placed)
                choice.at_home = [self._constant(span, kept) for span in home]
        model.add_hint(placed, bool(hint))
        is_elastic = count > 1 or (job.is_tethered and job.most > job.least)
        choice.anew = (
            self._split(job, rooms, moved, count, hint) if is_elastic else [self._whole(job, rooms, moved, hint)]
        )
        if home and choice.kept is not None and not choice.at_home:
            model.add_implication(choice.kept, placed)
            model.add(choice.anew[0].start == home[0].start - self.zero).only_enforce_if(choice.kept)
        return choice

    def _constant(self, span: Span, used: cp_model.IntVar) -> Part:
        start = span.start - self.zero
        self.intervals.append(self.model.new_optional_fixed_size_interval_var(start, span.minutes + self.gap, used, ""))
        return Part(used, start, span.minutes, start + span.minutes, [span], span.minutes)

    def _whole(self, job: Job, rooms: list[Span], used: cp_model.IntVar, hint: Blocks) -> Part:
        """At its least length, which leaves the most room. Lengths grow back when the plan is polished."""
        start = self._moment(rooms, 0, job.least)
        if hint:
            self.model.add_hint(start, hint[0].start - self.zero)
        self.intervals.append(self.model.new_optional_fixed_size_interval_var(start, job.least + self.gap, used, ""))
        return Part(used, start, job.least, start + job.least, rooms, job.least)

    def _split(self, job: Job, rooms: list[Span], moved: cp_model.IntVar, count: int, hint: Blocks) -> list[Part]:
        model, parts, sizes = self.model, list[Part](), []
        # Only to reach from one greatest lag to another does a job need more than its least length.
        shortest, most = job.shortest_block, job.most if job.is_tethered else job.least
        longest = min(most, job.longest, max(room.minutes for room in rooms))
        apart = max(self.gap, BREAK_MINUTES if job.task.longest_minutes else 0)
        for number in range(count):
            used = model.new_bool_var("") if number else moved
            start, end = self._moment(rooms, 0, shortest), self._moment(rooms, shortest, 0)
            size = model.new_int_var(shortest, longest, "")
            self.intervals.append(model.new_optional_interval_var(start, size + self.gap, end + self.gap, used, ""))
            picks = [model.new_bool_var("") for _ in rooms]
            model.add_exactly_one(~used, *picks)
            for pick, room in zip(picks, rooms, strict=True):
                model.add(start >= room.start - self.zero).only_enforce_if(pick)
                model.add(end <= room.end - self.zero).only_enforce_if(pick)
                if room.minutes < longest:
                    model.add(size <= room.minutes).only_enforce_if(pick)
            if parts:
                model.add_implication(used, parts[-1].used)
                model.add(start >= parts[-1].end + apart).only_enforce_if(used)
                if shortest < job.chunk:
                    model.add(size >= job.chunk).only_enforce_if(used)
                    model.add(parts[-1].size >= job.chunk).only_enforce_if(used)
            if number < len(hint):
                model.add_hint(start, hint[number].start - self.zero)
                model.add_hint(size, min(longest, hint[number].minutes))
            parts.append(Part(used, start, size, end, rooms, shortest))
            sizes.append(self.size_if(parts[-1], used))
        model.add(sum(sizes) >= job.least * moved)
        model.add(sum(sizes) <= min(job.most, max(min(most, count * longest), count * job.chunk)))
        return parts

    def _moment(self, rooms: list[Span], lead: int, trail: int) -> cp_model.IntVar:
        """A time in one of the rooms, with so many of its minutes before and after."""
        ranges = [[start + lead - self.zero, end - trail - self.zero] for start, end in rooms]
        return self.model.new_int_var_from_domain(cp_model.Domain.from_intervals(ranges), "")
