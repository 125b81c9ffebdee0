"""Guesses from the activity tables: by name where a title is known, else from its verb, object and time words."""

import re
from dataclasses import replace
from functools import lru_cache
from statistics import geometric_mean

from core.domain.sense import Guess
from core.domain.time import minute_of
from core.language.sense.areas import area_for, lean_of
from core.language.sense.clocks import common, holds, span_of
from core.language.sense.matching import Match, Title, classes_of, parse
from core.language.sense.tables import lengths, tables
from core.language.sense.words import title_key
from core.language.values.reader import read_length

_LEAST_CHOICE_MINUTES = 60
_OCCASION_MINUTES = 105
_SIZES = {"quick": 0.6, "short": 0.6, "long": 1.7}
_STATED_LENGTH = re.compile(r"(?<![\w.,:])([1-9](?=[ -]?h)|[1-9][0-9]{0,2}(?=[ -]?m))[ -]?(minutes?|mins?|hours?|h)\b")


@lru_cache(maxsize=8192)
def guess(text: str) -> Guess:
    title, match = parse(text) or (None, None)
    found = _guess_from(match) if match else tables().kinds["unknown"]
    if title and _is_occasion(title, match):
        found = replace(tables().kinds["night-out"], basis="inferred", **lengths(_OCCASION_MINUTES))
    elif title and (timed := _named_time(title, match)):
        found = _at(found, timed)
    if lean := lean_of(text):
        found = replace(found, area=area_for(lean), area_basis="words")
    return replace(found, **lengths(_sized(title_key(text), found.minutes)))


def _sized(text: str, minutes: int) -> int:
    """A title may hold its own length, as in "10-minute yoga", or a hint of it, as in "quick run"."""
    if stated := _STATED_LENGTH.search(text):
        return read_length(stated[0])
    factor = next((_SIZES[word] for word in text.split()[:4] if word in _SIZES), 1)
    return max(5, round(minutes * factor / 5) * 5)


def _guess_from(match: Match) -> Guess:
    kind, minutes = tables().kinds[match.phrase.kind], match.phrase.minutes
    if match.fit == "named" or (match.fit == "likely" and kind.category == "meal"):  # "team lunch" is a lunch
        return replace(kind, basis="known", **lengths(minutes))
    if match.fit == "by verb":
        return replace(kind, basis="inferred", **lengths(minutes))
    # One word among unknown ones may mean something else, so it rules no time out.
    hint = replace(
        kind, basis="inferred", window=None, business_days=False, closed_on_sundays=False, **lengths(minutes)
    )
    if match.fit == "in passing":
        unknown = tables().kinds["unknown"]
        hint = replace(hint, **lengths(round(geometric_mean([minutes, unknown.minutes]))))
        hint = replace(hint, boundary="firm")
        if kind.category not in ("work", "meeting") and match.phrase.kind != "mail":
            hint = replace(hint, starts=unknown.starts, ideal_start=None, category="other")
    return hint


def _is_occasion(title: Title, match: Match | None) -> bool:
    """Such as "murder mystery evening", whatever its first words mean."""
    *before, last = title.words
    described = bool(before) and "@link" not in classes_of(before[-1]) and title.verb_class in ("", "@light")
    return last in ("evening", "night") and described and not (match and match.fit in ("named", "by verb"))


def _named_time(title: Title, match: Match | None) -> Guess | None:
    """In "evening run" the time word says when. In "book the evening class" and "pack for the morning" it does not."""
    words, explained = title.words, match.phrase.terms if match else ()
    for n, word in enumerate(words):
        if "@topic" in classes_of(word):
            break
        linked = n > 0 and "@link" in classes_of(words[n - 1])
        describes_object = title.verb_class == "@arrange" and title.verb < n < len(words) - 1 and not linked
        for terms in (tuple(words[n : n + 2]), (word,)):
            if terms in tables().time_words and terms[-1] not in explained:
                if len(terms) == 1 and (describes_object or (title.verb_class == "@arrange" and word == "night")):
                    break
                return tables().kinds[tables().time_words[terms]]
    return None


def _at(activity: Guess, timed: Guess) -> Guess:
    """The named part of the day, narrowed to the activity's own times where the two meet."""
    shared = (common(own, timed.starts[0]) for own in activity.starts)
    starts = tuple(part for part in shared if part and span_of(part).minutes >= _LEAST_CHOICE_MINUTES)
    agreed = bool(starts) and activity.basis != "default"
    starts = starts if agreed else timed.starts
    ideals = (
        ideal for ideal in (activity.ideal_start, timed.ideal_start) if ideal and holds(starts[0], minute_of(ideal))
    )
    return replace(
        activity,
        starts=starts,
        ideal_start=next(ideals, None),
        window=common(activity.window, timed.window) if agreed and activity.window and timed.window else timed.window,
        boundary="none" if timed.boundary == "none" else activity.boundary,
        basis="known" if activity.basis == "known" else "inferred",
    )
