"""Finds the table in CSV or pasted text: its delimiter, its header, and which column is which."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.domain.errors import InvalidInput
from core.domain.trip_options import MAX_OPTIONS, CellFault
from core.language.values.money import CURRENCY, currency_of
from core.trips.shortlist.cells import WORDS, without_controls

_HEADINGS: dict[str, str] = WORDS["headings"]
_DELIMITERS = "\t;,|"
_PLAIN = {0x200B: None} | {0xFF01 + n: 0x21 + n for n in range(94)} | {0xFFE5: 0xA5, 0xFFE6: 0x20A9}  # full width
_MAX_TITLE_ROWS = 30
_MAX_LINES = 4 * MAX_OPTIONS  # empty ones too
_PRIMARY = ("name", "kind", "price")  # these win over a synonym in another column


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    heading: str

    def fault(self, problem: str) -> CellFault:
        shown = f'"{self.text[:40]}" ' if self.text else ""
        where = f"Cell {_letters(self.column)}{self.row} (row {self.row}, {self.heading})"
        return CellFault(f"{where}: {shown}{problem}", self.row, self.column)


class Row(NamedTuple):
    cells: dict[str, Cell]  # by column; an empty cell is there too
    section: str  # the nearest line above that is a heading by itself


def split(text: str) -> list[list[str]]:
    """With the delimiter under which a header shows; pasted rows without one have tabs."""
    text = text.replace("\0", "").rstrip("\r\n")
    if max(text.count("\n"), text.count("\r")) > _MAX_LINES:
        raise too_many()
    tables = []
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            tables.append(list(reader))
        except csv.Error:
            continue
        if has_header(tables[-1]):
            return tables[-1]
    if not tables:
        raise InvalidInput("The shortlist is not a table: a cell is far too long. Check its quotation marks.")
    return tables[0] if "\t" in text else max(tables, key=lambda table: max(map(len, table), default=0))


def too_many() -> InvalidInput:
    return InvalidInput(f"A shortlist can have at most {MAX_OPTIONS} options. Leave some out.")


def has_header(table: Sequence[Sequence[str]]) -> bool:
    return any(map(_columns, table[:_MAX_TITLE_ROWS]))


def rows_of(table: Sequence[Sequence[str]], first_row: int = 1) -> Iterator[Row]:
    """A header may come again, with other columns, for the next kind of option."""
    if not has_header(table):
        raise InvalidInput('The shortlist needs a header row with at least "Name" and "Price", and best "Kind" too.')
    if sum(map(any, table)) > MAX_OPTIONS + _MAX_TITLE_ROWS:
        raise too_many()
    header: Sequence[str] = ()
    columns: dict[str, int] = {}
    prices: list[int] = []
    section = ""
    for number, raw in enumerate(table, first_row):
        texts = list(map(_plain, raw))
        filled = [index for index, text in enumerate(texts) if text]
        if found := _columns(texts):
            header, columns = texts, found
            prices = [found["Price"], *(i for i, text in enumerate(texts) if _is_unit_price(text))]
        elif len(filled) == 1 and (filled[0] != columns.get("Name") or _is_remark(texts[filled[0]])):
            section = texts[filled[0]]
        elif filled and columns and not _is_no_option([texts[index] for index in filled]):
            if filled[-1] >= len(header):
                stray = Cell(texts[filled[-1]], number, filled[-1], "no heading")
                raise stray.fault("lies beyond the last column. Put quotation marks around a value with a comma in it.")
            texts += [""] * len(header)
            price = next((i for i in prices if texts[i]), columns["Price"])
            own = columns | {"Price": price}
            yield Row({name: Cell(texts[i], number, i, header[i]) for name, i in own.items()}, section)


def heading_currency(heading: str) -> str:
    """Of a heading such as "Price (EUR)"."""
    found = re.search(CURRENCY, heading.replace("_", " "), re.I)
    return currency_of(found[0]) if found else ""


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", without_controls(cell)).translate(_PLAIN).split())


def _is_unit_price(heading: str) -> bool:
    """A table may have one such column for the rides and another for the lodgings."""
    return bool(re.match(r"(?i)(?:price|cost|fare) ?(?:per |a |/ ?|\(per )(?:night|person|ticket|room)", heading))


def _is_no_option(texts: Sequence[str]) -> bool:
    """A total, a rule, a comment, or the units under a header."""
    if all(re.fullmatch(rf"[(\[].*[)\]]|{CURRENCY}|[-:= ]+", text, re.I) for text in texts):
        return True
    return bool(re.fullmatch(r"(?i)(?:sub|grand )?(?:total|sum):?|#(?!\d).*", texts[0]))


def _is_remark(text: str) -> bool:
    """A section's heading or a footnote, rather than an option that lacks its price."""
    return bool(re.fullmatch(r"(?i)\w+s:?|lodging|accommodation|food|transport\w*|[#*].*|.*:.*|.{60,}", text))


def _columns(row: Sequence[str]) -> dict[str, int]:
    if any(len(cell) > 200 for cell in row) or not re.search("(?i)price|cost|fare|amount|fee", " ".join(row)):
        return {}
    bare = [re.sub(rf"[(\[].*|/.*|{CURRENCY}", "", cell.lower().replace("_", " ")) for cell in row]
    headings = [" ".join(re.findall(r"\w+", cell)) for cell in bare]
    columns: dict[str, int] = {}
    for index in sorted(range(len(row)), key=lambda index: headings[index] not in _PRIMARY):
        for name, pattern in _HEADINGS.items():
            if re.fullmatch(pattern, headings[index]):
                columns.setdefault(name, index)
    return columns if "Name" in columns and "Price" in columns else {}


def _letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    letters = ""
    while index >= 0:
        letters, index = chr(ord("A") + index % 26) + letters, index // 26 - 1
    return letters
