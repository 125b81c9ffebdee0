"""Turns one proposal of a model into a typed request, or says why it does not hold up."""

import datetime as dt
import re
from collections.abc import Sequence

from core.domain.errors import InvalidInput
from core.domain.item import PARTS_OF_DAY
from core.domain.names import SAME_WORDS, best_matches, closeness
from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, ONE_DAY
from core.language.items.reader import read
from core.language.llm import actions as said
from core.language.prompts import quoted, shown
from core.language.requests import values as ask
from core.language.sense import guess
from core.language.sense.tables import tables
from core.language.sense.words import is_cjk, title_key, words_of
from core.language.values.reader import parse_clock, read_date

_FURTHEST = 366 * ONE_DAY
_MAX_PHRASE_CHARACTERS = 200
_OTHERS = re.compile(r"\b(all|both|each|every\w*|others?|the rest)\b|全部|全て|すべて|残り|모두|전부|나머지", re.I)
_MOST = {"resize": 100 * 60, "split": 20, "late": 12 * 60, "gap": 4 * 60}


class Checker:
    """Raises `InvalidInput` in words that serve both the model and the user."""

    def __init__(self, now: dt.datetime, titles: Sequence[str], spoken: str, country: str | None = None) -> None:
        self._now, self._country = now, country
        self._titles = list(dict.fromkeys(titles))
        self._spoken = spoken

    def requests(self, actions: Sequence[said.AnyAction]) -> list[ask.Request]:
        requests = [self._request(action) for action in self._asked_for(actions)]
        return [one for n, one in enumerate(requests) if one not in requests[:n]]

    def _asked_for(self, actions: Sequence[said.AnyAction]) -> Sequence[said.AnyAction]:
        """Small models run on: beside what was asked, they invent an item, or go down the whole list."""
        if not all(isinstance(action, said.AddAction) for action in actions):
            actions = [one for one in actions if not isinstance(one, said.AddAction) or self._is_new(one.phrase)]
        titles = {one.item for one in actions if isinstance(one, said.OnItem)}
        named = set(filter(self._is_named, titles))
        of_one_kind = len({guess(title).category for title in titles}) == 1  # as for "nothing strenuous"
        if _OTHERS.search(self._spoken) or (of_one_kind and not named):
            return actions
        return [one for one in actions if not isinstance(one, said.OnItem) or one.item in named]

    def _is_new(self, phrase: str) -> bool:
        """Whether the user spoke of it, other than by naming an item that exists."""
        item = read(shown(phrase, _MAX_PHRASE_CHARACTERS), self._now, country=self._country).item
        known = {word for title in self._titles for word in words_of(title)}
        return not item or self._is_named(" ".join(word for word in words_of(item.title) if word not in known))

    def _request(self, action: said.AnyAction) -> ask.Request:
        match action:
            case said.AddAction():
                return self._add(action.phrase)
            case said.KeepFreeAction():
                start, end = _clocks(action.start, action.end)
                return ask.Clear(days=self._days(action.day or "today"), start=start, end=end)
            case said.LightenAction():
                return ask.Lighten(self._days(action.day or "today"))
            case said.MinutesAction(do="late"):
                return ask.Late(_number(self._minutes(action.minutes), 1, "late"))
            case said.MinutesAction():
                return ask.SetGap(_number(self._minutes(action.minutes), 0, "gap"))
            case said.PreferAction():
                return self._prefer(action)
            case said.QuestionAction():
                return ask.Question(action.topic)
        return self._on_item(action, ask.Target(self._title(action.item)))

    def _on_item(self, action: said.OnItem, target: ask.Target) -> ask.Request:
        match action:
            case said.MoveAction():
                return self._move(target, action.day, title_key(action.time or ""))
            case said.ItemDayAction(do="skip"):
                return ask.Omit(target, self._days(action.day) if action.day else None)
            case said.ItemDayAction():
                return ask.Update(target, due=self._days(action.day or "").last)
            case said.ResizeAction():
                return ask.Resize(target, minutes=_number(self._minutes(action.minutes), 1, "resize"))
            case said.SplitAction():
                return ask.Split(target, parts=_number(action.parts, 2, "split"))
            case said.SwapAction():
                return ask.Swap(target, ask.Target(self._title(action.other)))
            case said.PriorityAction():
                return ask.Update(target, priority=action.level)
            case said.ItemAction(do="done_for_today"):
                return ask.EndSession(target)
            case said.ItemAction(do="why" | "when"):
                return ask.Why(target) if action.do == "why" else ask.When(target)
        if not self._is_named(target.name):  # a guess may move things, but not make them vanish
            raise InvalidInput(f"The request does not name {quoted(target.name)}, so it stays.")
        return ask.Delete(target) if action.do == "delete" else ask.Finish(target)

    def _move(self, target: ask.Target, day: str | None, time: str) -> ask.Reschedule:
        days = self._days(day) if day else None
        if time in ("earlier", "later"):
            return ask.Reschedule(target, days, direction=None if days else "earlier" if time == "earlier" else "later")
        if time in PARTS_OF_DAY:
            return ask.Reschedule(target, days, within=ClockRange(*PARTS_OF_DAY[time]))
        if not days and not time:
            raise InvalidInput(f"Moving {quoted(target.name)} needs a day or a time.")
        return ask.Reschedule(target, days, start=_clock(time) if time else None)

    def _add(self, phrase: str) -> ask.Add:
        reading = read(shown(phrase, _MAX_PHRASE_CHARACTERS), self._now, country=self._country)
        if reading.item is None:
            raise InvalidInput(reading.error or "")
        if any(closeness(reading.item.title, title) == SAME_WORDS for title in self._titles):
            raise InvalidInput(f"{quoted(reading.item.title)} exists already.")
        return ask.Add(reading.items)

    def _prefer(self, action: said.PreferAction) -> ask.Prefer:
        subject, starts = title_key(action.subject), _clocks(action.start, action.end)
        if not action.start and not action.end:
            raise InvalidInput("A preference needs a time of day.")
        groups = {"focus", *(kind.category for kind in tables().kinds.values())}
        return ask.Prefer(subject if subject in groups else self._title(action.subject), starts=starts)

    def _title(self, name: str) -> str:
        exact = [title for title in self._titles if title_key(shown(title)) == title_key(name)]
        found = exact[:1] or best_matches(shown(name), self._titles, str)
        if len(found) != 1:
            raise InvalidInput(f"{quoted(name)} is not one of the items.")
        return found[0]

    def _is_named(self, title: str) -> bool:
        spoken = words_of(self._spoken)
        telling = [word for word in words_of(title) if "@link" not in tables().classes.get(word, ())]
        return any(word in spoken or (is_cjk(word) and word in self._spoken) for word in telling)

    def _minutes(self, number: int) -> int:
        """Told "two hours", a small model may answer 2."""
        stated = read(self._spoken[-_MAX_PHRASE_CHARACTERS:], self._now).said.get("max_minutes")
        return number * 60 if stated == number * 60 else number

    def _days(self, text: str) -> ask.Days:
        today = self._now.date()
        day = read_date(shown(text), today, self._country)
        if not today <= day <= today + _FURTHEST:
            raise InvalidInput(f"{day} is not within the coming year.")
        return ask.Days.of(day)


def _clocks(start: str | None, end: str | None) -> ClockRange:
    """Either end may be a part of the day. One that is left out is midnight."""

    def edge(text: str, side: int) -> dt.time:
        if text in PARTS_OF_DAY:
            return PARTS_OF_DAY[text][side]
        return _clock(text) if text else MIDNIGHT

    first, last = title_key(start or ""), title_key(end or "")
    return ClockRange(edge(first, 0), edge(last or (first if first in PARTS_OF_DAY else ""), 1))


def _clock(text: str) -> dt.time:
    if text.isdigit() or not (clock := parse_clock(text)):  # a bare 5 could be in either half of the day
        raise InvalidInput(f"{quoted(text)} is not a time such as 14:30.")
    return clock.as_written()


def _number(value: int, least: int, action: str) -> int:
    if not least <= value <= _MOST[action]:
        raise InvalidInput(f'The number for "{action}" must be {least} to {_MOST[action]}.')
    return value
