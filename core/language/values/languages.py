"""The rules for values in every language, on which each grammar builds."""

from core.language.engine.parser import Table
from core.language.values import digits, japanese, korean
from core.language.values.english import dates, numbers, repeats, times

VALUE_TABLES: tuple[Table, ...] = tuple(one.TABLE for one in (digits, numbers, dates, times, repeats, japanese, korean))
