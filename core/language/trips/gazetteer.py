"""The names of places: their spellings, and the regions and cities that are known without a shortlist."""

import re
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any

from core.domain.names import respelled
from core.domain.resources import read_table
from core.domain.trip_options import Shortlist

_SHORT_NAME = 5
_SHORT_FORMS = {"saint": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}


def place_key(name: str) -> str:
    """Equal for spellings of one name: "Saint Louis", "st. louis"; "Zürich", "Zurich"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return " ".join(_SHORT_FORMS.get(word, word) for word in re.findall(r"\w+", bare))


@cache
def regions() -> dict[str, str]:
    """By key."""
    countries = re.findall(r"^[A-Z]{2}\t([\w ]+)$", _zone_table("iso3166.tab"), re.MULTILINE)
    return {place_key(region): region for region in (*_places()["regions"], *countries)}


def is_region(name: str) -> bool:
    return place_key(name) in regions()


def is_famous(name: str) -> bool:
    """Whether it is a city that gives a time zone its name, or has other names of its own."""
    return place_key(name) in _famous()


def known_city(name: str, shortlist: Shortlist) -> str | None:
    """The shortlist's spelling of a city, forgiving a slip of the finger."""
    names = city_names(shortlist)
    key = place_key(name)
    if key in names or is_region(name) or is_famous(name) or len(key) < _SHORT_NAME - 1:
        return names.get(key)
    # Short names that differ by a letter are two cities: Parma and Palma.
    alike = (other for other in names if other[:1] == key[0] and (len(key) > _SHORT_NAME or len(other) != len(key)))
    return names.get(respelled(key, alike, 1 + len(key) // 12) or key)


def city_names(shortlist: Shortlist) -> dict[str, str]:
    """The shortlist's cities, by the key of each name that they go by."""
    names = {place_key(city.partition(",")[0].partition("(")[0]): city for city in shortlist.cities}
    names |= {place_key(city): city for city in shortlist.cities}
    for keys in _aliases():
        if city := next((names[key] for key in keys if key in names), None):
            names = dict.fromkeys(keys, city) | names
    return names


@cache
def _places() -> dict[str, Any]:
    return read_table("trips/places.toml")


@cache
def _aliases() -> list[list[str]]:
    return [[place_key(name) for name in (usual, *others)] for usual, others in _places()["aliases"].items()]


@cache
def _famous() -> set[str]:
    zones = re.findall(r"\t(?:Africa|America|Asia|Australia|Europe)/(\w+)(?:\t|$)", _zone_table("zone.tab"), re.M)
    return {place_key(zone.replace("_", " ")) for zone in zones} | {keys[0] for keys in _aliases()}


def _zone_table(name: str) -> str:
    return (files("tzdata") / "zoneinfo" / name).read_text(encoding="utf-8")
