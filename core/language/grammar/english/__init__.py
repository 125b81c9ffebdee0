"""The English table, by topic."""

from core.language.grammar.english import dates, numbers, phrases, times, wording

TABLES = (numbers.TABLE, dates.TABLE, times.TABLE, phrases.TABLE, wording.TABLE)
