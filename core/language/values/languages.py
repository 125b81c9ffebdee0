"""The rules for values in every language, on which each grammar builds."""

from core.language.engine.parser import Table
from core.language.engine.wording import CJK, wording
from core.language.values import digits
from core.language.values.english import dates, numbers, repeats, times
from core.language.values.meanings import MEANINGS

_IN_CODE = (digits, numbers, dates, times, repeats)
VALUE_TABLES: tuple[Table, ...] = (*(one.TABLE for one in _IN_CODE), *wording("values", *CJK, meanings=MEANINGS))
