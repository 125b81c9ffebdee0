"""What the patterns in resources/items/english/3-links.toml mean."""

from core.domain.item import Wait
from core.domain.time import DAY_MINUTES
from core.language.items.facts import Facts

_AT_ONCE = Wait("", about=True)
_EVERY_TIME = {"every_time": True, "kind": "habit"}
_OPPOSITES = {"days_with": "days_without", "days_without": "days_with"}


def _link(side: str, wait: Wait | None = None) -> Facts:
    """The wait gets its name once the words after the phrase are known."""
    return {"link": side} | ({"wait": wait} if wait else {})


def _next_to(part: str | None, side: str) -> Facts:
    """The day, or a part of the day, before or after."""
    day = {"link": side, "next_day": True} if side == "after" else _link(side, Wait("", DAY_MINUTES, about=True))
    return day | ({"part_of_day": "evening" if part == "night" else part} if part else {})


def _each(wait: Wait | None, side: str | None) -> Facts:
    return _link(side or "after", wait) | _EVERY_TIME


def _about(minutes: int) -> Wait:
    """Whole days would mean any time on that day, which "24 hours before" does not."""
    return Wait("", minutes, about=True) if minutes % DAY_MINUTES else Wait("", minutes, minutes + 60)


def _days(repeats: int, facts: Facts) -> Facts:
    return facts | ({"kind": "habit"} if repeats else {})


def _except(facts: Facts) -> Facts:
    opposite = {_OPPOSITES.get(key, key): value for key, value in facts.items()}
    return opposite | ({"link": _OPPOSITES[facts["link"]]} if "link" in facts else {})


MEANINGS: dict[str, object] = {
    "between_anchors": lambda first, second: {"after": (first,), "before": (second,)},
    "plain_link": _link,
    "at_once_link": lambda side: _link(side, _AT_ONCE),
    "at_least_before": lambda gap: _link("before", Wait("", gap)),
    "at_most_before": lambda gap: _link("before", Wait("", 0, gap)),
    "at_least_after": lambda gap: _link("after", Wait("", gap)),
    "waiting_link": lambda wait, side: _link(side, wait),
    "each": _each,
    "within_each": lambda most: _each(Wait("", 0, most), "after"),
    "next_to_each": lambda part, side: _next_to(part, side) | _EVERY_TIME,
    "opposite": _except,
    "after_step": lambda wait: {"waits": (wait,)},
    "within_after": lambda most: _link("after", Wait("", 0, most)),
    "within_week": lambda side: _link(side, Wait("", 0, 7 * DAY_MINUTES)),
    "next_to": _next_to,
    "once_done": _link("after"),
    "needs": _link("needs"),
    "days_off": lambda repeats: _days(repeats, {"days_without": ("work",)}),
    "days_at_work": lambda repeats: _days(repeats, {"days_with": ("work",)}),
    "days_lacking": lambda repeats: _days(repeats, _link("days_without")),
    "days_having": lambda repeats: _days(repeats, _link("days_with")),
    "days_without_kind": lambda name: _days(True, {"days_without": (name,)}),
    "day_without_kind": lambda name: {"days_without": (name,)},
    "days_with_kind": lambda name: _days(True, {"days_with": (name,)}),
    "one_word": lambda word: word.text,
    "two_words": lambda first, second: f"{first.text} {second.text}",
    "at_once": _AT_ONCE,
    "about": _about,
    "days_gap": lambda days: days * DAY_MINUTES,
    "months_gap": lambda months: 30 * months * DAY_MINUTES,
    "least_and_most": lambda least, most: (least, most),
    "days_range": lambda a, b: (a * DAY_MINUTES, b * DAY_MINUTES),
    "weeks_range": lambda a, b: (7 * a * DAY_MINUTES, 7 * b * DAY_MINUTES),
    "day_or_two": (DAY_MINUTES, 2 * DAY_MINUTES),
    "few_days": (2 * DAY_MINUTES, 5 * DAY_MINUTES),
    "few_hours": (120, 300),
    "exact_wait": lambda gap: Wait("", gap, gap),
    "rough_wait": lambda gap: Wait("", gap, about=True),
    "least_wait": lambda least: Wait("", least),
    "most_wait": lambda most: Wait("", 0, most),
    "bounded_wait": lambda least, most: Wait("", least, most),
    "ranged_wait": lambda pair: Wait("", *pair),
}
