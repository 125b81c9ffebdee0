import datetime as dt

import pytest

from core.assistant.items.rules import add_days_off, standing_rules
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import Buffer, Credit, FocusCap, KeepFree, Overtime, Pin, Release, Skip, Standby, Wish
from core.domain.state import Put, State
from core.domain.time import clock_span
from tests.support.doubles import BERLIN, SetClock

PAST, TODAY, FRIDAY = (dt.date(2027, 3, day) for day in (1, 8, 12))
SPAN = clock_span(FRIDAY, dt.time(9), dt.time(10), BERLIN)


def in_words(rule):
    state = State().after([Put(Item(id="gym", title="Gym")), Put(rule)])
    return [f"{one.title}: {one.detail}" for one in standing_rules(state, SetClock().now())]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (KeepFree(label="Off", first=FRIDAY, last=FRIDAY, of="work"), "Off: No work on Fri 12 Mar"),
        (KeepFree(label="End", first=PAST, start=dt.time(20)), "End: Nothing planned after 20:00 every day"),
        (
            KeepFree(label="Late", first=FRIDAY, end=dt.time(10), weekdays=("SA", "SU"), spared=("gym",)),
            'Late: Nothing planned except "Gym" before 10:00 every Sat and Sun from Fri 12 Mar',
        ),
        (
            KeepFree(label="Nap", first=TODAY, last=FRIDAY, start=dt.time(13), end=dt.time(14)),
            "Nap: Nothing planned between 13:00 and 14:00 from Mon 8 Mar to Fri 12 Mar",
        ),
        (Buffer(title="Talk", before=0, after=5), 'Buffer around "Talk": 5 min after is kept free'),
        (Pin(id="p", item="gym", task="gym", span=SPAN), '"Gym" is pinned: Fri 12 Mar 09:00–10:00'),
        (Overtime(item="gym", span=SPAN), '"Gym" may run beyond its hours: Fri 12 Mar 09:00–10:00'),
        (
            Standby(title="Talk", item="gym", span=SPAN),
            '"Gym" stands by for "Talk": It gets Fri 12 Mar 09:00–10:00 if that is called off',
        ),
        (Skip(item="gym", day=TODAY), '"Gym" is skipped: Mon 8 Mar'),
        (FocusCap(day=FRIDAY, minutes=90), "At most 1 h 30 min of focus work: Fri 12 Mar"),
        (Wish(day=TODAY, text="go easy", turn=1), 'You asked the model: "go easy": Mon 8 Mar'),
    ],
)
def test_each_standing_rule_in_words(rule, words):
    assert in_words(rule) == [words]


@pytest.mark.parametrize(
    "rule",
    [
        KeepFree(label="Off", first=PAST, last=PAST),
        Skip(item="gym", day=PAST),
        Overtime(item="gym", span=clock_span(PAST, dt.time(9), dt.time(10), BERLIN)),
        Credit(item="gym", task="gym", day=TODAY, minutes=5),
        Release(),
    ],
)
def test_what_is_over_or_bookkeeping_is_left_out(rule):
    assert in_words(rule) == []


def test_days_off_in_the_past_are_refused(ctx):
    with pytest.raises(InvalidInput, match="are over"):
        add_days_off(ctx, "Off", PAST, PAST)
