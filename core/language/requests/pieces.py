"""The parts that requests are made of in every language: names, days and timings."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from core.domain.errors import InvalidInput
from core.domain.item import PARTS_OF_DAY, Item, PartOfDay, Period, Wait
from core.domain.sense import ClockRange
from core.domain.time import DAY_MINUTES, MIDNIGHT, ONE_DAY, Weekday, clock_at, minute_of
from core.language.engine.parser import Table, same
from core.language.engine.tokens import Token, as_typed
from core.language.items.facts import Facts
from core.language.items.fields import HALVES
from core.language.items.reader import read
from core.language.items.rhythm import with_rhythm
from core.language.requests import values
from core.language.requests.values import Days, Rhythm, Target
from core.language.values.clocks import Clock, clock_range
from core.language.values.days import Day, Stretch

_TIMING_KEYS = frozenset(
    {"date", "days", "through", "earliest", "due", "due_time", "last_day", "start", "range", "window", "not_before"}
    | {"not_after", "last_clock", "part_of_day", "weekdays", "times_per_week", "in_minutes", "kind", "all_day"}
    | {
        "period",
        "interval",
        "lasts_days",
        "lasts_months",
        "not_weekdays",
        "weak",
        "follows_day",
        "adjective",
        "in_a_row",
    }
    | {*Rhythm._fields}
)
_LONGEST_NAME = 16  # tokens; Japanese and Korean have one a character, and get twice as many
_OPEN_ENDS = (":", ".", "'s", "the", "my")  # they belong to what follows


@dataclass(frozen=True)
class Here:
    """The utterance and its moment."""

    text: str
    now: dt.datetime
    spoken_of: Days | None = None  # the days of a remark such as "tomorrow is packed"
    it: Target = field(default_factory=Target)  # what an earlier clause named
    country: str | None = None  # whose holidays count

    @property
    def today(self) -> dt.date:
        return self.now.date()

    @property
    def usual_days(self) -> Days:
        return self.spoken_of or Days.of(self.today)

    def date(self, day: Day) -> dt.date:
        return day.on(self.today, self.country)

    def days(self, when: Day | Stretch) -> Days:
        return Days(*when.on(self.today, self.country)) if isinstance(when, Stretch) else Days.of(self.date(when))

    def words(self, tokens: Sequence[Token]) -> str:
        return as_typed(self.text, tokens).strip('"“”‘’「」')

    def item(self, tokens: Sequence[Token]) -> Item | None:
        return read(as_typed(self.text, tokens), self.now, country=self.country).item


@dataclass(frozen=True)
class Timing:
    """Any mix of days, clock times and repeats."""

    days: Days | None = None
    weekdays: tuple[Weekday, ...] = ()
    times_per_week: int | None = None
    every: tuple[Period, int] | None = None  # such as every 2 weeks
    rhythm: Rhythm | None = None
    start: dt.time | None = None
    end: dt.time | None = None
    either_half: bool = False
    within: ClockRange | None = None
    due: dt.date | None = None
    due_time: dt.time | None = None
    always: bool = False
    for_a_while: bool = False  # its weekdays are those within its days, as in "Tuesday and Thursday this week"

    @property
    def only_days(self) -> bool:
        return self == Timing(self.days)

    @property
    def clocks(self) -> ClockRange:
        """The part of a day that it speaks of."""
        if self.start is not None:
            return ClockRange(self.start, self.end or MIDNIGHT)
        return self.within or ClockRange(MIDNIGHT, MIDNIGHT)


def _timing(here: Here, phrases: Sequence[Facts]) -> Timing | None:
    facts: Facts = {}
    for phrase in phrases:
        if (phrase.keys() - {"weak", "follows_day", "kind"}) & facts.keys():
            return None
        facts |= phrase
    if not facts or ("in_minutes" in facts and facts.keys() & {"start", "date", "range", "weekdays", "period"}):
        return None
    if "after_done" in facts and facts.keys().isdisjoint(("period", "weekdays", "times_per_week")):
        return None
    facts = with_rhythm(facts)
    rhythm = {key: facts[key] for key in Rhythm._fields if key in facts}
    weekdays = tuple(day for day in facts.get("weekdays", ()) if day not in facts.get("not_weekdays", ()))
    timing = Timing(
        days=_days(here, facts),
        weekdays=weekdays,
        times_per_week=facts.get("times_per_week"),
        every=(facts["period"], facts["interval"]) if "period" in facts else None,
        rhythm=Rhythm(**rhythm) if rhythm else None,
        within=_within(facts),
        due=here.date(facts["due"]) if "due" in facts else None,
        due_time=facts["due_time"].time(8) if "due_time" in facts else None,
        always="kind" in facts,
        for_a_while=bool(weekdays) and "days" in facts,
    )
    half = HALVES.get(facts.get("part_of_day"))
    if "range" in facts or {"start", "last_clock"} <= facts.keys():
        opens, closes = facts.get("range") or (facts["start"], facts["last_clock"])
        start, end = clock_range(opens, closes, half)
        return replace(timing, start=start, end=end, within=None)
    if "start" in facts:
        clock = facts["start"].within(half)
        return replace(timing, start=clock.time(), either_half=clock.is_open, within=None)
    if "in_minutes" in facts:
        moment = here.now + dt.timedelta(minutes=facts["in_minutes"])
        return replace(timing, days=Days.of(moment.date()), start=dt.time(moment.hour, moment.minute))
    return timing


def _days(here: Here, facts: Facts) -> Days | None:
    when = facts.get("date") or facts.get("days") or facts.get("through") or facts.get("earliest")
    days = here.days(when) if when else None
    first = days.first if days else here.today
    if "once" in facts and "kind" not in facts and not days:  # "Thursday and Friday" are the coming ones
        dates = [Day(weekday=number).on(here.today) for number in facts["once"]]
        if dates[0] - dates[-1] >= 4 * ONE_DAY:  # "Friday and Monday" lie around one weekend
            dates[-1] += 7 * ONE_DAY
        return Days(min(dates), max(dates))
    if "lasts_days" in facts:
        return Days(first, Day(days=facts["lasts_days"] - 1, more_months=facts.get("lasts_months", 0)).on(first))
    if "last_day" in facts:
        return here.days(Stretch(when if isinstance(when, Day) else Day(), facts["last_day"]))
    return days


def _within(facts: Facts) -> ClockRange | None:
    half = HALVES.get(facts.get("part_of_day"))
    opens, closes = facts.get("window") or (facts.get("not_before"), facts.get("not_after") or facts.get("last_clock"))
    if opens and closes:
        return ClockRange(*clock_range(opens, closes, half))
    if opens:
        return ClockRange(opens.within(half).time(11), MIDNIGHT)
    if closes:
        return ClockRange(MIDNIGHT, closes.within(half).time())
    return ClockRange(*PARTS_OF_DAY[facts["part_of_day"]]) if "part_of_day" in facts else None


def good_starts(part: PartOfDay) -> ClockRange:
    """Narrower than the part of the day itself: nobody who works best in the morning means five o'clock."""
    first, last = {"morning": (7, 11), "afternoon": (13, 17), "evening": (18, 21), "night": (20, 22)}[part]
    return ClockRange(dt.time(first), dt.time(last))


def _name(here: Here, tokens: Sequence[Token]) -> str | None:
    words = [token for token in tokens if token.kind != "literal"]
    longest = _LONGEST_NAME * (1 if all(token.text.isascii() for token in words) else 2)
    if len(words) > longest or all(token.kind == "sign" for token in tokens):
        return None
    broken = any(token.text in (",", ";", "?") for token in words) or tokens[-1].text in _OPEN_ENDS
    return None if broken else here.words(tokens)


def thing(name: str | None, day: dt.date | None = None, clock: Clock | None = None) -> Target:
    return Target(name or "", day, clock.time() if clock else None)


def move(target: Target, timing: Timing) -> values.Request | None:
    """A timing that repeats, or names a deadline, changes the item instead of one block."""
    if timing.for_a_while:
        return None
    if timing.due:
        return values.Update(target, due=timing.due, due_time=timing.due_time)
    if timing.always and timing.within:
        return values.Prefer(target.name, timing.within)
    if timing.weekdays or timing.times_per_week or timing.every or timing.always:
        habit = values.Update(target, start=timing.start, either_half=timing.either_half, every=timing.every)
        habit = replace(habit, rhythm=timing.rhythm)
        return replace(habit, weekdays=timing.weekdays or None, times_per_week=timing.times_per_week)
    return values.Reschedule(target, timing.days, timing.start, timing.end, timing.either_half, within=timing.within)


def beside(target: Target, link: Facts, other: Target) -> values.Reschedule | None:
    """With a wait, or every time."""
    wait = Wait("", DAY_MINUTES, about=True) if "next_day" in link else link.get("wait")
    if link.get("link") not in ("after", "before") or not (wait or "every_time" in link):
        return None
    after, before = (other, None) if link["link"] == "after" else (None, other)
    return values.Reschedule(target, after=after, before=before, wait=wait, each="every_time" in link)


def always_beside(target: Target, side: str, other: Target) -> values.Reschedule:
    after, before = (other, None) if side == "after" else (None, other)
    return values.Reschedule(target, after=after, before=before, always=True)


def on_such_days(target: Target, facts: Facts, name: str | None) -> values.Update | None:
    said: Facts = {facts["link"]: (name,)} if "link" in facts else facts
    if ("link" in facts) != bool(name) or "kind" not in facts:
        return None
    return values.Update(target, days_with=said.get("days_with"), days_without=said.get("days_without"))


def omit(target: Target, timing: Timing) -> values.Request | None:
    """Not on those days, or never before or after that time."""
    if timing.every:
        return None
    if timing.days or (timing.weekdays and not timing.within):
        return values.Omit(target, timing.days, timing.weekdays)
    if timing.within and MIDNIGHT in timing.within and len(timing.weekdays) in (0, 7):
        return values.Update(target, within=ClockRange(timing.within.end, timing.within.start))
    return None


def clear(here: Here, timing: Timing | None = None, work_only: bool = False) -> values.Clear:
    timing = timing or Timing()
    if timing.every:
        raise InvalidInput("Time can be kept free on dates or on weekdays, but not every other day or week.")
    if timing.due:  # "nothing before 9 tomorrow" reads like a deadline
        until = Days(timing.due if timing.due_time else here.today, timing.due)
        timing = Timing(until, within=ClockRange(MIDNIGHT, timing.due_time or MIDNIGHT))
    standing = timing.always or timing.weekdays
    start, end = timing.clocks
    days = timing.days or (None if standing else here.usual_days)
    weekdays = () if len(timing.weekdays) == 7 else timing.weekdays
    return values.Clear(days, weekdays, start, end, "work" if work_only else "everything")


def end_day(here: Here, timing: Timing | None, clock: Clock, later: Timing | None = None) -> values.Clear:
    """The days may be named before the clock or `later`."""
    last = clock.within("pm").time()
    return replace(clear(here, timing or later), start=dt.time(23, 59) if last == MIDNIGHT else last, end=MIDNIGHT)


def end_work(here: Here, timing: Timing | None, clock: Clock, later: Timing | None = None) -> values.Clear:
    return replace(end_day(here, timing, clock, later), of="work")


def start_day(here: Here, timing: Timing | None, clock: Clock, later: Timing | None = None) -> values.Clear:
    return replace(clear(here, timing or later), start=MIDNIGHT, end=clock.time(5))


def move_all(kind: str, old: Timing | None, new: Timing) -> values.ForAll | None:
    to = move(Target(), new)
    if not isinstance(to, values.Reschedule) or to.start is not None:
        return None
    return values.ForAll(kind, old.days, old.within, to) if old else values.ForAll(kind, move=to)


def delay_from(here: Here, timing: Timing, minutes: int) -> values.Clear | None:
    """Pushing back all that follows a time is keeping that much free there."""
    if timing.clocks.start == MIDNIGHT or minutes >= 12 * 60:
        return None
    return replace(clear(here, timing), end=clock_at(minute_of(timing.clocks.start) + minutes))


def free_for(here: Here, minutes: int, timing: Timing) -> values.Clear | None:
    return delay_from(here, timing, minutes) if timing.start and not timing.end else None


def buffer(minutes: int, sides: tuple[bool, bool], target: Target | None = None) -> values.SetBuffer:
    before, after = (minutes if side else None for side in sides)
    return values.SetBuffer(before, after, target)


move_everything = partial(move_all, "")
stop_work = partial(clear, work_only=True)

TABLE: Table = {
    "NAME": {"HERE !(:|'s) TOKEN+": _name},
    "TOPIC_NAME": {"NAME (は|を|~ (은|는|을|를))": same},  # Japanese and Korean mark what they speak of
    "ITEM": {"HERE TOKEN+ &<finished>": Here.item},
    "ALWAYS": {"TIMING": partial(replace, always=True)},
    "DATE": {"HERE DAY": Here.date},
    "USUAL_DAYS": {"HERE": lambda here: here.usual_days},
    "TIMING_PHRASE": {"PHRASE": lambda facts: facts if facts and facts.keys() <= _TIMING_KEYS else None},
    "TIMING": {"HERE TIMING_PHRASE+": _timing},
    "finished": "[<tail>+] $",
    "adding_end": "to (my|the) (list|<plan>)",
    "asks_at_end": "? [<sign>+] $",
    "anything": "TOKEN+",
    "tail": ".|`!`|?|,|…|`~`",
}
