"""House rules, the kind of room, cuisines and means of travel, each with whether it is wanted or refused."""

from core.domain.trip import RoomWish
from core.domain.trip_options import HOUSE_RULES, MODES, Shortlist
from core.language.engine.passage import Passage, best_cover
from core.language.trips.gazetteer import place_key
from core.language.trips.stance import stances
from core.language.trips.words import find_names, reworded


def mark_wishes(text: Passage, shortlist: Shortlist) -> Passage:
    offered = {place_key(name): name for restaurant in shortlist.restaurants for name in restaurant.cuisines if name}
    text = reworded(text, "IDIOM")
    cuisines = best_cover(len(text), [*text.find("CUISINE"), *find_names(text, offered, "Cuisine")])
    text = text.marked(found for found in cuisines if not text.around(found).has("not_food"))
    return text.marked(text.find("RULE", "ROOM", "MODE"))


def read_wishes(text: Passage) -> dict[str, object]:
    said = stances(text)

    def named(topic: str, *taken: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(thing.value for thing, stance in said if thing.words == topic and stance in taken))

    refused, liked = set(named("Mode", "refused")), named("Mode", "wanted", "only")
    if "ground" in liked:
        refused.add("flight")
    if only := set(named("Mode", "only")) - {"ground"}:
        refused |= set(MODES) - only - {"other"}
    return {
        "must_allow": tuple(rule for rule in HOUSE_RULES if rule in named("Rule", "wanted")),
        "room": _room(named("Room", "wanted", "only"), named("Room", "refused"), text),
        "cuisines": named("Cuisine", "wanted"),
        "avoided_cuisines": named("Cuisine", "refused"),
        "refused": tuple(mode for mode in MODES if mode in refused),
        "preferred": tuple(mode for mode in MODES if mode in liked and mode not in refused),
    }


def _room(wanted: tuple[str, ...], refused: tuple[str, ...], text: Passage) -> RoomWish | None:
    if "entire" in wanted:
        return "not shared" if "private" in wanted and text.has("either_room") else "entire"
    if "private" in wanted:
        return "private"
    if "shared" in refused or "sharing" in refused or text.has("room_to_ourselves"):
        return "not shared"
    return "shared" if "shared" in wanted or ("sharing" in wanted and text.has("with_strangers")) else None
