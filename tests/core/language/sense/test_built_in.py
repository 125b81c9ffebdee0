import datetime as dt
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.domain.names import stem
from core.language.sense import guess
from core.language.sense.clocks import holds, minute_of, span_of
from core.language.sense.tables import tables


def at(clock):
    return minute_of(dt.time.fromisoformat(clock))


def allows(title, clock):
    found = guess(title)
    return not found.window or (holds(found.window, at(clock)) and holds(found.window, at(clock) + found.least_minutes))


@pytest.mark.parametrize(
    ("title", "good", "absurd"),
    [
        ("Breakfast", "07:30", "20:00"),
        ("Team lunch", "12:30", "08:00"),
        ("Dinner with Anna", "19:00", "10:30"),
        ("call the bank", "10:00", "22:00"),
        ("Ring the plumber about the leak", "11:00", "06:00"),
        ("Mow the lawn", "14:00", "06:00"),
        ("Pick up the kids from school", "15:30", "08:00"),
        ("Stargazing", "21:00", "12:00"),
        ("Evening run", "19:00", "07:00"),
        ("Morning zorbing", "08:00", "19:00"),
        ("Read before bed", "21:30", "09:00"),
        ("Murder mystery night", "19:00", "09:00"),
        ("Retile the porch", "11:00", "22:00"),
        ("銀行に電話する", "10:00", "22:00"),
        ("朝のランニング", "07:30", "20:00"),
        ("夕食を作る", "18:00", "09:00"),
        ("점심 먹기", "12:30", "19:00"),
        ("아침 운동", "07:30", "20:00"),
    ],
)
def test_prefers_a_sensible_start_and_rules_out_an_absurd_one(title, good, absurd):
    assert any(holds(starts, at(good)) for starts in guess(title).starts)
    assert not allows(title, absurd)


@pytest.mark.parametrize(
    ("title", "clock"),
    [("Breakfast", "05:00"), ("Lunch", "14:30"), ("Dinner", "17:00"), ("Dinner", "22:00"), ("Gym", "05:30")],
)
def test_windows_leave_room_for_early_and_late_habits(title, clock):
    assert allows(title, clock)


@pytest.mark.parametrize(
    ("title", "category"),
    [
        ("Book a table for dinner", "admin"),
        ("Call Sam about dinner", "call"),
        ("Buy running shoes", "errand"),
        ("Pay gym fees", "admin"),
        ("Go to the gym", "exercise"),
        ("Work out", "exercise"),
        ("Work lunch", "meal"),
        ("Play Xbox", "leisure"),
        ("Fix the login bug", "work"),
        ("Fix the bike", "chore"),
        ("Wash and fold the laundry", "chore"),
        ("ＢＲＥＡＫＦＡＳＴ", "meal"),
        ("breakfest", "meal"),
    ],
)
def test_the_verb_or_main_noun_decides(title, category):
    assert guess(title).category == category


@pytest.mark.parametrize(
    "title",
    [
        "Dinner invitations",
        "Have my palm read",
        "Get a coat of arms made",
        "Zorbify",
        "계약 해지",
        "Plan date night",
    ],
)
def test_a_doubtful_word_rules_no_time_out(title):
    assert guess(title).window is None


def test_a_time_word_about_the_object_says_nothing_of_when():
    assert allows("Book the evening class", "10:00")
    assert allows("Pack for the morning", "21:00")


def test_hours_follow_the_kind_of_activity():
    titles = ["Write the report", "Do the laundry", "Lunch", "Call the bank", "Zorbify"]
    assert [guess(title).boundary for title in titles] == ["firm", "firm", "none", "office", "firm"]
    assert [title for title in titles if guess(title).business_days] == ["Call the bank"]
    assert [title for title in titles if guess(title).focus] == ["Write the report"]


@pytest.mark.parametrize(
    ("title", "least", "most"),
    [
        ("Apply sunscreen", 2, 10),
        ("Let the dog out", 2, 10),
        ("Turn off the lights", 2, 10),
        ("Take out the compost", 2, 15),
        ("Check tyre pressure", 5, 15),
        ("Mail a birthday gift", 15, 45),
        ("Go to work", 15, 60),
        ("Clean out the attic", 90, 300),
        ("Deep clean the van", 45, 180),
        ("Paint the kitchen", 120, 360),
        ("Go fishing", 120, 360),
    ],
)
def test_moments_and_long_jobs_get_lengths_of_their_own(title, least, most):
    assert least <= guess(title).minutes <= most


def test_a_title_can_hint_at_its_length():
    assert guess("10-minute yoga").minutes == 10
    assert guess("Quick run").minutes < guess("Run").minutes < guess("Long run").minutes


@pytest.mark.parametrize(
    "forms",
    [
        "bake bakes baking baked",
        "run runs running",
        "study studies studied",
        "cookie cookies",
        "cancel cancelled",
        "shred shredding",
    ],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_tables_are_consistent():
    loaded = tables()
    phrases = [phrase for group in loaded.phrases.values() for phrase in group]
    names = Counter(phrase.terms for phrase in phrases)
    assert [terms for terms, count in names.items() if count > 1] == []
    assert {phrase.kind for phrase in phrases} | set(loaded.time_words.values()) <= loaded.kinds.keys()
    classes = set().union(*loaded.classes.values())
    assert {term for terms in names for term in terms if term.startswith("@")} <= classes
    for kind in loaded.kinds.values():
        assert not kind.window or all(holds(kind.window, minute_of(clock)) for one in kind.starts for clock in one)


@given(st.text() | st.lists(st.sampled_from(sorted(tables().lexicon)), max_size=5).map(" ".join))
@example("to")
@example("\u0301 - :")
@example("morning dinner")
@example("999 min evening nap")
def test_any_title_gets_a_usable_guess(title):
    found = guess(title)
    assert 0 < found.least_minutes <= found.minutes <= found.most_minutes
    assert found.starts
    assert not found.window or span_of(found.window).minutes >= 120


@pytest.mark.parametrize(
    ("title", "category"),
    [
        ("work out", "exercise"),
        ("work out at the gym", "exercise"),
        ("work out the budget", "work"),
        ("warm up", "exercise"),
        ("warm up leftovers", "cooking"),
        ("warm the leftovers up", "cooking"),
        ("hang out with Jo", "social"),
        ("hang out the washing", "chore"),
        ("run out for milk", "errand"),
        ("look up flights", "admin"),
        ("draw up a contract", "work"),
        ("brush up on Spanish", "study"),
        ("drop off the parcel", "errand"),
        ("wash up", "chore"),
    ],
)
def test_a_particle_changes_the_verb(title, category):
    assert guess(title).category == category
