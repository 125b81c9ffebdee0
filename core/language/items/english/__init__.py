"""The English table, by topic."""

from core.language.items.english import phrases, repeats, wording
from core.language.values.english import dates, numbers, times

TABLES = (numbers.TABLE, dates.TABLE, times.TABLE, phrases.TABLE, repeats.TABLE, wording.TABLE)
