"""The country, and the region in it, whose public holidays count."""

from collections.abc import Mapping

from core.domain.public_holidays import countries, regions
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.form import Composite
from ui.window.theme import XS
from ui.window.widgets import column


class CountryField(Composite):
    def __init__(self) -> None:
        super().__init__()
        self._country, self._region = ChoiceField({None: "None"} | _by_name(countries())), ChoiceField({None: ""})
        self._country.committed.connect(self._offer_regions)  # first, so that no old region is stored
        names = {self._country: "{}: country", self._region: "{}: region"}
        self.compose(column(self._country, self._region, spacing=XS), names)
        self._offer_regions()

    def value(self) -> str | None:
        return "-".join(filter(None, (self._country.value(), self._region.value()))) or None

    def set_value(self, value: str | None) -> None:
        country, _, region = (value or "").partition("-")
        self._country.set_value(country or None)
        self._offer_regions()
        self._region.set_value(region or None)

    def _offer_regions(self) -> None:
        country = self._country.value()
        known = regions(country) if country in countries() else {}
        self._region.offer({None: "Nationwide only"} | _by_name(known))
        self._region.setVisible(bool(known))


def _by_name(names: Mapping[str, str]) -> dict[str | None, str]:
    return dict(sorted(names.items(), key=lambda pair: pair[1]))
