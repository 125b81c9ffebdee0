"""Whatever the user stores, the app's plan keeps their words, and planning again changes nothing."""

import datetime as dt
import random
from contextlib import suppress
from itertools import combinations

import pytest

from core.assistant.plan.propose import propose
from core.domain.errors import InvalidInput
from core.domain.rule import KeepFree
from core.domain.settings import Settings
from core.domain.time import ONE_DAY, WEEKDAYS, day_of, day_span, weekday_of
from tests.support.doubles import BERLIN
from tests.support.plans import MON, applied, at, clock, meeting, put, store, times

TITLES = ["Lunch", "Dinner", "Gym", "Write report", "Call the bank", "Laundry", "Zorble", "Read", "Prepare slides"]


def some_day(rng):
    return MON + rng.randrange(5) * ONE_DAY


def some_item(rng, title):
    choices = {
        "minutes": rng.choice([15, 45, 90, 200]),
        "not_before": rng.choice(["08:00", "13:00"]),
        "not_after": rng.choice(["16:00", "21:00"]),
        "priority": rng.choice(["high", "low"]),
        "after": (rng.choice([*TITLES, "Sync"]),),
        "before": (rng.choice([*TITLES, "Sync"]),),
        "hours": rng.choice(["work", "personal"]),
    }
    if rng.random() < 0.5:
        fields = {"kind": "habit"}
        choices |= {"weekdays": tuple(rng.sample(WEEKDAYS, 4)), "times_per_week": rng.randint(1, 3)}
    else:
        fields = {}
        choices |= {"date": some_day(rng), "due": some_day(rng), "chunk_minutes": 30, "soft_due": True}
    return {"title": title} | fields | {name: value for name, value in choices.items() if rng.random() < 0.22}


def fill(ctx, rng):
    put(ctx, Settings(horizon_days=5, gap_minutes=rng.choice([0, 5])))
    put(ctx, KeepFree(label="Errand", first=some_day(rng), start=clock("15:00"), end=clock("16:00")))
    for hour in rng.choices(range(9, 17), k=6):
        meeting(ctx, "Sync", some_day(rng), f"{hour:02}:00", f"{hour + 1:02}:15")
    for title in TITLES:
        with suppress(InvalidInput):  # a cycle, or a deadline before its date
            store(ctx, **some_item(rng, title))


def check_words(ctx, proposal):
    (errand,) = proposal.state.rules_of(KeepFree)
    for block in (block for block in proposal.blocks if block.span.start >= ctx.minute):
        item, day = proposal.state.items[block.item], day_of(block.span.start, BERLIN)
        assert not item.not_before or clock(times(block)[0]) >= item.not_before
        assert not item.not_after or block.span.end <= at(day, item.not_after.isoformat())
        assert not item.weekdays or weekday_of(day) in item.weekdays
        assert not item.date or day >= item.date
        if item.due and item.due >= ctx.today and not item.soft_due:
            assert block.span.end <= day_span(item.due, BERLIN).end
        assert day < errand.first or not block.span.overlaps(at(day, "15:00", "16:00"))
        assert not any(block.span.overlaps(event.span(BERLIN)) for event in proposal.events)
        for other in (b for b in proposal.blocks if day_of(b.span.start, BERLIN) == day and b.span.end > ctx.minute):
            assert other.title not in item.after or other.span.end <= block.span.start
            assert other.title not in item.before or block.span.end <= other.span.start
    assert not any(a.span.overlaps(b.span) for a, b in combinations(proposal.blocks, 2))


@pytest.mark.parametrize("seed", range(12))
def test_plans_keep_the_users_words_and_stay_put(ctx, seed):
    rng = random.Random(seed)
    fill(ctx, rng)
    for _ in range(3):
        check_words(ctx, applied(ctx))
        assert [move.text(BERLIN) for move in propose(ctx).moves] == []
        ctx.clock.set(ctx.clock.now() + dt.timedelta(minutes=rng.randrange(60, 1500)))
