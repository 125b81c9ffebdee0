"""House rules, the kind of room, cuisines and means of travel, each with whether it is wanted or refused."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from core.domain.trip import RoomWish
from core.domain.trip_options import HOUSE_RULES, MODES, HouseRule, Mode
from core.language.trips.stance import Hit, Stance, stances

_STAY = (
    r"(?:rooms?|homes?|houses?|apartments?|apts?|flats?|places?|units?|propert(?:y|ies)|accommodations?|lodgings?"
    r"|rentals?|suites?|spaces?|condos?|villas?)"
)
_RULES = {
    "pets": (
        r"pets?|dogs?|cats?|pupp(?:y|ies)|pups?|kittens?|animals?|furry \w+|4-legged \w+|labrador|retriever"
        r"|terrier|poodle|beagle|pooch|doggy|doggo|(?<!the )kitty|hound|spaniel|rabbit|parrot|bulldog|shepherd"
        r"|husky|corgi|our (?:golden|lab)|pug"
        r"|dachshund|chihuahua|collie|labradoodle|goldendoodle|canines?|felines?|fur[ -]?bab(?:y|ies)|mutt"
    ),
    "smoking": r"smok(?:e|es|ers?|ing)|cigar(?:ette)?s?|light(?:ing)? up|vap(?:e|es|ing)|tobacco|nicotine",
    "parties": (
        r"parties|partying|(?<!our )(?<!the )(?<!my )(?<!person )(?<!travel )(?<!whole )(?<!entire )party(?! of"
        r"| size| is \d|: ?\d)|gatherings?|get-togethers?|celebrations?|a bash|(?:social|host\w*|hold\w*"
        r"|allow\w*|permit\w*)(?: an?| small)* events?"
        r"|events (?:are |be )?(?:allowed|permitted)|festivities|soir[eé]es?|shindig"
    ),
    "visitors": (
        r"visitors?|visitations?|callers|(?:friends|relatives|guests|company) (?:\w+ )?(?:at|in|to) (?:our|my"
        r"|the) (?:place|room|lodging|rental|flat|apartment|accommodation)"
        r"|(?:guests?|friends|people|company|family|relatives|any(?: ?1|one|body)|some(?:one|body)|others"
        r"|folks) (?:over|round)\b(?! [\d_]| the (?:_|week|course|period|span|date))"
        r"|(?:allow|permit|welcom|accept|invit|receiv|entertain|host|hav|expect|ban|forbid"
        r"|prohibit)\w* (?:outside |some |local )?guests|(?:outside|external|additional|daytime) guests"
        r"|guests (?:\w+ ){0,4}(?:able|allowed|welcome) to (?:visit|come|enter)|(?:invit|entertain|receiv"
        r"|host(?!el))\w* (?:\w+ ){0,3}(?:friends|people|guests|relatives)|have company"
        r"|guests?(?=[ -]friendly| (?:\w+ ){0,2}(?:allowed|permitted|welcome))|(?:friends|guests|relatives|people"
        r"|family) (?:\w+ ){0,4}(?:visit(?:ing)? us|(?:drop|stop|com|pop|swing)\w* (?:by|in\b(?! from| _| on)"
        r"|over|a?round|(?:to "
        r"|and )?(?:visit|see us)))"
    ),
    "children under 10": (
        r"(?<!teenage )(?<!adult )(?<!grown )(?<!college )(?<!grown-up )(?:kids?"
        r"|child(?:ren)?)(?!,? \(?(?:aged?|ages|are|over) 1\d)"
        r"(?!.*\bthey(?:'re| are) 1\d and 1\d)"
        r"|toddlers?|bab(?:y|ies)|infants?|little (?:1|ones)|youngsters|preschoolers?"
        r"|\d[ -]years?[ -]olds?|under[ -](?:10s|tens)|under (?:the age of )?10|newborns?|minors|grandkids"
        r"|grand(?:son|daughter)s?"
        r"|grandchildren|family(?=-friendly)|(?:son|daughter|youngest|eldest|oldest|boy|girl|niece"
        r"|nephew),? (?:is |aged? )?(?:only |just |\()?\d\b"
    ),
}
_ROOMS = {
    "entire": (
        rf"(?:entire|whole|full|complete)[ -](?:\w+ )?{_STAY}|(?:be|are|is|type|\w+:) entire|sole (?:use"
        r"|occupan\w+)|in (?:its|their) entirety"
        r"|(?:place|home|house|apartment|unit|property) in full|self-contained|exclusive use|(?:place|home"
        r"|house|apartment|flat|unit|property|accommodation|rental)s? (?:all |exclusively |just |entirely "
        r"|completely )?(?:to (?:our|my)sel\w+|of (?:our|my) own)|own (?:place|apartment|flat|house)"
        r"|(?<!room in )(?<!rooms in )an? (?:holiday |vacation |rental )?(?:apartment|flat|villa|cottage"
        r"|cabin)(?! (?:rate|fee|budget|bag|[_\d]))"
    ),
    "private": (
        r"(?:separate|double|twin|single|individual) (?:bed)?rooms?|private(?! (?:car|tour|bath|jet|transfer"
        r"|guide|driver|taxi|vehicle|part|home"
        r"|house|apartment))|own (?:bed)?rooms?|rooms? of (?:our|my) own"
    ),
    "shared": r"shared(?! (?:bath|budget|taxi|ride|between|among|cost))|dorm\w*|hostel beds?|bunks?",
    "sharing": r"strangers|(?<=want )roommates|(?<=no )roommates|communal|shar(?:e|ing)(?! (?:a |the "
    r"|an )?(?:bath|budget"
    r"|taxi|ride|cost|plan|itinerary|car))",
}
_MODES = {
    "flight": (
        r"fl(?:y|ies|ying|own|ights?|[yi]ers?)|aviation|the sk(?:y|ies)|airborne|jets?|(?:air|aero)?planes?"
        r"|air(?:[ -]travel"
        r"|[ -]transport\w*|lines?|ports?|fares?|craft)?"
    ),
    "car": (
        r"(?:self[ -]?)?driv(?:e|es|ing|en)|be the drivers?|motoring|automobiles?|(?:own |personal |a )vehicle"
        r"|(?:rental |hire )?cars?|the wheel"
        r"|(?:driver'?s'? |driving )?licen[cs]es?|road[ -]?trip"
    ),
    "taxi": r"taxis?|cabs?",
    "train": r"trains?|rail",
    "bus": r"bus(?:es)?|coach(?:es)?",
    "ferry": r"ferry|ferries|boats?",
    "ground": (
        r"(?:on the |by )ground|grounded|ground(?:[ -]based)? (?:transport\w*|travel|only)|over ?land|by (?:land"
        r"|road)|(?:land|surface) (?:transport\w*|travel)"
    ),
}
_CUISINES = [
    "American",
    "Chinese",
    "French",
    "Indian",
    "Italian",
    "Mediterranean",
    "Mexican",
    "Japanese",
    "Korean",
    "Thai",
    "Vietnamese",
    "Greek",
    "Spanish",
    "Turkish",
    "Lebanese",
    "Ethiopian",
    "Seafood",
    "Vegetarian",
    "Vegan",
]
_OTHER_NAMES = {
    "Vegetarian": "vegetarians|veggies?|meatless",
    "Vegan": "vegans|plant-based",
    "Japanese": "japan|sushi",
    "Chinese": "china|dim sum|cantonese|sichuan|szechuan",
    "French": "france",
    "Indian": "india|curry|curries",
    "Italian": "italy|pasta",
    "Mexican": "mexico|tex-mex|tacos",
    "American": "america",
}
_TO_OURSELVES = (
    r"rooms? (?:all )?to (?:our|my)sel|(?:ours|mine) alone|(?:rooms?|space) (?:\w+ ){0,2}(?:just|only) for (?:us|me)"
)
_NOT_FOOD = (
    r"(?! (?:air|quarter|riviera|museum|history|art|coast|sea\b|cit|town|tourist|citizen|speak|road|trip|express"
    r"|bulldog|poodle|friend|couple|family|student|wedding|passport|dollar|holiday|culture|architecture))"
)


class Wishes(NamedTuple):
    must_allow: tuple[HouseRule, ...]
    room: RoomWish | None
    cuisines: tuple[str, ...]
    avoided_cuisines: tuple[str, ...]
    refused: tuple[Mode, ...]
    preferred: tuple[Mode, ...]


def names_a_wish(text: str, offered_cuisines: Iterable[str]) -> bool:
    return bool(_said(text, offered_cuisines) or re.search(_TO_OURSELVES, text))


def _said(text: str, offered_cuisines: Iterable[str]) -> list[tuple[Hit, Stance]]:
    cuisines = {name: re.escape(name.lower()) for name in (*offered_cuisines, *_CUISINES) if name}
    cuisines = {name: f"(?:{word}|{_OTHER_NAMES.get(name, word)}){_NOT_FOOD}" for name, word in cuisines.items()}
    return stances(text, {"rule": _RULES, "room": _ROOMS, "mode": _MODES, "cuisine": cuisines})


def read_wishes(text: str, offered_cuisines: Iterable[str]) -> Wishes:
    said = _said(text, offered_cuisines)

    def named(topic: str, *taken: Stance) -> list[str]:
        return list(dict.fromkeys(hit.name for hit, stance in said if hit.topic == topic and stance in taken))

    refused, liked = set(named("mode", "refused")), named("mode", "wanted", "only")
    if "ground" in liked:
        refused.add("flight")
    if only := set(named("mode", "only")) - {"ground"}:
        refused |= set(MODES) - only - {"other"}
    return Wishes(
        tuple(rule for rule in HOUSE_RULES if rule in named("rule", "wanted", "only")),
        _room(named("room", "wanted", "only"), named("room", "refused"), text),
        tuple(named("cuisine", "wanted", "only")),
        tuple(named("cuisine", "refused")),
        tuple(mode for mode in MODES if mode in refused),
        tuple(mode for mode in MODES if mode in liked and mode not in refused),
    )


def _room(wanted: list[str], refused: list[str], text: str) -> RoomWish | None:
    if (
        "entire" in wanted
        and "private" in wanted
        and re.search(r"(?:private|entire|whole)[\w ]* or [\w ]*(?:private|entire|whole)", text)
    ):
        return "not shared"
    if "entire" in wanted:
        return "entire"
    if "private" in wanted:
        return "private"
    if "shared" in refused or "sharing" in refused or re.search(_TO_OURSELVES, text):
        return "not shared"
    with_strangers = "sharing" in wanted and re.search(r"shar\w+ (?:\w+ ){0,3}with (?:other|strangers)", text)
    return "shared" if "shared" in wanted or with_strangers else None
