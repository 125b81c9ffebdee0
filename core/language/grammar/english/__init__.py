"""The English table, by topic."""

from core.language.grammar.english import dates, numbers, phrases, repeats, times, wording

TABLES = (numbers.TABLE, dates.TABLE, times.TABLE, phrases.TABLE, repeats.TABLE, wording.TABLE)
