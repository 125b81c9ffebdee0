"""todo.txt, with the common additions `due:`, `t:`, `rec:`, `pri:` and `h:`."""

import datetime as dt
import re
from typing import Any

from core.assistant.task_lists.listing import Listing, habit
from core.domain.item import Period
from core.domain.repeats import WORKING_WEEK

NAME = "todo.txt"
_DAY = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_START = re.compile(rf"(?:(x) +(?:\([A-Z]\) +)?(?:({_DAY}) +)?)?(?:\(([A-Z])\) +)?(?:{_DAY} +)?")
_SIGN = re.compile(rf"^(?:x |\([A-Z]\) |{_DAY} \D)|\s[+@][^\W\d]|\s(?:due|t):{_DAY}")
_KEY = re.compile(r"(due|t|rec|pri|h):(\S+)")
_NAME = re.compile(r"[+@](?![\d.,%]+$)\w\S*")  # not "+1" or "@5"
_PERIODS: dict[str, Period] = {"d": "day", "w": "week", "m": "month", "y": "year"}


def fits(text: str, name: str) -> bool:
    """Any text is a valid todo.txt, so its name or a good share of its lines must say that it is one."""
    lines = [line.strip() for line in text[:100_000].split("\n") if line.strip()]
    named = re.search(r"(?i)(?:todo|\bdone)[^.]*\.txt$", name)
    return bool(named or (lines and 2 * sum(bool(_SIGN.search(line)) for line in lines) >= len(lines)))


def read(text: str, listing: Listing) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.split():
            _add(listing, f"Line {number}", " ".join(words))


def _add(listing: Listing, where: str, line: str) -> None:
    start = _START.match(line)
    assert start
    words = line[start.end() :].split()
    keys = {found[1]: found[2] for word in words if (found := _KEY.fullmatch(word))}
    if keys.get("h") == "1":  # hidden: it only keeps a project's name on offer
        return
    words = [word for word in words if not _KEY.fullmatch(word)]
    projects, contexts = ([w[1:] for w in words if w[0] == sign and _NAME.fullmatch(w)] for sign in "+@")
    letter, due, earliest = start[3] or keys.get("pri"), _day(keys.get("due")), _day(keys.get("t"))
    fields: dict[str, Any] = {
        "priority": letter and {"A": "high", "B": "normal"}.get(letter, "low"),
        "tags": (*projects[1:], *contexts),
        "done": (_day(start[2]) or listing.ctx.today) if start[1] else None,
    }
    rhythm = None if start[1] else _rhythm(keys.get("rec", ""), due or earliest)
    fields |= rhythm or {"due": due, "earliest": None if due and earliest and earliest > due else earliest}
    item = listing.add(_title(words), fields, "".join(projects[:1]))
    for key, value in (("due", due), ("t", earliest), ("rec", rhythm or start[1])):
        if key in keys and not value:
            why = "is no repeat like rec:2w" if key == "rec" else "is no date like 2027-03-12"
            listing.not_read(item, where, f"{key}:{keys[key]}", why)


def _title(words: list[str]) -> str:
    """A name inside the sentence is part of it, as in "plan the +Garden party"."""
    plain = [index for index, word in enumerate(words) if not _NAME.fullmatch(word)]
    inner = words[plain[0] : plain[-1] + 1] if plain else words
    return " ".join(word[1:] if _NAME.fullmatch(word) else word for word in inner)


def _day(text: str | None) -> dt.date | None:
    try:
        return dt.date.fromisoformat(text or "")
    except ValueError:
        return None


def _rhythm(text: str, first: dt.date | None) -> dict[str, Any] | None:
    """With a plus it counts from the due date, and else from the day on which it was done."""
    if re.fullmatch(r"\+?1?b", text):
        return {"kind": "habit", "weekdays": WORKING_WEEK, "date": first}
    if found := re.fullmatch(r"(\+?)([1-9][0-9]{0,2})?([dwmy])", text):
        return habit(int(found[2] or 1), _PERIODS[found[3]], first) | {"after_done": not found[1]}
    return None
