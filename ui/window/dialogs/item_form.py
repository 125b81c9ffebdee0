"""The fields of an event, a habit or a ToDo: the common ones first, the rest tucked away."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from PySide6.QtCore import QTimeZone, Signal
from PySide6.QtWidgets import QWidget

from core.domain.item import PARTS_OF_DAY, Item, Kind
from core.domain.sense import Guess
from core.domain.state import State
from core.domain.time import length_text
from ui.window import formats
from ui.window.dialogs.fields.choices import ChoiceField, Segments, SwitchField
from ui.window.dialogs.fields.clock_range import keep_length, overnight_mark
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.length_range import LengthRangeField
from ui.window.dialogs.fields.names import NamesField
from ui.window.dialogs.fields.repeat import Repeat, RepeatField
from ui.window.dialogs.fields.typed import DateField, LengthField, NotesField, TextField, TimeField
from ui.window.dialogs.words import hours_title, known_places
from ui.window.icons import set_glyph
from ui.window.theme import M
from ui.window.widgets import button, column, row

CAPTION_WIDTH = 104
BLANK = {field.name: field.default for field in fields(Item)}

# Each row, with the fields of the item that it shows.
_ROWS = {
    "length": ("min_minutes", "max_minutes"),
    "due": ("due", "due_time", "soft_due"),
    "priority": ("priority",),
    "notes": ("notes",),
    "repeat": Repeat._fields,
    "part_of_day": ("part_of_day",),
    "date": ("date",),
    "earliest": ("earliest",),
    "until": ("until",),
    "clock": ("start", "end"),
    "window": ("not_before", "not_after"),
    "hours": ("hours",),
    "split": ("chunk_minutes", "one_block_a_day"),
    "after": ("after",),
    "needs": ("needs", "next_day"),
    "before": ("before",),
    "group": ("group",),
    "place": ("place",),
    "focus": ("focus",),
    "busy": ("busy",),
    "zone": ("zone",),
}
_PLANNED = ("clock", "window", "hours", "split", "focus", "place", "after", "needs", "before", "group")
_COMMON: dict[Kind, tuple[str, ...]] = {
    "todo": ("length", "due", "date", "part_of_day", "priority", "notes"),
    "habit": ("repeat", "length", "part_of_day", "priority", "notes"),
    "event": ("date", "clock", "place", "notes"),
}
_TUCKED: dict[Kind, tuple[str, ...]] = {
    "todo": ("earliest", *_PLANNED),
    "habit": ("date", "until", *_PLANNED),
    "event": ("until", "length", "busy", "zone", "group"),
}


def shown_fields(kind: Kind) -> list[str]:
    return [key for name in (*_COMMON[kind], *_TUCKED[kind]) for key in _ROWS[name]]


def foreign_fields(kind: Kind) -> list[str]:
    """Those that mean nothing for this kind."""
    return [key for keys in _ROWS.values() for key in keys if key not in shown_fields(kind)]


class ItemForm(QWidget):
    expanded = Signal()
    committed = Signal()

    def __init__(self, state: State, values: Mapping[str, Any], today: Callable[[], dt.date]) -> None:
        """A row that is tucked away, or foreign to the kind, comes to the front when it has something to show."""
        super().__init__()
        self._state, self._values, self._today = state, values, today
        self._kind: Kind = values["kind"]
        self._assumptions: list[Callable[[Guess, int | None], object]] = []
        self._assumed: tuple[Guess, int | None] | None = None
        said = [name for name, keys in _ROWS.items() if any(values[key] != BLANK[key] for key in keys)]
        front = dict.fromkeys([*_COMMON[self._kind], *(name for name in said if name != "zone")])
        self._forms = [self._form(sorted(front, key=lambda name: name == "notes"))]
        self._tucked = [name for name in _TUCKED[self._kind] if name not in front]
        self._more = button("More options", self._show_more, "link", glyph="down")
        self._layout = column(self._forms[0], row(self._more, None), spacing=M)
        self.setLayout(self._layout)
        self._more.setVisible(bool(self._tucked))

    @property
    def tucked_top(self) -> int:
        return self._more.y()

    def changes(self) -> dict[str, Any]:
        return {key: value for form in self._forms for key, value in form.changes().items()}

    def assume(self, guess: Guess, chunk: int | None) -> None:
        """Shows what common sense takes for granted, in the fields that would overrule it."""
        self._assumed = guess, chunk
        for show in self._assumptions:
            show(guess, chunk)

    def _show_more(self) -> None:
        if len(self._forms) == 1:
            self._forms.append(self._form(self._tucked))
            self._layout.addWidget(self._forms[1])
            self._forms[1].hide()
            if self._assumed:
                self.assume(*self._assumed)
        shown = self._forms[1].isHidden()
        self._forms[1].setVisible(shown)
        self._more.setText("Fewer options" if shown else "More options")
        set_glyph(self._more, "up" if shown else "down", "accent_text")
        if shown:
            self.expanded.emit()

    def _form(self, rows: list[str]) -> Form:
        form = Form(CAPTION_WIDTH)
        for name in rows:
            getattr(self, f"_{name}_row")(form)
        form.load(self._values)
        form.committed.connect(self.committed)
        return form

    def _length_row(self, form: Form) -> None:
        length = form.bind(_ROWS["length"], "Length", LengthRangeField())
        form.add("Length", length, hint="Counts when there is no end time." if self._kind == "event" else "")
        if self._values["start"] is not None and self._values["end"] is not None:
            length.first.setPlaceholderText("From start to end")
            return
        self._assumptions.append(lambda guess, _: length.first.setPlaceholderText(_assumed(length_text(guess.minutes))))

    def _due_row(self, form: Form) -> None:
        day = form.bind("due", "Due date", DateField(self._today, "No deadline"))
        clock = form.bind("due_time", "Due time", TimeField("Any time"))
        firmness = form.bind("soft_due", "Kind of deadline", ChoiceField({False: "Hard", True: "Soft"}))
        firmness.setToolTip("A soft deadline may be missed to keep a hard one.")
        form.add("Due", day, clock, firmness, None)

    def _priority_row(self, form: Form) -> None:
        usual = "normal" if self._values["priority"] == "normal" else None
        options = {"low": "Low", usual: "Normal", "high": "High"}
        form.add_field("priority", "Priority", Segments(options), None)

    def _notes_row(self, form: Form) -> None:
        form.add_field("notes", "Notes", NotesField())

    def _repeat_row(self, form: Form) -> None:
        form.add_field(Repeat._fields, "Repeats", RepeatField())

    def _part_of_day_row(self, form: Form) -> None:
        options = {part: f"{part.capitalize()}, {_between(*clocks)}" for part, clocks in PARTS_OF_DAY.items()}
        part = form.add_field("part_of_day", "Time of day", ChoiceField({None: "Any time", **options}), None)
        overruled = any(self._values[key] is not None for key in ("start", "not_before", "not_after", "hours"))
        self._assumptions.append(lambda guess, _: part.reword(None, "Not set" if overruled else _usual_time(guess)))

    def _date_row(self, form: Form) -> None:
        words = {"todo": ("Do it on", "Any day"), "habit": ("First day", "Today"), "event": ("Date", "Today")}
        caption, placeholder = words[self._kind]
        form.add_field("date", caption, DateField(self._today, placeholder), None)

    def _earliest_row(self, form: Form) -> None:
        form.add_field("earliest", "Not before", DateField(self._today, "Any day"), None)

    def _until_row(self, form: Form) -> None:
        placeholder = "The same day" if self._kind == "event" else "No end"
        form.add_field("until", "Last day", DateField(self._today, placeholder), None)

    def _clock_row(self, form: Form) -> None:
        event = self._kind == "event"
        start = form.bind("start", "Start time", TimeField("All day" if event else "Flexible"))
        end = form.bind("end", "End time", TimeField("Any time"))
        form.add("Time" if event else "Fixed time", start, "to", end, overnight_mark(start, end), None)
        keep_length(start, end)
        if event and self._values["min_minutes"] is None:
            end.setFixedWidth(end.fontMetrics().horizontalAdvance(_assumed("+ 1 h 30 min")) + 26)
            self._assumptions.append(
                lambda guess, _: end.setPlaceholderText(_assumed(f"+ {length_text(guess.minutes)}"))
            )

    def _window_row(self, form: Form) -> None:
        first = form.bind("not_before", "Earliest start", TimeField("Any time"))
        last = form.bind("not_after", "Latest end", TimeField("Any time"))
        form.add("Only between", first, "and", last, overnight_mark(first, last), None)

    def _hours_row(self, form: Form) -> None:
        names = {name: hours_title(name) for name in self._state.settings.hours}
        hours = form.add_field("hours", "Hours", ChoiceField({None: "Whichever suit it", **names}), None)
        self._assumptions.append(
            lambda guess, _: hours.reword(None, _assumed(hours_title(guess.hours.replace("any", "awake"))))
        )

    def _split_row(self, form: Form) -> None:
        least = form.bind("chunk_minutes", "Shortest block", LengthField("No splitting", widest=_assumed("1 h")))
        spread = form.bind("one_block_a_day", "One block a day", SwitchField("One block a day"))
        form.add("Shortest block", least, spread, None)
        self._assumptions.append(
            lambda _, chunk: least.setPlaceholderText(_assumed(length_text(chunk)) if chunk else "No splitting")
        )

    def _after_row(self, form: Form) -> None:
        form.add_field("after", "After", self._links("A ToDo, a habit or a meeting"))

    def _needs_row(self, form: Form) -> None:
        form.add_field("needs", "Waits for", self._links("What must be planned or done first"))
        text = "On the day after what it follows"
        form.add("", form.bind("next_day", text, SwitchField(text)))

    def _before_row(self, form: Form) -> None:
        form.add_field("before", "Before", self._links("A ToDo, a habit or a meeting"))

    def _links(self, placeholder: str) -> NamesField:
        others = (item for item in self._state.items.values() if item.id != self._values["id"] and not item.done)
        return NamesField(placeholder, (item.title for item in others))

    def _group_row(self, form: Form) -> None:
        purpose = "A trip's events share one" if self._kind == "event" else "Items of one group go back to back"
        group = form.add_field("group", "Group", TextField(purpose))
        group.suggest(item.group for item in self._state.items.values() if item.group)

    def _place_row(self, form: Form) -> None:
        place = form.add_field("place", "Place", TextField("Anywhere"))
        place.suggest(known_places(self._state))

    def _focus_row(self, form: Form) -> None:
        options = {None: "As usual", True: "Focus work", False: "Light work"}
        focus = form.add_field("focus", "Effort", ChoiceField(options), None)
        focus.setToolTip("Focus work counts towards the daily cap.")
        self._assumptions.append(lambda guess, _: focus.reword(None, _assumed(options[guess.focus])))

    def _busy_row(self, form: Form) -> None:
        options = {None: "Busy, unless it lasts all day", True: "Busy", False: "Free"}
        form.add_field("busy", "Show as", ChoiceField(options), None)

    def _zone_row(self, form: Form) -> None:
        zone = form.add_field("zone", "Time zone", TextField("The one you are in"))
        zone.suggest(name.toStdString() for name in QTimeZone.availableTimeZoneIds())


def _assumed(text: str) -> str:
    return f"{text} (assumed)"


def _between(start: dt.time, end: dt.time) -> str:
    return f"{formats.clock(start)}–{formats.clock(end)}"


def _usual_time(guess: Guess) -> str:
    if guess.ideal_start:
        return _assumed(f"Around {formats.clock(guess.ideal_start)}")
    return _assumed(f"Starts {_between(*guess.starts[0])}") if guess.starts else "Any time"
