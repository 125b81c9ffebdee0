"""Answers how much time went on something, from the figures of the week in review."""

import datetime as dt
from collections.abc import Sequence

from core.assistant.chat.names import Names
from core.assistant.chat.turn import Turn
from core.assistant.views.review import shares
from core.assistant.views.spent import Stint, minutes_of, stints, work_stints
from core.domain.errors import InvalidInput
from core.domain.item import AREAS, YEARS
from core.domain.names import SAME_WORDS, best_matches, closeness
from core.domain.project import label_key
from core.domain.text import counted
from core.domain.time import ONE_DAY, day_text, length_text, monday_of
from core.language.requests.values import Days, TimeSpent
from core.language.sense import guess

MOST_DAYS = 366
_KINDS = {"meetings": "meeting", "habits": "habit", "todos": "todo"}


def time_spent(turn: Turn, _: Names, request: TimeSpent) -> None:
    monday = monday_of(turn.today)
    days = request.days or Days(monday, monday + 6 * ONE_DAY)
    if (days.last - days.first).days >= MOST_DAYS:
        raise InvalidInput("Time can be added up for a year at most. Ask about fewer days.")
    every = stints(turn.ctx, turn.state, days.first, days.last + ONE_DAY)
    when = _days_text(turn, days)
    if not request.subject:
        spent = [share for share in shares(every) if share.done_minutes]
        turn.say(f"Your time {when}:" if spent else f"Nothing was ticked off {when}, and no meeting took place.")
        turn.say(*(f"  {length_text(share.done_minutes)}  {share.name}" for share in spent))
        return
    ever = list(work_stints(turn.ctx, turn.state, dt.date(YEARS[0], 1, 1), turn.today + ONE_DAY))
    what, meant = _meant(turn, request.subject, [*every, *ever])
    own = [one for one in every if one in meant]
    done, unticked, ahead = (minutes_of(own, fate) for fate in ("done", "unticked", "ahead"))
    turn.say(f"{length_text(done) if done else 'No time'} {what} {when}.")
    if unticked:
        turn.say(f"Another {length_text(unticked)} was planned and is not ticked off, so it does not count.")
    if ahead:
        turn.say(f"{length_text(ahead)} is still to come.")
    whole = minutes_of((one for one in ever if one in meant), "done")
    if whole > done and not request.days and not any(one.span for one in meant):
        turn.say(f"{length_text(whole)} in all, with the weeks before.")


def _meant(turn: Turn, name: str, known: Sequence[Stint]) -> tuple[str, set[Stint]]:
    """How to call it, and its stints. A project comes before a tag, an area, a kind and a title."""
    state, key = turn.state, label_key(name)
    titles = {*(one.title for one in known), *(item.title for item in state.items.values())}
    project = state.project_called(name)
    if not project:
        if any(label_key(tag) == key for item in state.items.values() for tag in item.tags):
            tagged = {item.id for item in state.items.values() if key in map(label_key, state.inherited(item).tags)}
            return f"on #{name.lstrip('#')}", {one for one in known if one.item and one.item.id in tagged}
        if key in AREAS:
            return f"on {key} things", {one for one in known if _area_of(turn, one) == key}
        if kind := _KINDS.get(key):
            return "in meetings" if kind == "meeting" else f"on {name}", {one for one in known if one.kind == kind}
        near = best_matches(name, state.projects.values(), lambda one: one.name)
        if len(near) == 1 and all(closeness(name, title) < SAME_WORDS for title in titles):
            project = near[0]
    if project:
        return f"on {project.name}", {one for one in known if one.project == project}
    if not (found := sorted(best_matches(name, titles, str) or best_matches(name.removesuffix("s"), titles, str))):
        raise InvalidInput(f'No project, tag, ToDo or habit is called "{name}", and no event in those days.')
    parts = {part.id for item in state.items.values() if item.title in found for part in state.descendants(item)}
    what = f'on "{found[0]}"' + (f" and {counted(len(found) - 1, 'other')} like it" if found[1:] else "")
    return what, {one for one in known if one.title in found or (one.item and one.item.id in parts)}


def _area_of(turn: Turn, stint: Stint) -> str:
    if stint.item and (area := turn.state.inherited(stint.item).area):
        return area
    if stint.span:
        return "work" if stint.kind == "meeting" else "personal"
    return guess(stint.title).area or turn.state.settings.default_area


def _days_text(turn: Turn, days: Days) -> str:
    monday = monday_of(turn.today)
    for weeks, name in enumerate(("this week", "last week")):
        if days == Days(monday - 7 * weeks * ONE_DAY, monday + (6 - 7 * weeks) * ONE_DAY):
            return name
    if days.first != days.last:
        return f"from {day_text(days.first)} to {day_text(days.last)}"
    return {turn.today: "today", turn.today - ONE_DAY: "yesterday"}.get(days.first, f"on {day_text(days.first)}")
