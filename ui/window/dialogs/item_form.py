"""The fields of an event, a habit or a ToDo: the common ones first, the rest tucked away."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.assistant.api import all_tags
from core.domain.item import PARTS_OF_DAY, Item, Kind
from core.domain.sense import Guess
from core.domain.state import State
from core.domain.time import length_text
from ui.window import formats
from ui.window.dialogs.fields.choices import ChoiceField, Segments, SwitchField
from ui.window.dialogs.fields.filing import TagsField, parent_field, project_field
from ui.window.dialogs.fields.form import Form, Key
from ui.window.dialogs.fields.names import NamesField
from ui.window.dialogs.fields.order import KEYS as ORDER_KEYS
from ui.window.dialogs.fields.order import OrderField
from ui.window.dialogs.fields.ranges import LengthRangeField, keep_length, overnight_mark
from ui.window.dialogs.fields.repeat import Repeat, RepeatField
from ui.window.dialogs.fields.typed import DateField, LengthField, NotesField, TextField, TimeField, ZoneField
from ui.window.dialogs.words import AREA_NAMES, hours_title, hours_titles, known_places
from ui.window.icons import set_glyph
from ui.window.theme import M
from ui.window.widgets import button, column, hidden, row

CAPTION_WIDTH = 104
BLANK = {field.name: field.default for field in fields(Item)}

# Each row, with the fields of the item that it shows.
_ROWS = {
    "length": ("min_minutes", "max_minutes"),
    "due": ("due", "due_time", "soft_due"),
    "priority": ("priority",),
    "area": ("area",),
    "someday": ("someday",),
    "project": ("project",),
    "parent": ("parent",),
    "tags": ("tags",),
    "notes": ("notes",),
    "repeat": Repeat._fields,
    "part_of_day": ("part_of_day",),
    "date": ("date",),
    "earliest": ("earliest", "earliest_time"),
    "until": ("until",),
    "clock": ("start", "end"),
    "window": ("not_before", "not_after"),
    "hours": ("hours",),
    "split": ("chunk_minutes", "one_block_a_day"),
    "order": (*ORDER_KEYS, "next_day"),
    "days_with": ("days_with",),
    "days_without": ("days_without",),
    "group": ("group",),
    "place": ("place",),
    "focus": ("focus",),
    "busy": ("busy",),
    "zone": ("zone",),
}
_LAST = {"project": 1, "parent": 2, "tags": 3, "notes": 4}
_FILING = ("project", "parent")
_DATES = {"todo": ("Do it on", "Any day"), "habit": ("First day", "Today"), "event": ("Date", "Today")}
_EFFORTS = {None: "As usual", True: "Focus work", False: "Light work"}
_PLANNED = ("clock", "window", "hours", "split", "focus", "place", "order", "days_with", "days_without", "group")
_COMMON: dict[Kind, tuple[str, ...]] = {
    "todo": ("length", "due", "date", "part_of_day", "area", "priority", "project", "tags", "someday", "notes"),
    "habit": ("repeat", "length", "part_of_day", "area", "priority", "notes"),
    "event": ("date", "clock", "place", "notes"),
}
_TUCKED: dict[Kind, tuple[str, ...]] = {
    "todo": ("parent", "earliest", *_PLANNED),
    "habit": ("date", "until", "project", "tags", *_PLANNED, "zone"),
    "event": ("until", "length", "busy", "zone", "group", "project", "tags"),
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
        self._assumed: dict[Key, str] = {}
        self._has_both_ends = values["start"] is not None and values["end"] is not None
        self._lasts_as_assumed = self._kind == "event" and values["min_minutes"] is None
        said = [name for name, keys in _ROWS.items() if any(values[key] != BLANK[key] for key in keys)]
        # Every event has a zone, and its parent is its trip.
        unsaid = {"todo": ("zone",), "habit": ("parent",), "event": ("zone", "parent")}[self._kind]
        front = dict.fromkeys([*_COMMON[self._kind], *(name for name in said if name not in unsaid)])
        self._forms = [self._form(sorted(front, key=lambda name: _LAST.get(name, 0)))]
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
        values, length = self._values, length_text(guess.minutes)
        timed = any(values[key] is not None for key in ("start", "not_before", "not_after", "hours"))
        self._assumed = {
            "part_of_day": "Not set" if timed else _usual_time(guess),
            "hours": _assumed(hours_title("awake" if guess.boundary == "none" else values["area"] or guess.area)),
            "area": _assumed(AREA_NAMES[values["hours"] if values["hours"] in AREA_NAMES else guess.area]),
            "chunk_minutes": _assumed(length_text(chunk)) if chunk else "No splitting",
            "focus": _assumed(_EFFORTS[guess.focus]),
        }
        if values["id"] in self._state.subtasks:
            self._assumed[_ROWS["length"]] = "That of its subtasks"
        elif not self._has_both_ends:
            self._assumed[_ROWS["length"]] = _assumed(length)
        if self._lasts_as_assumed:
            self._assumed["end"] = _assumed(f"+ {length}")
        self._assumed |= self._inherited()
        self._show_assumed()

    def _inherited(self) -> dict[Key, str]:
        """From the parent or the project that is chosen by now."""
        chosen = {key: field.value() for form in self._forms for key, field in form.fields.items() if key in _FILING}
        filing = {key: chosen.get(key, self._values[key]) for key in _FILING}
        if filing["project"] != self._values["project"] and filing["parent"] == self._values["parent"]:
            filing["parent"] = None
        item = self._state.inherited(Item(title="Untitled", kind=self._kind, **filing))
        area: dict[Key, str] = {"area": f"{AREA_NAMES[item.area]} (inherited)"} if item.area else {}
        return area | {"due": formats.short_day(item.due) if item.due else "No deadline"}

    def _show_assumed(self) -> None:
        fields: dict[Key, Any] = {key: field for form in self._forms for key, field in form.fields.items()}
        for key in self._assumed.keys() & fields.keys():
            fields[key].setPlaceholderText(self._assumed[key])

    def _show_more(self) -> None:
        if len(self._forms) == 1:
            self._forms.append(hidden(self._form(self._tucked)))
            self._layout.addWidget(self._forms[1])
            self._show_assumed()
        shown = self._forms[1].isHidden()
        self._forms[1].setVisible(shown)
        self._more.setText("Fewer options" if shown else "More options")
        set_glyph(self._more, "up" if shown else "down", "accent_text")
        if shown:
            self.expanded.emit()

    def _form(self, rows: list[str]) -> Form:
        form, single = Form(CAPTION_WIDTH), self._single_fields()
        for name in rows:
            if name in single:
                caption, field = single[name][0], single[name][1]()
                rest = (
                    [None] if isinstance(field, Segments | ChoiceField | DateField) else []
                )  # the others fill the row
                form.add_field(name if name in BLANK else _ROWS[name], caption, field, *rest)
            else:
                getattr(self, f"_{name}_row")(form)
        form.load(self._values)
        form.committed.connect(self.committed)
        return form

    def _single_fields(self) -> dict[str, tuple[str, Callable[[], Any]]]:
        """The rows that hold one field: their captions, and how to make each when it is wanted."""
        state, today, event = self._state, self._today, self._kind == "event"
        normal = "normal" if self._values["priority"] == "normal" else None
        parts = {part: f"{part.capitalize()}, {_between(*clocks)}" for part, clocks in PARTS_OF_DAY.items()}
        day_caption, any_day = _DATES[self._kind]
        grouping = "A trip's events share one" if event else "Items of one group go back to back"
        return {
            "priority": ("Priority", lambda: Segments({"low": "Low", normal: "Normal", "high": "High"})),
            "area": ("Area", lambda: ChoiceField({None: "Leave it to Dayloom", **AREA_NAMES})),
            "someday": ("Someday", lambda: SwitchField("Keep it off the calendar")),
            "project": ("Project", lambda: project_field(state)),
            "parent": ("Part of", lambda: parent_field(state, self._values["id"], self._values["parent"])),
            "tags": ("Tags", lambda: TagsField(all_tags(state))),
            "notes": ("Notes", NotesField),
            "repeat": ("Repeats", lambda: RepeatField(anchored=bool(self._values["each"]))),
            "part_of_day": ("Time of day", lambda: ChoiceField({None: "Any time", **parts})),
            "date": (day_caption, lambda: DateField(today, any_day, self._state.settings.country)),
            "until": (
                "Last day",
                lambda: DateField(today, "The same day" if event else "No end", self._state.settings.country),
            ),
            "hours": ("Hours", lambda: ChoiceField({None: "Whichever suit it", **hours_titles(state)})),
            "days_with": ("On days with", lambda: NamesField("An event or a habit, such as: shift")),
            "days_without": ("Days without", lambda: NamesField("An event or a habit, such as: meeting")),
            "group": ("Group", lambda: TextField(grouping, known=(i.group for i in state.items.values() if i.group))),
            "place": ("Place", lambda: TextField("Anywhere", known=known_places(state))),
            "busy": (
                "Show as",
                lambda: ChoiceField({None: "Busy, unless it lasts all day", True: "Busy", False: "Free"}),
            ),
            "zone": ("Time zone", lambda: ZoneField("The one you are in")),
        }

    def _length_row(self, form: Form) -> None:
        hint = "Counts when there is no end time." if self._kind == "event" else ""
        length = form.add_field(_ROWS["length"], "Length", LengthRangeField(), hint=hint)
        if self._has_both_ends:
            length.setPlaceholderText("From start to end")

    def _due_row(self, form: Form) -> None:
        clock = form.bind("due_time", "Due time", TimeField("Any time"))
        firmness = form.bind("soft_due", "Kind of deadline", ChoiceField({False: "Hard", True: "Soft"}))
        firmness.setToolTip("A soft deadline may be missed to keep a hard one.")
        form.add_field(
            "due",
            "Due",
            DateField(self._today, "No deadline", self._state.settings.country),
            clock,
            firmness,
            None,
            name="Due date",
        )

    def _earliest_row(self, form: Form) -> None:
        clock = form.bind("earliest_time", "Time on that day", TimeField("Any time"))
        form.add_field(
            "earliest", "Not before", DateField(self._today, "Any day", self._state.settings.country), clock, None
        )

    def _clock_row(self, form: Form) -> None:
        event = self._kind == "event"
        start = form.bind("start", "Start time", TimeField("All day" if event else "Flexible"))
        end = form.bind("end", "End time", TimeField("Any time"))
        form.add("Time" if event else "Fixed time", start, "to", end, overnight_mark(start, end), None)
        keep_length(start, end)
        if self._lasts_as_assumed:
            end.setFixedWidth(end.fontMetrics().horizontalAdvance(_assumed("+ 1 h 30 min")) + 26)

    def _window_row(self, form: Form) -> None:
        first = form.bind("not_before", "Earliest start", TimeField("Any time"))
        last = form.bind("not_after", "Latest end", TimeField("Any time"))
        form.add("Only between", first, "and", last, overnight_mark(first, last), None)

    def _split_row(self, form: Form) -> None:
        spread = form.bind("one_block_a_day", "One block a day", SwitchField("One block a day"))
        form.add_field(
            "chunk_minutes", "Shortest block", LengthField("No splitting", widest=_assumed("1 h")), spread, None
        )

    def _order_row(self, form: Form) -> None:
        others = [item.title for item in self._state.items.values() if item.id != self._values["id"] and not item.done]
        for caption, field in form.bind(ORDER_KEYS, "", OrderField(others, self._kind == "habit", form)).rows.items():
            form.add(caption, field)
        text = "On the day after what it follows"
        form.add_field("next_day", "", SwitchField(text), name=text)

    def _focus_row(self, form: Form) -> None:
        form.add_field("focus", "Effort", ChoiceField(_EFFORTS), None).setToolTip(
            "Focus work counts towards the daily cap."
        )


def _assumed(text: str) -> str:
    return f"{text} (assumed)"


def _between(start: dt.time, end: dt.time) -> str:
    return f"{formats.clock(start)}–{formats.clock(end)}"


def _usual_time(guess: Guess) -> str:
    if guess.ideal_start:
        return _assumed(f"Around {formats.clock(guess.ideal_start)}")
    return _assumed(f"Starts {_between(*guess.starts[0])}") if guess.starts else "Any time"
