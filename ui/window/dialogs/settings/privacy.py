"""What others see of the plan at each place that it is written to."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QGridLayout

from core.domain.settings import Outlet
from ui.window.dialogs.fields.choices import SwitchField
from ui.window.dialogs.fields.form import Composite
from ui.window.theme import M, S
from ui.window.widgets import label

BUSY_ONLY, FREE_UNTIL_NEEDED = "Only “Busy”, no titles", "Free while flexible"
FLEXIBLE_HINT = "A ToDo's block is flexible, and can show as free, until its deadline needs that time."
Chosen = tuple[Sequence[Outlet], Sequence[Outlet]]


class PrivacyField(Composite):
    """Its value is the settings `busy_only` and `free_until_needed`."""

    def __init__(self, places: Mapping[Outlet, str], caption_width: int) -> None:
        super().__init__()
        self._columns = [{one: SwitchField(text) for one in places} for text in (BUSY_ONLY, FREE_UNTIL_NEEDED)]
        grid, names = QGridLayout(), {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(M)
        grid.setVerticalSpacing(S)
        grid.setColumnMinimumWidth(0, caption_width)
        grid.setColumnStretch(2, 1)
        for number, (outlet, caption) in enumerate(places.items()):
            grid.addWidget(label(caption), number, 0)
            for side, switches in enumerate(self._columns, 1):
                grid.addWidget(switches[outlet], number, side)
                names[switches[outlet]] = f"{caption}: {switches[outlet].text()}"
        self.compose(grid, names)

    def value(self) -> Chosen:
        hidden, free = (tuple(one for one, switch in switches.items() if switch.value()) for switches in self._columns)
        return hidden, free

    def set_value(self, value: Chosen) -> None:
        for switches, chosen in zip(self._columns, value, strict=True):
            for outlet, switch in switches.items():
                switch.set_value(outlet in chosen)
