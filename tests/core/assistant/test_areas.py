"""Work or personal: how an item gets its area, and where that lets it go."""

import datetime as dt
from dataclasses import replace

import pytest

from core.assistant.changes import change
from core.assistant.items.add import understand
from core.assistant.items.areas import set_area
from core.assistant.items.assumptions import assumed_fields, describe_memory, forget, memories
from core.assistant.items.corrections import assumed
from core.assistant.items.placing import correct_item
from core.assistant.plan.fixes import fixes
from core.assistant.plan.propose import propose
from core.assistant.settings.general import change_settings
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import KeepFree
from core.domain.settings import Settings, Shift
from core.domain.time import WEEKDAYS
from core.language.sense import guess
from core.language.sense.advice import informed_guess
from core.language.sense.asked import ModelGuess
from core.language.sense.tables import rows
from tests.support.doubles import BERLIN
from tests.support.plans import MON, SAT, SUN, TUE, WED, applied, at, blocks, days, habit, meeting, put, store, times


def area(ctx, title):
    return assumed_fields(ctx, ctx.state, [Item(title=title)])[0]["area"]


def at_work(proposal, title):
    found = zip(days(proposal, title), blocks(proposal, title), strict=True)
    return [day.weekday() < 5 and block.span.overlaps(at(day, "09:00", "18:00")) for day, block in found]


def in_the_evening(ctx):
    ctx.clock.set(dt.datetime.combine(MON, dt.time(19), BERLIN))


class TestGuessing:
    @pytest.mark.parametrize(
        ("title", "expected"),
        [
            ("Promotion packet for Mia", "work"),
            ("Marketing plan", "work"),
            ("Screen 12 applications", "work"),
            ("Revise for the statistics exam", "work"),
            ("見積書を送る", "work"),
            ("Email the landlord", "personal"),
            ("Read", "personal"),
            ("Go to the market", "personal"),
            ("엄마 생신 선물", "personal"),
        ],
    )
    def test_words_tell(self, title, expected):
        assert (guess(title).area, guess(title).area_basis) == (expected, "words")

    def test_each_name_in_the_table_can_match_and_has_one_area(self):
        named = {(terms, side) for (side, _), names in rows("areas.txt") for terms in names}
        assert [terms for terms, _ in named if len(terms) not in (1, 2)] == []
        assert {terms for terms, side in named if side == "work" and (terms, "personal") in named} == set()

    def test_the_default_holds_only_for_a_title_that_tells_nothing(self, ctx):
        assert area(ctx, "Zephyr") == "work"
        change_settings(ctx, {"default_area": "personal"})
        assert [area(ctx, title) for title in ("Zephyr", "Zephyr slides")] == ["personal", "work"]

    def test_a_model_settles_only_a_doubt(self):
        answers = dict.fromkeys(["zephyr", "zephyr okr zorbing"], ModelGuess(minutes=30, area="personal"))
        assert [informed_guess(title, answers).area for title in answers] == ["personal", "work"]

    def test_a_correction_teaches_the_title_and_its_names_until_it_is_forgotten(self, ctx):
        item = store(ctx, "Paint the Okonedo hallway")
        titles = [item.title, "Buy tiles Okonedo", "Paint the hallway", "Birthday present for Okonedo"]
        change(ctx, "Work", lambda ctx, state: set_area(ctx, state, item, "work"))
        assert [area(ctx, title) for title in titles] == ["work", "work", "personal", "personal"]
        [memory] = memories(ctx.state)
        assert "is work" in describe_memory(memory) and "Titles with Okonedo" in describe_memory(memory)
        forget(ctx, [memory])
        assert {area(ctx, title) for title in titles} == {"personal"}

    def test_a_tag_that_agrees_with_the_guess_is_not_remembered(self, ctx):
        store(ctx, "Laundry", area="personal")
        assert not memories(ctx.state)

    def test_one_click_on_the_card_moves_it(self, ctx):
        item = store(ctx, "Zephyr", 60)
        assert at_work(applied(ctx), "Zephyr") == [True]
        change(ctx, "Change", lambda ctx, state: correct_item(ctx, state, assumed(ctx, item).areas["It is personal"]))
        assert at_work(propose(ctx), "Zephyr") == [False]


class TestWork:
    def test_a_deadline_does_not_take_it_out_of_hours_but_the_fix_does(self, ctx):
        in_the_evening(ctx)
        store(ctx, "Slides", 60, due=TUE, due_time="08:00")
        proposal = propose(ctx)
        assert not blocks(proposal, "Slides")
        later = next(fix for fix in fixes(ctx, proposal, proposal.unplaced[0]) if fix.label.startswith("Work later"))
        assert days(propose(ctx, later.edits), "Slides") == [MON]

    @pytest.mark.parametrize(
        "said",
        [
            {"date": MON},
            {"date": SAT},
            {"earliest": SAT, "due": SUN},
            {"part_of_day": "night"},
            {"not_before": "20:00"},
            {"after": ("dinner",)},
            {"hours": "personal", "area": "work"},
        ],
    )
    def test_the_users_word_does(self, ctx, said):
        in_the_evening(ctx)
        store(ctx, "Slides", 60, **said)
        assert at_work(propose(ctx), "Slides") == [False]

    def test_no_work_concerns_exactly_the_work_items(self, ctx):
        put(ctx, KeepFree(label="Weekend", first=MON, weekdays=("SA", "SU"), of="work"))
        titles = ["Tax return", "Renew passport", "Promotion packet", "Essay"]
        for title in titles:
            store(ctx, title, 60, date=SAT)
        proposal = propose(ctx)
        assert [title for title in titles if days(proposal, title) == [SAT]] == titles[:2]


class TestLightWork:
    def test_on_a_later_day_it_leaves_the_morning_to_demanding_work(self, ctx):
        for title in ("Email the supplier", "Draft the proposal"):
            store(ctx, title, date=TUE)
        proposal = propose(ctx)
        assert at(TUE, "13:30", "17:00").contains(blocks(proposal, "Email the supplier")[0].span)
        assert at(TUE, "09:00", "12:30").contains(blocks(proposal, "Draft the proposal")[0].span)

    @pytest.mark.parametrize("fields", [{"date": MON}, {"date": TUE, "priority": "high"}, {}])
    def test_it_does_not_wait_if_it_is_for_today_urgent_or_undated(self, ctx, fields):
        store(ctx, "Email the supplier", **fields)
        [block] = blocks(propose(ctx), "Email the supplier")
        assert at(fields.get("date", MON), "09:00", "12:00").contains(block.span)

    def test_it_takes_the_morning_if_the_afternoon_is_full(self, ctx):
        meeting(ctx, "Workshop", TUE, "13:00", "18:00")
        store(ctx, "Email the supplier", date=TUE)
        assert at(TUE, "09:00", "13:00").contains(blocks(propose(ctx), "Email the supplier")[0].span)


class TestPersonal:
    @pytest.mark.parametrize("title", ["Mow the lawn", "Return the parcel", "Cancel Hulu", "Mustard", "Homework"])
    def test_it_is_not_squeezed_in_before_work(self, ctx, title):
        store(ctx, title, date=TUE)
        assert at(TUE, "18:00", "21:00").contains(blocks(propose(ctx), title)[0].span)

    @pytest.mark.parametrize("title", ["Haircut", "Clean the oven", "Tax return", "Gym", "Mow the lawn"])
    def test_it_keeps_out_of_the_job(self, ctx, title):
        store(ctx, title, date=TUE)
        assert set(at_work(propose(ctx), title)) == {False}

    @pytest.mark.parametrize("title", ["Call the bank", "Dentist"])
    def test_an_office_gets_lunchtime_or_an_edge_of_the_day(self, ctx, title):
        store(ctx, title, date=TUE)
        [block] = blocks(propose(ctx), title)
        assert any(at(TUE, *clocks).contains(block.span) for clocks in [("09:00", "10:00"), ("12:00", "14:00")])

    def test_what_belongs_to_the_day_stays_in_it(self, ctx):
        titles = ["Lunch", "Coffee break", "Pick up the kids", "Midday dog walk"]
        for title in titles:
            habit(ctx, title, weekdays=("TU",))
        proposal = propose(ctx)
        assert [title for title in titles if set(at_work(proposal, title)) == {True}] == titles

    def test_a_day_off_opens_the_working_hours(self, ctx):
        put(ctx, KeepFree(label="Off", first=WED, last=WED, of="work"))
        store(ctx, "Haircut", date=WED)
        assert at_work(propose(ctx), "Haircut") == [True]

    def test_it_follows_other_working_hours(self, ctx):
        late = tuple(Shift(day, dt.time(13), dt.time(22)) for day in WEEKDAYS)
        put(ctx, Settings(hours=Settings().hours | {"work": late}))
        store(ctx, "Clean the oven", date=TUE)
        assert at(TUE, "09:00", "13:00").contains(blocks(propose(ctx), "Clean the oven")[0].span)

    @pytest.mark.parametrize("job", ["shifts", "none"])
    def test_without_regular_hours_the_day_is_open(self, ctx, job):
        change_settings(ctx, {"job": job})
        meeting(ctx, "Day shift", TUE, "07:00", "19:30")
        store(ctx, "Haircut", date=WED)
        store(ctx, "E-learning", 60, earliest=SAT, due=SUN)
        proposal = propose(ctx)
        assert at_work(proposal, "Haircut") == [True]
        assert "09:00" <= times(blocks(proposal, "E-learning")[0])[0] <= "18:00"


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Zephyr #work", {"area": "work"}),
        ("#personal Zephyr", {"area": "personal"}),
        ("Zephyr (work)", {"area": "work"}),
        ("someday Zephyr", {"someday": True}),
        ("Zephyr #someday", {"someday": True}),
        ("Zephyr!!", {"priority": "high"}),
        ("Zephyr asap", {"priority": "high"}),
        ("Zephyr 90 min/week", {"kind": "habit", "times_per_week": 1, "min_minutes": 90, "chunk_minutes": 30}),
        ("Zephyr 1h per week", {"kind": "habit", "times_per_week": 1, "chunk_minutes": None}),
        ("Zephyr 6h in the evenings by friday", {"kind": "todo", "part_of_day": "evening"}),
        ("Zephyr tue and wed 8:30am-3pm", {"date": TUE, "until": WED, "start": dt.time(8, 30), "end": dt.time(15)}),
        ("Zephyr every tue and wed at 8", {"weekdays": ("TU", "WE"), "until": None}),
        ("Zephyr tue and thu at 8", {"weekdays": ("TU", "TH"), "until": None}),
        ("Zephyr friday 19:30-7:30", {"start": dt.time(19, 30), "end": dt.time(7, 30)}),
    ],
)
def test_the_line(ctx, text, fields):
    item = understand(ctx, text).item
    assert item == replace(item, title="Zephyr", **fields)


def test_a_habit_for_someday_stays_off_the_calendar(ctx):
    habit(ctx, "Swim", times_per_week=2, someday=True)
    proposal = propose(ctx)
    assert not proposal.blocks and not proposal.unplaced


@pytest.mark.parametrize("count", [0, 51])
def test_todos_a_day_has_bounds(ctx, count):
    with pytest.raises(InvalidInput, match="1 to 50 ToDos"):
        change_settings(ctx, {"todos_a_day": count})
