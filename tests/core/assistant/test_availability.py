"""Times to offer for a meeting. It is Monday 8 March at 07:00 in Berlin, six hours ahead of New York."""

import datetime as dt

import pytest

from core.assistant.calendars.sources import import_source
from core.assistant.chat.dialogue import ask
from core.assistant.items.add import add
from core.assistant.plan.availability import free_times
from core.assistant.plan.propose import propose
from core.assistant.settings.general import change_settings, set_hours
from core.domain.item import Item
from core.domain.settings import Shift
from core.domain.state import Put
from core.domain.time import ONE_DAY, WEEKDAYS, to_moment
from tests.support.ics import vcalendar, vevent


@pytest.fixture(autouse=True)
def nine_to_five(ctx):
    set_hours(ctx, "work", [Shift(day, dt.time(9), dt.time(17)) for day in WEEKDAYS[:5]])
    change_settings(ctx, {"horizon_days": 5, "addresses": ("me@example.org",)})


def today(ctx, *lines, minutes=45):
    for line in lines:
        assert not add(ctx, [line]).result[0].error
    found = free_times(ctx, ctx.today, ctx.today + ONE_DAY, minutes)
    return found.clocks(found.slots)


def test_what_is_fixed_is_never_offered_and_a_declined_meeting_is(ctx, tmp_path):
    def meeting(start, end, more):
        return vevent(f"DTSTART:20270308T{start}00|DTEND:20270308T{end}00|{more}", uid=start)

    declined = meeting("1500", "1600", "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org")
    data = vcalendar(meeting("0940", "1010", ""), meeting("1055", "1200", "STATUS:TENTATIVE"), declined)
    (tmp_path / "work.ics").write_text(data)
    import_source(ctx, str(tmp_path / "work.ics"))
    assert today(ctx, "walk every day at 13:00 for 1h") == "10:10–10:55, 12:00–13:00, 14:00–17:00"
    change_settings(ctx, {"buffer_after": 10})
    ask(ctx, "no work after 4pm today")
    assert today(ctx) == "14:00–16:00"
    ctx.clock.set("2027-03-08T14:20")
    assert today(ctx) == "14:30–16:00"


def test_work_makes_way_only_while_its_deadline_holds(ctx):
    assert today(ctx, "write the report 6h by Friday #work") == "09:00–17:00"
    assert today(ctx, "finish the audit 7h by today 17:00 #work", minutes=90) == ""


def test_work_that_is_overdue_gets_no_later(ctx):
    late = Item(title="write the report", area="work", min_minutes=60, max_minutes=60, due=ctx.today - ONE_DAY)
    ctx.store.commit([Put(late)], None)
    assert today(ctx) == "10:00–17:00"


def test_a_meeting_at_either_end_of_any_slot_costs_nothing(ctx):
    lines = ["lunch every day", "review today 10:00-11:00", "draft the memo 3h by today 17:00 #work"]
    add(ctx, [*lines, "send the memo 30 min after draft the memo by tomorrow #work", "budget 6h by tomorrow #work"])
    slots, before = free_times(ctx, ctx.today, ctx.today + 2 * ONE_DAY, 60).slots, propose(ctx)
    assert not before.unplaced and any(slot.overlaps(block.span) for slot in slots for block in before.blocks)
    for start in {start for slot in slots for start in (slot.start, slot.end - 60)}:
        moment = to_moment(start, ctx.zone)
        call = Item(title="Call", kind="event", date=moment.date(), start=moment.time(), min_minutes=60)
        after = propose(ctx, [Put(call)])
        assert not (after.unplaced or after.late), moment


def test_in_words_and_in_the_other_persons_zone(ctx):
    assert "Tue 9 Mar  09:00–17:00" in ask(ctx, "when am I free for 45 minutes tomorrow?").reply
    text = "I am free for 45 min at any of these times (New York time):\nTue 9 Mar: 08:00–11:00"
    assert ask(ctx, "...in New York time").to_copy == text
    assert "15 Mar: 08:00–12:00" in ask(ctx, "when am I free for an hour on 15 March in EST").to_copy
    night = ask(ctx, "when am I free for 45 minutes tomorrow in Honolulu time").reply
    assert "Mon 8 Mar  22:00–06:00" in night and "None of your free times is between" in night
    assert "not a known time zone" in ask(ctx, "when am I free for 45 minutes in Narnia time").reply
    assert ask(ctx, "when am I free for 45 minutes on Saturday").reply.startswith("You cannot spare")


def test_on_the_command_line(cli):
    assert cli("free", "--from", "2027-03-12", "--to", "2027-03-15", "--minutes", "45", "--json").json == [
        {"start": "2027-03-12T09:00+01:00", "end": "2027-03-12T17:00+01:00"}
    ]
    assert "(Tokyo time):\nMon 8 Mar: 17:00–19:00" in cli("free", "--in", "Tokyo").out
    assert cli("free", "--from", "2027-03-01", "--to", "2027-03-05", "--json").json == []
    for words in (["--minutes", "0"], ["--to", "2027-03-01"], ["--to", "2028-01-01"], ["--in", "Narnia"]):
        result = cli("free", *words)
        assert (result.code, result.out) == (1, "") and "Traceback" not in result.err
