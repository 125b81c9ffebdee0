"""Where the trip starts and where it goes. The shortlist's own cities are recognised in any phrasing."""

from itertools import pairwise
from typing import Literal, NamedTuple

from core.domain.trip_options import Shortlist
from core.language.engine.parser import Table
from core.language.engine.passage import Hit, Passage
from core.language.trips.gazetteer import city_names, is_famous, is_region, known_city, regions
from core.language.trips.words import find_names, with_capitals

Cue = Literal["origin", "destination", "home", "excluded", ""]
_CUES: dict[str, Cue] = {
    "unwanted_place": "excluded",
    "place_returned_to": "home",
    "place_returned_from": "destination",
    "place_left": "origin",
    "place_gone_to": "destination",
    "first_of_two": "origin",
}

TABLE: Table = {
    "STAY": {
        "&Nights MARK (in|at) &Place MARK": lambda nights, place: (place.name, nights),
        "&Place MARK (for|`(`|:) &Nights MARK !((in|at) Place)": lambda place, nights: (place.name, nights),
    },
    "FURTHER_STAY": {"NUMBER [more] (in|at) &Place MARK": lambda nights, place: (place.name, nights)},
}


class _Mention(NamedTuple):
    name: str
    kind: Literal["city", "region", "unknown"]
    cue: Cue = ""
    around: Passage | None = None

    def says(self, rule: str) -> bool:
        return self.around is not None and self.around.has(rule)


class Places(NamedTuple):
    origin: str
    destinations: tuple[str, ...]
    region: str
    city_count: int | None


def mark_known(text: Passage, shortlist: Shortlist) -> Passage:
    """With the word Place for each of the shortlist's cities, and each region."""
    areas = {key: _Mention(name, "region") for key, name in regions().items()}
    cities = {key: _Mention(name, "city") for key, name in city_names(shortlist).items()}
    names = find_names(text, areas | cities, "Place")
    has_capitals = sum(text[start:end].typed[0].isupper() for start, end, *_ in names) > 1
    kept = []
    for found in names:
        name, around = text[found.start : found.end].typed, text.around(found)
        if is_region(name) and around.has("as_a_state"):
            found = found._replace(value=_Mention(found.value.name, "region"))
        is_none = found.value.kind == "region" and around.has("no_region")
        if not is_none and not (has_capitals and name[0].islower() and not _cue(around)):  # "a nice hotel"
            kept.append(found)
    return text.marked(kept)


def read_places(text: Passage, shortlist: Shortlist) -> tuple[Places, Passage]:
    """Also the text, now with the word Place for those of the trip's places that the shortlist lacks."""
    names = [found._replace(value=_named(text, found, shortlist), words="Place") for found in _other_names(text)]
    places = _choose(_mentions(text.marked(names)), shortlist, next((f.value for f in text.marks("Cities")), 0))
    chosen = (places.origin, places.region, *places.destinations)
    return places, text.marked(found for found in names if found.value.name in chosen)


def read_stays(text: Passage, cities: tuple[str, ...]) -> dict[str, int]:
    """The nights by city, of "two nights in Prague, then three in Vienna"."""
    found = text.find("STAY", "FURTHER_STAY") if cities[1:] and text.has("STAY") else []
    return {city: nights for city, nights in (stay.value for stay in found) if city in cities}


def _other_names(text: Passage) -> list[Hit]:
    names = with_capitals(text, "no_place").find("NAME")
    if text.marks("Place") or any(_cue(text.marked(names).around(one)) for one in text.marked(names).marks("Name")):
        return names
    words = with_capitals(text, "no_place", any_case=True)  # it is all in lower case
    famous = [found for found in words.marks("Capital") if is_famous(found.value)]
    ends = [found for found in words.find("NAME") if words.around(found).has("one_of_two_ends")]
    return famous if famous[1:] or not ends else ends


def _named(text: Passage, found: Hit, shortlist: Shortlist) -> _Mention:
    name = text[found.start : found.end].typed
    city = known_city(name, shortlist)
    return _Mention(city, "city") if city else _Mention(name if name[0].isupper() else name.title(), "unknown")


def _cue(around: Passage) -> Cue:
    return next((cue for rule, cue in _CUES.items() if around.has(rule)), "")


def _mentions(text: Passage) -> list[_Mention]:
    """An unknown name needs a cue. Vienna has one in "to Prague and Vienna", "Berlin - Vienna" and "Vienna, 3 May"."""
    every = [
        found.value._replace(cue=_cue(around := text.around(found)), around=around) for found in text.marks("Place")
    ]
    no_goal_yet = all(one.cue == "origin" for one in every if one.kind != "unknown")
    mentions: list[_Mention] = []
    for one in every:
        earlier = mentions[-1].cue if mentions else ""
        is_goal = (one.kind, one.cue) == ("unknown", "") and (
            (earlier == "origin" and one.says("second_of_two"))
            or (earlier == "destination" and one.says("listed_place"))
            or (no_goal_yet and earlier != "destination" and (one.says("heading") or is_famous(one.name)))
        )
        mentions.append(one._replace(cue="destination") if is_goal else one)
    return [one for one in mentions if one.cue or one.kind != "unknown"]


def _choose(mentions: list[_Mention], shortlist: Shortlist, count: int) -> Places:
    lodged = {stay.city for stay in shortlist.lodgings}
    mentions = [  # in "Austin, Texas" the state is no destination
        one
        for before, one in zip([None, *mentions], mentions, strict=False)
        if not (before and before.kind != "region" and is_region(one.name) and one.says("says_which"))
        or one.name in lodged
    ]
    wanted = [one for one in mentions if one.cue != "excluded"]
    mentions = wanted if len({one.name for one in wanted}) > 1 else mentions  # "why not Prague?"
    origin = _origin(mentions, lodged)
    home = origin.name if origin else ""
    others = [one for one in mentions if one is not origin and one.cue != "home"]
    cities = tuple(dict.fromkeys(one.name for one in others if one.kind == "city" and one.name != home))
    areas = [one.name for one in others if is_region(one.name)]
    goals = [one for one in others if one.kind == "unknown" and one.cue == "destination" and one.name != home]
    goals.sort(key=lambda one: (not one.says("plain_destination"), not is_famous(one.name)))
    if count > len(cities):
        region = next(iter(areas or [one.name for one in goals]), "the shortlist's cities" if home else "")
        return Places(home, tuple(city for city in cities if city != region), region, count)
    if areas and not cities:
        return Places(home, (), areas[0], None)
    cities = cities or tuple(one.name for one in goals[:1])
    for before, one in pairwise(others):
        if one in goals and one.name not in cities and before.name in cities and one.says("further_place"):
            cities += (one.name,)
    return Places(home, cities, "", None)


def _origin(mentions: list[_Mention], lodged: set[str]) -> _Mention | None:
    """The words decide if they mark both ends. Otherwise home is the city that has rides but no lodging."""
    marked = [one for one in mentions if one.cue in ("origin", "home")]
    marked.sort(key=lambda one: (one.kind != "city", one.name in lodged, one.cue == "home"))
    unlodged = [one for one in mentions if one.kind == "city" and one.name not in lodged and lodged - {""}]
    if unlodged and not (marked and all(one.cue == "destination" for one in unlodged)):
        alone = len({one.name for one in mentions}) == 1 and not marked and unlodged[0].cue == "destination"
        return None if alone else min(unlodged, key=lambda one: one not in marked)
    if marked:
        return marked[0]
    return mentions[0] if mentions[1:] and mentions[0].kind == "city" and not mentions[0].cue else None
