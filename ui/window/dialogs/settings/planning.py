"""The job, the caps on a day, gaps, buffers, the horizon and the engine."""

from core.domain.settings import MAX_HORIZON_DAYS, MAX_TODOS_A_DAY, Engine
from core.domain.state import State
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.typed import LengthField, NumberField, ZoneField
from ui.window.dialogs.parts import note
from ui.window.dialogs.settings.page import Page
from ui.window.dialogs.words import AREA_NAMES, JOB_NAMES
from ui.window.theme import XS
from ui.window.widgets import column, row

_ENGINES: dict[Engine, tuple[str, str]] = {
    "hybrid": ("Solver with common sense", "Recommended. It needs no model, and never breaks a rule."),
    "symplan": (
        "Solver alone",
        "SymPlan: the shortest plan that keeps the rules, with no sense of the time of day.",
    ),
    "symplan-plus": (
        "Solver with my model's advice",
        "SymPlan+: the solver, with usual times and lengths from your language model.",
    ),
    "llmplan": ("My model writes the plan", "LLMPlan: a plan that breaks a rule is shown, never written."),
    "llmplan-reflect": (
        "My model writes and corrects it",
        "LLMPlan with reflection: the model gets a few tries to mend its faults.",
    ),
}


class PlanningPage(Page):
    title, glyph = "Planning", "settings"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        form = self.settings_form()
        hint = "Without regular hours, personal things may use the whole day, and work or study the daytime."
        form.add_field("job", "Your job", ChoiceField(JOB_NAMES), None, hint=hint)
        hint = "For a title that does not tell whether it is work or personal."
        form.add_field("default_area", "When in doubt", ChoiceField(AREA_NAMES), None, hint=hint)
        hint = "Left empty, a day takes all that are due and a handful of those that can wait."
        form.add_field(
            "todos_a_day",
            "ToDos a day",
            NumberField(1, MAX_TODOS_A_DAY, "A handful", required=False),
            "at most",
            None,
            hint=hint,
        )
        hint = "Free time between one habit or ToDo and the next."
        form.add_field("gap_minutes", "Gap between items", LengthField("None", empty=0), None, hint=hint)
        before = form.bind("buffer_before", "Buffer before meetings", LengthField("None", empty=0))
        after = form.bind("buffer_after", "Buffer after meetings", LengthField("None", empty=0))
        form.add("Around meetings", before, "before, and", after, "after", None, hint="To prepare, and to breathe.")
        cap = form.bind("focus_cap_minutes", "Focus work a day", LengthField("No limit"))
        form.add("Focus work", cap, "a day at most", None, hint="Demanding work, such as writing or studying.")
        horizon = form.bind("horizon_days", "Days planned ahead", NumberField(1, MAX_HORIZON_DAYS))
        form.add("Plan ahead", horizon, "days", None, hint="Dayloom looks further when a deadline needs it.")
        hint = "Abroad, the days after tomorrow keep this zone."
        form.add_field("home_zone", "Home time zone", ZoneField("Where you first used Dayloom"), hint=hint)
        self._engine = form.bind("engine", "Engine", ChoiceField({key: words[0] for key, words in _ENGINES.items()}))
        self._about_engine = note()
        form.add("Engine", column(row(self._engine, None), self._about_engine, spacing=XS))
        self.lay_out("How tightly your days are filled.", form)

    def show_state(self, state: State) -> None:
        super().show_state(state)
        self._about_engine.setText(_ENGINES[self._engine.value()][1])
