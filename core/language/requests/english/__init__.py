"""The English table of requests, by topic."""

from core.language.requests.english import day_gist, days, gist, items, questions, wording

TABLES = (wording.TABLE, questions.TABLE, days.TABLE, items.TABLE, gist.TABLE, day_gist.TABLE)
