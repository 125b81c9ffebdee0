"""The English phrases that tie an item to another: an order, with or without a wait."""

from core.domain.item import Wait
from core.domain.time import DAY_MINUTES
from core.language.engine.parser import Table, same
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


TABLE: Table = {
    "PHRASE": {
        "between ANCHOR and ANCHOR": lambda first, second: {"after": (first,), "before": (second,)},
        "[but|and] [only|<vaguely>] SIDE | [but|and] [<must_end>] [<vaguely>] &<ahead_of> SIDE": _link,
        "[but|and] [only|<must_end>] <at_once> SIDE": lambda side: _link(side, _AT_ONCE),
        # Before something, later is nearer.
        "[but|and] [<must_end>] ((no|not) later than|by) GAP <ahead_of> [i|we]": lambda gap: _link(
            "before", Wait("", gap)
        ),
        "[but|and] (no|not) (sooner|earlier) than GAP <ahead_of> [i|we]": lambda gap: _link("before", Wait("", 0, gap)),
        "once (it|they) (has|have) <word> for GAP after": lambda gap: _link("after", Wait("", gap)),
        "[but|and] [only|starting] WAIT SIDE !<edge>": lambda wait, side: _link(side, wait),
        "[but|and] [<at_once>|WAIT] (SIDE|following) <every_one>": _each,
        "[but|and] within GAP (of|from) <every_one>": lambda most: _each(Wait("", 0, most), "after"),
        "[on] the (day|PART) SIDE <every_one>": lambda part, side: _next_to(part, side) | _EVERY_TIME,
        "[but|and] [only] DAYS_WITH": same,
        "[but|and] (not|never|except) DAYS_WITH": _except,
        # From the step before it, which only the whole line knows
        "WAIT (after|afterwards) [that] &<edge> | &(LENGTH later) WAIT later": lambda wait: {"waits": (wait,)},
        "[but|and] within GAP (of|from) [<having_done>|i|we]": lambda most: _link("after", Wait("", 0, most)),
        "[in|during|<vaguely> [in]] the week SIDE !(next|last|<edge>)": (
            lambda side: _link(side, Wait("", 0, 7 * DAY_MINUTES))
        ),
        "[on] the (day|PART) SIDE !<edge>": _next_to,
        """[but] [only] (once|when|as soon as) <having_done> | (once|when|as soon as) &(<word>+ <is_done>) |
        (once|when|as soon as) (i|we) &((get|arrive|come|am) (home|back))""": _link("after"),
        "[but] not (before|until) [<having_done>] | following &(the|my|ANCHOR)": _link("after"),
        "depends on|depending on|blocked by|(waiting|waits) (for|on)|requires": _link("needs"),
    },
    "ON_DAYS": {"on [the|my] days | <every> day &(<not_working>|when|that|i|without)": 1, "on (a|any|my|the) day": 0},
    "DAYS_WITH": {
        "ON_DAYS <not_working>": lambda repeats: _days(repeats, {"days_without": ("work",)}),
        "ON_DAYS <at_work>": lambda repeats: _days(repeats, {"days_with": ("work",)}),
        "ON_DAYS <lacking> !<edge>": lambda repeats: _days(repeats, _link("days_without")),
        "ON_DAYS <having> !<edge>": lambda repeats: _days(repeats, _link("days_with")),
        "on [my] (non|no) [-] DAY_KIND days | on [my] DAY_KIND [-] free days": (
            lambda name: _days(True, {"days_without": (name,)})
        ),
        "on a DAY_KIND [-] free day": lambda name: {"days_without": (name,)},
        "(on [my] !work|<every> !work) DAY_KIND (days|day)": lambda name: _days(True, {"days_with": (name,)}),
    },
    "DAY_KIND": {
        "&<day_kind> TOKEN": lambda word: word.text,
        "&(<word> (shift|call)) TOKEN TOKEN": lambda first, second: f"{first.text} {second.text}",
    },
    "WAIT_ALONE": {"WAIT": same, "<at_once> [away]": _AT_ONCE, "INTEGER": _about},
    "GAP": {
        "LENGTH": same,
        "COUNT [full|whole|clear] (day|days)": lambda days: days * DAY_MINUTES,
        "DAY_COUNT": lambda days: days * DAY_MINUTES,
        "COUNT (month|months)": lambda months: 30 * months * DAY_MINUTES,
    },
    "GAP_RANGE": {
        "LENGTH_RANGE": same,
        "GAP (<dash>|to|or) GAP | between GAP and GAP": lambda least, most: (least, most),
        "NUMBER (<dash>|to|or|and) NUMBER (day|days)": lambda a, b: (a * DAY_MINUTES, b * DAY_MINUTES),
        "NUMBER (<dash>|to|or|and) NUMBER (week|weeks)": lambda a, b: (7 * a * DAY_MINUTES, 7 * b * DAY_MINUTES),
        "a day or two": (DAY_MINUTES, 2 * DAY_MINUTES),
        "a few days": (2 * DAY_MINUTES, 5 * DAY_MINUTES),
        "a few hours": (120, 300),
    },
    "WAIT": {
        "exactly GAP": lambda gap: Wait("", gap, gap),
        "[<about_gap>] LENGTH [or so]": _about,
        "[<about_gap>] GAP [or so]": lambda gap: Wait("", gap, about=True),
        "<no_sooner> GAP | GAP (or more|minimum|at least) | LENGTH ~ `+`": lambda least: Wait("", least),
        "<no_later> GAP | GAP (or less|max|at [the] most)": lambda most: Wait("", 0, most),
        "<no_sooner> GAP [,] (and|but) <no_later> GAP": lambda least, most: Wait("", least, most),
        "[between|about|within] GAP_RANGE": lambda pair: Wait("", *pair),
    },
}
