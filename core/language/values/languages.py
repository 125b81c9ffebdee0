"""The rules for values in every language, on which each grammar builds."""

from core.language.engine.parser import Table
from core.language.engine.wording import CJK, wording
from core.language.values import digits
from core.language.values.english import dates, numbers, times
from core.language.values.meanings import MEANINGS

_MEANINGS = MEANINGS | numbers.MEANINGS | dates.MEANINGS | times.MEANINGS
ENGLISH_TABLES = (digits.TABLE, *wording("values", "english", meanings=_MEANINGS))
VALUE_TABLES: tuple[Table, ...] = (*ENGLISH_TABLES, *wording("values", *CJK, meanings=_MEANINGS))
