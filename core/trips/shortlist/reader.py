"""From text or table rows to a shortlist."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.domain.errors import InvalidInput
from core.domain.trip_options import (
    COLUMNS,
    MAX_OPTIONS,
    MAX_SHORTLIST_BYTES,
    Ride,
    Shortlist,
    TripOption,
)
from core.trips.shortlist.grid import has_header, rows_of, split, too_many
from core.trips.shortlist.table import Sheet
from core.trips.shortlist.travelplanner import read_options

_AROUND_JSON = re.compile(r"^(?:```|//).*", re.MULTILINE)  # a code fence or a comment


def read_shortlist(text: str) -> Shortlist:
    """CSV, text pasted from a spreadsheet, or TravelPlanner's JSON."""
    if len(text) > MAX_SHORTLIST_BYTES:
        raise too_large()
    if not text.strip():
        raise InvalidInput("The shortlist is empty. Save or copy it again.")
    if _is_json(text):
        # TravelPlanner takes a name to mean its first row.
        options = read_options(_AROUND_JSON.sub("", text))
        first = {_identity(option): option for option in reversed(options)}
        return _shortlist([option for option in options if first[_identity(option)] is option], "")
    return _from_table(split(text), 1)


def read_rows(rows: Sequence[Sequence[str]]) -> Shortlist:
    """Rows under `COLUMNS`, numbered from 1."""
    return _from_table([COLUMNS, *rows], 0)


def pasted_cells(text: str) -> list[list[str]] | None:
    """The bare cells of a text without a header; None for a shortlist that explains itself."""
    if _is_json(text) or len(text) > MAX_SHORTLIST_BYTES or has_header(table := split(text)):
        return None
    return table[:MAX_OPTIONS] if "\t" in text or "\n" in text.strip() else [[text.strip()]]


def too_large() -> InvalidInput:
    return InvalidInput(f"A shortlist can have at most {MAX_SHORTLIST_BYTES // 10**6} MB. Leave some options out.")


def _is_json(text: str) -> bool:
    """A table's title may begin with a bracket too."""
    return bool(re.match(r'\s*(?:\{|\[\s*[\[\]{"\d])', _AROUND_JSON.sub("", text)))


def _from_table(cells: Sequence[Sequence[str]], first_row: int) -> Shortlist:
    table = Sheet(list(rows_of(cells, first_row)))
    options = list(_told_apart(dict.fromkeys(table.options())))
    return _shortlist(options, table.currency)


def _identity(option: TripOption) -> tuple[object, ...]:
    if isinstance(option, Ride):
        return option.mode, option.name, option.origin, option.destination, option.date
    return type(option), option.name, option.city


def _told_apart(options: Iterable[TripOption]) -> Iterable[TripOption]:
    """A second "Train" that could run on the same route and day becomes "Train (2)"."""
    earlier: dict[tuple[object, ...], list[TripOption]] = {}
    for option in options:
        key = (option.mode, option.name) if isinstance(option, Ride) else _identity(option)
        namesakes = earlier.setdefault(key, [])
        clashes = any(_could_be_confused(option, other) for other in namesakes)
        namesakes.append(option)
        yield replace(option, name=f"{option.name} ({len(namesakes)})") if clashes else option


def _could_be_confused(one: TripOption, other: TripOption) -> bool:
    return all(a == b or not a or not b for a, b in zip(_identity(one), _identity(other), strict=True))


def _shortlist(options: Sequence[TripOption], currency: str) -> Shortlist:
    if not options:
        raise InvalidInput("The shortlist has no options. Add rides and lodgings, with names and prices.")
    if len(options) > MAX_OPTIONS:
        raise too_many()
    return Shortlist.of(options, currency)
