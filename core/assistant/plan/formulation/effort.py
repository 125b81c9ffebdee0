"""What tires, and what is a break from it."""

from core.domain.item import Item
from core.domain.problem import Effort
from core.domain.sense import Guess, area_of
from core.language.sense.nights import is_sleep

_PAUSES = frozenset({"meal", "break"})
_PASTIMES = frozenset({"exercise", "hobby", "leisure", "mindfulness", "pets", "routine", "social"})


def effort_of(title: str, guess: Guess, item: Item | None = None) -> Effort:
    """Without an item it is an event, which has no area of its own."""
    if guess.category in _PAUSES or is_sleep(title):
        return "none"
    if (area_of(item, guess) if item else guess.area) == "work":
        return "usual"
    return "none" if guess.category in _PASTIMES else "physical" if guess.category == "chore" else "usual"
