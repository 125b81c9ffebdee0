import datetime as dt

from core.domain.sense import ClockRange, Memory
from core.domain.settings import Settings
from core.language.sense import guess
from core.language.sense.memory import Recollection


def clocks(text):
    return ClockRange(*map(dt.time.fromisoformat, text.split("-")))


def memory(subject, basis, starts=None, minutes=None, day=1):
    return Memory(
        subject=subject, basis=basis, day=dt.date(2027, 3, day), starts=starts and clocks(starts), minutes=minutes
    )


def shifted(title, *memories):
    return Recollection(memories, Settings()).shift(title, guess(title))


def test_a_preference_for_focus_reaches_only_demanding_work_and_keeps_working_hours():
    mornings = memory("focus", "stated", "05:00-12:00")
    report = shifted("Write the report", mornings)
    assert (report.starts, report.boundary, report.basis) == ((clocks("05:00-12:00"),), "firm", "memory")
    assert shifted("Lunch", mornings) == guess("Lunch")


def test_a_title_outranks_its_category_and_the_newest_wins():
    said = [memory("gym", "stated", "06:00-07:00"), memory("exercise", "stated", "12:00-13:00", day=5)]
    assert shifted("Go to the gym", *said).starts == (clocks("06:00-07:00"),)
    assert shifted("Swim", *said).starts == (clocks("12:00-13:00"),)
    assert shifted("Gym", memory("Gym", "stated", "20:00-21:00", day=2), *said).starts == (clocks("20:00-21:00"),)


def test_a_preference_does_not_leak_to_another_activity_with_the_same_word():
    assert shifted("Pay the gym", memory("gym", "stated", "06:00-07:00")) == guess("Pay the gym")


def test_the_users_habit_is_never_refused():
    assert shifted("Breakfast", memory("breakfast", "stated", "14:00-15:00")).window is None
    assert shifted("Laundry", memory("laundry", "stated", "13:00-14:00")).boundary == "none"
    assert shifted("Write the report", memory("focus", "stated", "22:00-02:00")).boundary == "none"


def test_one_drag_is_an_exception_and_two_alike_are_a_habit():
    first, far, near = (memory("Gym", "moved", starts) for starts in ("07:00-08:00", "12:00-13:00", "07:30-08:30"))
    assert shifted("Gym", first) == shifted("Gym", first, far) == guess("Gym")
    assert shifted("Gym", first, far, near).ideal_start == dt.time(7)


def test_real_lengths_shift_the_guess_and_one_forgotten_timer_does_not():
    def after(*lengths):
        return shifted("Gym", *(memory("Gym", "took", minutes=minutes) for minutes in lengths)).minutes

    assert [after(), after(90), after(90, 90), after(90, 600, 85)] == [60, 75, 90, 90]
