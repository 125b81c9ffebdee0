"""Names that several dialogs show or suggest."""

from core.domain.state import State

CALENDAR_FILES = "Calendars and tasks (*.ics *.ical *.icalendar *.ifb *.zip *.csv *.json *.txt *.md);;All files (*)"

AREA_NAMES = {"work": "Work", "personal": "Personal"}
JOB_NAMES = {"hours": "Regular hours", "shifts": "Shifts that are in my calendar", "none": "No job"}


def hours_title(name: str) -> str:
    return {"work": "Work hours", "personal": "Personal hours", "awake": "Waking hours"}.get(name, name)


def hours_titles(state: State) -> dict[str, str]:
    return {name: hours_title(name) for name in state.settings.hours}


def known_places(state: State) -> set[str]:
    travel = state.settings.travel_minutes
    of_items = (item.place for item in state.items.values() if item.place)
    return {*travel, *(place for targets in travel.values() for place in targets), *of_items}
