"""Where the trip starts and where it goes. The shortlist's own cities are recognised in any phrasing."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from core.model.resources import RESOURCES
from core.model.trip_options import Shortlist
from core.trips.manager.dates import MONTH, WEEKDAY
from core.trips.manager.words import CAPITAL, Remaining

Cue = Literal["origin", "destination", "home", ""]

_ORIGIN = (
    r"from|out of|leav\w+|depart\w*(?: city| point)?|origin\w*|(?:start|begin|commenc|originat|kick)\w*(?: \w+){0,3}"
    r" (?:in|at)|start(?:ing)?(?: point| city)?|(?:based|live|lives|living|located|i'm|i am|we're|we are) in"
    r"|home(?: city| town| base|town| airport)?(?: of| in)?|ex"
)
_DESTINATION = (
    r"to|towards?|into|in|for|at|visit\w*|see|seeing|explor\w+|tour\w*|around|across|through(?:out)?|via|within"
    r"|destinations?|then|covering|hit"
)
_HOME = r"(?:back|return\w*|home)(?: home)? (?:to|in)"
_LINK = r"(?: is| will be|:| ?=)? (?:the (?:city|state) of |the )?$"
_CUES: dict[Cue, re.Pattern[str]] = {
    "home": re.compile(rf"\b(?:{_HOME}){_LINK}", re.I),
    "destination": re.compile(rf"\b(?:back|home|return\w*) from{_LINK}", re.I),
    "origin": re.compile(rf"\b(?:{_ORIGIN}){_LINK}", re.I),
}
_TOWARDS = re.compile(rf"\b(?:{_DESTINATION}){_LINK}", re.I)
_NO_PLACE = (
    rf"(?i:{MONTH}|{WEEKDAY}|i|we|my|our|the|a|an|on|in|at|for|to|from|with|and|by|next|this|today|tomorrow|between"
    r"|budget|usd|eur|gbp|please|plan|trip|go|travel|visit|see|fly|drive|stay|home|somewhere|easter|christmas|no"
    r"|italian|french|chinese|indian|mexican|american|mediterranean|japanese|thai|under|over|starting|leaving)\b"
)
_WORD = rf"(?!{_NO_PLACE})(?:(?:St|Ste|Ft|Mt)\.|{CAPITAL}[^\W\d_]+(?:-[^\W\d_]{{2,}})*)"
_NAME = rf"(?<![\w']){_WORD}(?: (?:(?:de|del|am|upon|la) )?{_WORD}){{0,3}}"
_ANY_WORDS = rf"(?!{_NO_PLACE})[^\W\d_]+(?: (?!{_NO_PLACE})[^\W\d_]+){{0,2}}"
_SHORT_FORMS = {"saint": "st", "sainte": "ste", "fort": "ft", "mount": "mt"}


class Mention(NamedTuple):
    start: int
    end: int
    name: str
    kind: Literal["city", "region", "unknown"]
    cue: Cue


class Places(NamedTuple):
    origin: str
    cities: tuple[str, ...]
    region: str


@cache
def _gazetteer() -> dict[str, Any]:
    known = tomllib.loads((RESOURCES / "trips" / "places.toml").read_text(encoding="utf-8"))
    countries = (files("tzdata") / "zoneinfo" / "iso3166.tab").read_text(encoding="utf-8")
    known["regions"] += re.findall(r"^[A-Z]{2}\t([\w ]+)$", countries, re.MULTILINE)
    return known


def place_key(name: str) -> str:
    """Equal for spellings of one name: "Saint Louis", "st. louis"; "Zürich", "Zurich"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return " ".join(_SHORT_FORMS.get(word, word) for word in re.findall(r"\w+", bare))


def is_region(name: str) -> bool:
    return place_key(name) in map(place_key, _gazetteer()["regions"])


def known_city(name: str, shortlist: Shortlist) -> str | None:
    """The shortlist's spelling of a city, forgiving a slip of the finger."""
    names = _city_names(shortlist)
    close = get_close_matches(place_key(name), names, n=1, cutoff=1 if is_region(name) else 0.84)
    return names[close[0]] if close else None


def _city_names(shortlist: Shortlist) -> dict[str, str]:
    names = {place_key(city.partition(",")[0].partition("(")[0]): city for city in shortlist.cities}
    names |= {place_key(city): city for city in shortlist.cities}
    for usual, others in _gazetteer()["aliases"].items():
        keys = [place_key(name) for name in (usual, *others)]
        if city := next((names[key] for key in keys if key in names), None):
            names = dict.fromkeys(keys, city) | names
    return names


def take_mentions(text: Remaining, shortlist: Shortlist) -> list[Mention]:
    original = text.text
    mentions = list(_known(original, shortlist))
    if sum(original[mention.start].isupper() for mention in mentions) > 1:  # then "a nice hotel" is not in Nice
        mentions = [mention for mention in mentions if mention.cue or not original[mention.start].islower()]
    for mention in mentions:
        text.mask(mention.start, mention.end)
    spans = [match.span() for match in re.finditer(_NAME, text.text)]
    if not mentions and not any(_cue(original, *span) for span in spans):  # all in lower case
        pair = re.search(rf"\bfrom ({_ANY_WORDS}) to ({_ANY_WORDS})", original, re.I)
        spans = [pair.span(1), pair.span(2)] if pair else []
    for start, end in spans:
        name, cue = original[start:end], _cue(original, start, end)
        if city := known_city(name, shortlist):
            mentions.append(Mention(start, end, city, "city", cue))
        elif cue := cue or _further_stop(original, start, end, mentions):
            mentions.append(Mention(start, end, name.title() if name.islower() else name, "unknown", cue))
    return sorted(mentions)


def _further_stop(text: str, start: int, end: int, mentions: list[Mention]) -> Cue:
    """As Vienna is in "to Prague and Vienna", though the shortlist lacks it."""
    follows = any(m.cue == "destination" and text[m.end : start] == " and " for m in mentions)
    return "destination" if follows and re.match(r"$|[,.;]| (?:from|on|in|for|between|\d)", text[end:]) else ""


def _known(text: str, shortlist: Shortlist) -> Iterator[Mention]:
    """The longest name wins, so Kansas City is not Kansas."""
    cities, regions = _city_names(shortlist), {place_key(region): region for region in _gazetteer()["regions"]}
    words = list(re.finditer(r"\w+", text))
    taken = 0
    for index, first in enumerate(words):
        for last in reversed(words[index : index + 5] if first.start() >= taken else []):
            start, end = first.start(), last.end()
            key = place_key(text[start:end])
            if key not in cities and key not in regions:
                continue
            cue = _cue(text, start, end)
            as_state = re.match(r" state\b", text[end:], re.I) or text[:start].lower().endswith("state of ")
            if key in cities and not (as_state and key in regions):
                yield Mention(start, end, cities[key], "city", cue)
            elif not re.search(r"\b(?:food|dishes|cuisines?|cooking|flavou?rs) (?:of|from) [\w, ]*$", text[:start]):
                yield Mention(start, end, regions[key], "region", cue)
            else:
                continue
            taken = end
            break


def _cue(text: str, start: int, end: int) -> Cue:
    before, after = text[max(0, start - 60) : start], text[end:]
    for cue, pattern in _CUES.items():
        if pattern.search(before):
            return cue
    if re.match(r"-based| is (?:home|where (?:i|we) (?:live|start)|(?:my|our|the) (?:home|start|origin))", after):
        return "origin"
    if _TOWARDS.search(before):
        return "destination"
    return "origin" if re.match(rf"(?: to| ?[->]) ?(?:{_NAME}|_)", after) else ""


def choose_places(text: str, mentions: list[Mention], shortlist: Shortlist, city_count: int | None) -> Places:
    pairs = zip([None, *mentions], mentions, strict=False)
    mentions = [mention for before, mention in pairs if not (before and _says_which(text, before, mention, shortlist))]
    origin = _origin(mentions, shortlist)
    others = [m for m in mentions if m is not origin and m.cue != "home"]
    home = origin.name if origin else ""
    cities = tuple(dict.fromkeys(m.name for m in others if m.kind == "city" and m.name != home))
    regions = [m.name for m in others if m.kind == "region" or is_region(m.name)]
    unknown = [m.name for m in others if m.kind == "unknown" and m.cue == "destination" and m.name != home]
    if city_count and city_count > len(cities):
        region = next(iter(regions or unknown), "")
        return Places(home, tuple(city for city in cities if city != region), region)
    if cities:
        further = (m.name for m in others if m.kind == "unknown" and text[: m.start].endswith(("then ", "and ")))
        return Places(home, (*cities, *further), "")
    return Places(home, (), regions[0]) if regions else Places(home, tuple(unknown[:1]), "")


def _says_which(text: str, city: Mention, state: Mention, shortlist: Shortlist) -> bool:
    """In "Austin, Texas" the state is no destination."""
    joined = re.fullmatch(r",? \(?| in ", text[city.end : state.start])
    lodged = any(stay.city == state.name for stay in shortlist.lodgings)
    return bool(joined) and city.kind != "region" and is_region(state.name) and not lodged


def _origin(mentions: list[Mention], shortlist: Shortlist) -> Mention | None:
    """The words decide if they mark both ends. Otherwise home is the city that has rides but no lodging."""
    lodged = {stay.city for stay in shortlist.lodgings}
    marked = [m for m in mentions if m.cue == "origin"] + [m for m in mentions if m.cue == "home"]
    marked.sort(key=lambda m: (m.kind != "city", m.name in lodged))
    unlodged = [m for m in mentions if m.kind == "city" and m.name not in lodged and lodged - {""}]
    if unlodged and not (marked and all(m.cue == "destination" for m in unlodged)):
        alone = len({m.name for m in mentions}) == 1 and not marked and unlodged[0].cue == "destination"
        return None if alone else min(unlodged, key=lambda m: m not in marked)
    if marked:
        return marked[0]
    unmarked = [m for m in mentions if m.kind == "city" and not m.cue]
    return unmarked[0] if unmarked and unmarked[0] is mentions[0] and len(mentions) > 1 else None
