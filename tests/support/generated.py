"""Seeded planning problems."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from core.domain.problem import Allowance, Cap, Fixed, Lag, Problem, Task
from core.domain.time import Span, difference
from tests.support.problems import BERLIN, at, span

TODOS = ("Write the report", "Prepare slides", "Review the budget", "Call the supplier", "File expenses", "Fix a bug")
LENGTHS = (15, 20, 30, 30, 45, 60, 60, 90)
MORNING = ("Run", "Meditate", "Breakfast", "Walk the dog")
EVENING = ("Buy groceries", "Dinner", "Laundry", "Read a novel")


def planted(seed, days=1, fullness=0.9):
    """Drawn around a hidden plan, so everything fits. `fullness` is the chance that free work time is filled."""
    random = Random(seed)
    gap = random.choice((0, 5))
    fixed, tasks, hidden = [], [], {}

    def plant(title, kind, block, windows):
        key = f"t{len(tasks)}"
        hidden[key] = [block]
        lengths = {"min_minutes": block.minutes, "max_minutes": block.minutes + random.choice((0, 0, 15, 30))}
        tasks.append(Task(id=key, title=title, kind=kind, rank=random.choice((0, 1, 1, 2)), windows=windows, **lengths))

    def around(block):
        return (Span(block.start - 15 * random.randint(0, 6), block.end + 15 * random.randint(0, 6)),)

    for day in range(days):
        for titles, start in ((MORNING, at("06:00", day)), (EVENING, at("18:05", day))):
            for title in titles:
                block = Span(start, start + random.choice((15, 20, 30, 35)))
                plant(title, "habit", block, around(block))
                start = block.end + gap + random.choice((0, 0, 5))
        if day % 7 > 4:
            continue
        meetings = _meetings(random, day, random.randint(2, 5))
        fixed += meetings
        for block in _filling(random, day, meetings, gap, fullness):
            first, last = max(0, day - random.randint(0, 3)), min(days - 1, day + random.randint(0, 2))
            hours = tuple(span("09:00-18:00", n) for n in range(first, last + 1) if n % 7 < 5)
            plant(random.choice(TODOS), "todo", block, around(block) if random.random() < 0.2 else hours)
    tasks = _with_order(random, _with_splits(random, tasks, hidden), hidden)
    random.shuffle(tasks)
    horizon = Span(at("06:00"), at("23:00", days - 1))
    return Problem(id=str(seed), zone=BERLIN, horizon=horizon, fixed=tuple(fixed), tasks=tuple(tasks), gap_minutes=gap)


def overloaded(seed, days=1):
    random, base = Random(seed), planted(seed, days)
    extra = []
    for number in range(random.randint(2, 5) * min(days, 5)):
        minutes, hours = random.choice(LENGTHS), random.choice(("09:00-12:00", "09:00-18:00", "13:00-17:00"))
        windows = (span(hours, random.randrange(min(days, 5))),)
        fields = {"min_minutes": minutes, "max_minutes": minutes, "windows": windows, "rank": random.randint(0, 2)}
        extra.append(Task(id=f"x{number}", title=random.choice(TODOS), **fields))
    return replace(base, tasks=(*base.tasks, *extra))


def disturbed(formulation, plan, seed):
    """The same problem once a new meeting has landed on one of its ToDos."""
    previous = {one.id: plan.spans[one.id] for one in formulation.tasks if one.id in plan.spans}
    random = Random(seed)
    start = previous[random.choice([one.id for one in formulation.tasks if one.kind == "todo" and one.id in previous])][
        0
    ].start
    meeting = Fixed(id=f"new{seed}", title="Urgent call", span=Span(start, start + random.choice((30, 45, 60))))
    return replace(formulation, fixed=(*formulation.fixed, meeting), previous=previous)


def fortnight(seed, todos, days=14):
    """As the app poses it: habits, a weekly series, ToDos with deadlines, many ranks and a cap on focus work."""
    random = Random(seed)
    workdays = [day for day in range(days) if day % 7 < 5]
    fixed = [replace(one, after=5) for day in workdays for one in _meetings(random, day, random.randint(1, 4))]
    routine = (
        ("Breakfast", "06:30-10:00", 16),
        ("Lunch", "11:30-14:30", 16),
        ("Dinner", "17:30-21:30", 16),
        ("Read", "20:00-23:00", 4),
    )
    tasks = [
        Task(
            id=f"{title}{day}",
            title=title,
            kind="habit",
            rank=rank,
            min_minutes=20,
            max_minutes=60,
            windows=(span(hours, day),),
        )
        for day in range(days)
        for title, hours, rank in routine
    ]
    for week in range(days // 7):
        evenings = tuple(span("17:00-21:00", 7 * week + day) for day in range(7))
        gym = Task(
            id="", title="Gym", kind="habit", rank=4, min_minutes=45, max_minutes=90, windows=evenings, series="gym"
        )
        tasks += [replace(gym, id=f"gym{week}-{n}") for n in range(3)]
    hours = tuple(span("09:00-17:30", day) for day in workdays)
    for number in range(todos):
        minutes = random.choice((*LENGTHS, 120, 240))
        due = random.choice(workdays) if random.random() < 0.4 else None
        tier = 0 if due is None else 4 if due < 2 else 3
        tasks.append(
            Task(
                id=f"t{number}",
                title=random.choice(TODOS),
                rank=3 * tier + random.choice((0, 1, 1, 2)),
                min_minutes=minutes,
                max_minutes=minutes,
                chunk_minutes=45 if minutes >= 120 else None,
                windows=hours if due is None else hours[: workdays.index(due) + 1],
                deadline=None if due is None else at("17:30", due),
                focus=minutes >= 60,
                after=(f"t{random.randrange(number)}",) if number and random.random() < 0.08 else (),
            )
        )
    caps = tuple(Cap(Span(at("00:00", day), at("00:00", day + 1)), 300) for day in range(days))
    horizon = Span(at("06:00"), at("00:00", days))
    return Problem(zone=BERLIN, horizon=horizon, fixed=tuple(fixed), tasks=tuple(tasks), caps=caps, gap_minutes=5)


def wild(seed, count, minutes, unit):
    """Every rule at once, in `minutes` around a midnight, with lengths of a few `unit`s. Much of it does not fit."""
    random = Random(seed)
    horizon = Span(at("00:00", 1) - minutes // 2, at("00:00", 1) + minutes // 2)
    places = "abc" if random.random() < 0.4 else ""

    def maybe(chance, value, otherwise=None):
        return value if random.random() < chance else otherwise

    def some_span(shortest, longest):
        start = random.randint(horizon.start - unit, horizon.end - unit)
        return Span(start, start + random.randint(shortest, longest))

    fixed = [
        Fixed(
            id=f"e{n}",
            title=f"Event {n}",
            span=some_span(0, 2 * unit),
            place=maybe(0.6, random.choice(places)) if places else None,
            before=maybe(0.2, unit, 0),
            after=maybe(0.2, unit, 0),
            focus=maybe(0.3, True, False),
        )
        for n in range(random.randint(0, 1 + count // 3))
    ]
    keys = [f"t{n}" for n in range(count)] + [one.id for one in fixed]
    tasks, previous = [], {}
    for key in keys[:count]:
        least = random.randint(1, 4 * unit)
        tasks.append(
            Task(
                id=key,
                title=f"Task {key}",
                kind=random.choice(("habit", "todo")),
                rank=random.randint(-1, 2),
                min_minutes=maybe(0.9, least),
                max_minutes=least + maybe(0.3, unit, 0),
                windows=maybe(0.7, tuple(some_span(2 * unit, minutes // 2) for _ in range(random.randint(1, 3)))),
                chunk_minutes=maybe(0.25, 2 * unit),
                one_block_a_day=maybe(0.3, True, False),
                after=maybe(0.25, tuple(random.sample(keys, min(2, len(keys)))[: random.randint(1, 2)]), ()),
                needs=maybe(0.15, (random.choice(keys),), ()),
                next_day=maybe(0.25, True, False),
                series=maybe(0.3, random.choice("xy"[: 1 + count // 6])),
                place=maybe(0.7, random.choice(places)) if places else None,
                focus=maybe(0.4, True, False),
                ideal_minutes=maybe(0.5, 3 * unit),
                good_starts=maybe(0.3, (some_span(0, 4 * unit),), ()),
                deadline=maybe(0.2, some_span(0, 0).start),
                group=maybe(0.2, "g"),
            )
        )
        if seed % 2 and random.random() < 0.7:
            previous[key] = (some_span(least, tasks[-1].max_minutes),)
    cuts = sorted({horizon.start, some_span(0, 0).start, at("00:00", 1), horizon.end})
    caps = maybe(0.4, tuple(Cap(Span(*pair), random.randint(0, 6 * unit)) for pair in pairwise(cuts)), ())
    return Problem(
        zone=BERLIN,
        horizon=horizon,
        fixed=tuple(fixed),
        tasks=tuple(tasks),
        gap_minutes=maybe(0.3, max(1, unit // 4), 0),
        travel_minutes={a: {b: random.randint(0, 3 * unit) for b in places if a != b} for a in places},
        origin=maybe(0.5, "a") if places else None,
        caps=caps,
        previous=previous,
    )


def errands(seed, count=9):
    """Visits across a town, more than a day holds."""
    random = Random(seed)
    places = [f"p{n}" for n in range(count + 1)]
    tasks = []
    for place in places[1:]:
        minutes, start = 15 * random.randint(1, 8), at("08:00") + 15 * random.randint(0, 48)
        window = Span(start, start + minutes + 15 * random.randint(0, 20))
        tasks.append(Task(id=place, title="Meet a friend", min_minutes=minutes, windows=(window,), place=place))
    travel = {a: {b: random.randint(5, 30) for b in places if a != b} for a in places}
    return Problem(zone=BERLIN, horizon=span("09:00-23:59"), tasks=tuple(tasks), travel_minutes=travel, origin="p0")


def _meetings(random, day, count):
    starts = [at("09:00", day) + 5 * random.randint(0, 96) for _ in range(count)]
    return [
        Fixed(id=f"m{day}-{n}", title="Meeting", span=Span(start, start + random.choice((25, 30, 45, 60))))
        for n, start in enumerate(starts)
    ]


def _filling(random, day, meetings, gap, fullness):
    busy = [Span(one.span.start - gap, one.span.end + gap) for one in meetings]
    for start, end in difference([span("09:00-18:00", day)], busy):
        while lengths := [minutes for minutes in LENGTHS if start + minutes <= end]:
            minutes = random.choice(lengths)
            if random.random() < fullness:
                yield Span(start, start + minutes)
            start += minutes + gap


def _with_splits(random, tasks, hidden):
    """Joins some pairs of ToDos into one that may be split."""
    joined = []
    for one in tasks:
        last = joined[-1] if joined else None
        if (
            last
            and last.kind == one.kind == "todo"
            and min(last.min_minutes, one.min_minutes) >= 30
            and random.random() < 0.25
        ):
            hidden[last.id] += hidden.pop(one.id)
            total, chunk = last.min_minutes + one.min_minutes, min(block.minutes for block in hidden[last.id])
            windows = tuple(sorted({*last.windows, *one.windows}))
            joined[-1] = replace(last, min_minutes=total, max_minutes=total, chunk_minutes=chunk, windows=windows)
        else:
            joined.append(one)
    return joined


def _with_order(random, tasks, hidden):
    linked = []
    for index, one in enumerate(tasks):
        start, near = hidden[one.id][0].start, tasks[max(0, index - 20) : index + 10]
        earlier = [other.id for other in near if hidden[other.id][-1].end <= start]
        if earlier and random.random() < 0.3:
            one = replace(one, **{random.choice(("after", "after", "needs")): (random.choice(earlier),)})
        linked.append(one)
    return linked


def lived(given, seed):
    """The same problem as a person's week, with every term that only such a problem has."""
    random = Random(seed)
    tied = {key for one in given.tasks for other in one.after + one.needs for key in (one.id, other)}

    def with_terms(one):
        optional = one.kind == "todo" and one.id not in tied and not one.next_day and random.random() < 0.4
        return replace(
            one,
            partial=bool(one.chunk_minutes),
            longest_minutes=one.chunk_minutes and random.choice((None, 2 * one.chunk_minutes)),
            optional=optional,
            urgent=not optional and random.random() < 0.2,
            allowance=random.choice((None, "g")),
            carried_minutes=random.choice((0, 0, 0, 30)),
        )

    days = (Span(at("00:00", day), at("00:00", day + 1)) for day in range(given.horizon.minutes // 1440 + 2))
    return replace(
        given,
        tasks=tuple(map(with_terms, given.tasks)),
        allowances=tuple(Allowance("g", day, random.randint(0, 3)) for day in days),
        strict_allowances=random.random() < 0.5,
        firm_until=at("00:00", 2),
    )


def with_waits(given, seed, unit):
    """Least and greatest waits between some of its tasks and fixed things."""
    random, tasks, lags = Random(seed), {one.id: one for one in given.tasks}, {}
    keys = [*tasks, *(one.id for one in given.fixed)]
    for _ in range(1 + len(tasks) // 2):
        first, second = random.sample(keys, 2)
        if (first in tasks or second in tasks) and (second, first) not in lags:
            least = random.randint(0, 3 * unit)
            lags[first, second] = Lag(first, second, least, random.choice((None, least, least + 2 * unit)))
            if second in tasks and first not in tasks[second].after + tasks[second].needs:
                tasks[second] = replace(tasks[second], after=(*tasks[second].after, first))
    return replace(given, tasks=tuple(tasks.values()), lags=tuple(lags.values()))
