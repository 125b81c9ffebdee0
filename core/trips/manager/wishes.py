"""House rules, the kind of room, cuisines and means of travel, each with whether it is wanted or refused."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from core.model.trip import RoomWish
from core.model.trip_options import HOUSE_RULES, MODES, HouseRule, Mode

Stance = Literal["wanted", "refused", "only", "indifferent"]

_STAY = r"(?:rooms?|homes?|houses?|apartments?|apts?|flats?|places?|units?|propert(?:y|ies)|accommodations?|lodgings?|rentals?|suites?|spaces?|condos?|villas?)"
_RULES = {
    "pets": r"pets?|dogs?|cats?|pupp(?:y|ies)|pups?|kittens?|animals?|furry \w+|4-legged \w+|labrador|retriever|terrier|poodle|beagle|pooch",
    "smoking": r"smok(?:e|es|ers?|ing)|cigar(?:ette)?s?|light(?:ing)? up|vap(?:e|ing)",
    "parties": r"parties|partying|(?<!our )(?<!the )(?<!my )(?<!person )(?<!travel )(?<!whole )(?<!entire )party(?! of| size| is \d|: ?\d)|gatherings?|get-togethers?|celebrations?|a bash",
    "visitors": r"visitors?|visitations?|(?:guests?|friends|people|company|family|relatives) (?:over|round)\b(?! \d)"
    r"|(?:allow|permit|welcom|accept|invit|receiv|entertain|host|hav|expect|ban|forbid|prohibit)\w* (?:outside |some |local )?guests|outside guests|(?:invit|entertain|receiv)\w+ (?:\w+ )?(?:friends|people)"
    r"|guests?(?=[ -]friendly| (?:\w+ ){0,2}(?:allowed|permitted|welcome))|(?:friends|guests|relatives|people|family) (?:\w+ ){0,4}(?:visit(?:ing)? us|(?:drop|stop|com)\w* (?:by|over|round))",
    "children under 10": r"(?<!teenage )(?<!adult )(?<!grown )(?:kids?|child(?:ren)?)(?!,? \(?(?:aged?|ages|are|over) 1\d)|toddlers?|bab(?:y|ies)|infants?|little 1s?|youngsters|preschoolers?"
    r"|\d[ -]years?[ -]olds?|under[ -]10s|family(?=-friendly)|(?:son|daughter),? (?:is |aged? )?\d\b",
}
_ROOMS = {
    "entire": rf"(?:entire|whole|full|complete)[ -](?:\w+ )?{_STAY}|(?:be|are|is|type:?) entire|(?:place|home|house|apartment|flat|unit|property)s? (?:all |entirely |completely )?(?:to (?:our|my)sel\w+|of (?:our|my) own)|own (?:place|apartment|flat|house)",
    "private": r"private(?! (?:car|tour|bath|jet|transfer|guide|driver|taxi|vehicle|part|home|house|apartment))|own (?:bed)?rooms?|rooms? of (?:our|my) own",
    "shared": r"shared(?! (?:bath|budget|taxi|ride|between|among|cost))|dorm\w*",
    "sharing": r"shar(?:e|ing)(?! (?:a |the |an )?(?:bath|budget|taxi|ride|cost|plan|itinerary|car))",
}
_MODES = {
    "flight": r"fl(?:y|ies|ying|own|ights?)|(?:air|aero)?planes?|air(?:[ -]travel|[ -]transport\w*|lines?|ports?|fares?|craft)?",
    "car": r"(?:self[ -]?)?driv(?:e|es|ing)|(?:rental |hire )?cars?|the wheel|(?:driver'?s'? |driving )?licen[cs]es?|road[ -]?trip",
    "taxi": r"taxis?|cabs?",
    "train": r"trains?|rail",
    "bus": r"bus(?:es)?|coach(?:es)?",
    "ferry": r"ferry|ferries|boats?",
    "ground": r"(?:on the |by )ground|ground(?:[ -]based)? (?:transport\w*|travel|only)|overland|by (?:land|road)|(?:land|surface) (?:transport\w*|travel)",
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
_HOMELANDS = {
    "Chinese": "china",
    "French": "france",
    "Indian": "india",
    "Italian": "italy",
    "Mexican": "mexico",
    "American": "america",
}
_NOT_FOOD = (
    r"(?! (?:air|quarter|riviera|museum|history|art|coast|sea\b|cit|town|tourist|citizen|speak|road|trip|express))"
)

_BREAK = re.compile(
    r"[.;!?,()]| - |\b(?:and|but|so|because|since|as|although|though|while|however|plus|also|if|please)\b"
)
_HARMLESS = re.compile(
    r"(?:n't|\bnot|\bnever) (?:forget|wait|only)|\b(?:no|not an?) (?:problem|issue|more than)|non-?(?:negotiable|stop)|feel free|free to"
)
_NEGATION = re.compile(
    r"n't\b|\b(?:no|not|non|never|none|nobody|nothing|neither|cannot|without|zero|avoid\w*|skip\w*|exclud\w+|except|unable|unwilling"
    r"|refus\w+|hates?|dislikes?|afraid|scare[ds]|fears?|terrifie[ds]|phobia|allergic|instead of|than|rul\w+ out|leave out|ban|bans|banned|banning"
    r"|forbid\w*|prohibit\w*|disallow\w*|restrict\w+ (?:on|against)|restricted|against|(?:steer|stay|keep)\w* (?:\w+ )?(?:clear|away|off|out)|off[ -](?:the table|limits)|impossible|unacceptable|forget|nope|minus|sans"
    r"|(?<=is )out\b(?! of the question)|(?<=are )out\b(?! of the question)|out of the question|deal-?breaker)\b"
)
_PREDICATE = re.compile(
    r"(?: ?[:=?]|(?: (?!that|which|where|who|with|we\b|i\b)[\w']+){0,4}? (?:is|are|was|should|must|will|would|can|has|have|won|does|do|scares?|terrifies|not(?= (?:allowed|wanted|an option|possible)))(?:n?'t|not)?\b)"
)
_INDIFFERENT = re.compile(
    r"(?:n't|\bnot) (?:\w+ )?(?:mind|care|matter|fussy|picky|need|require|necessary)|\bno (?:\w+ )?(?:preferences?|need|requirements?)"
)
_JOINED = re.compile(
    r"(?: (?:food|cuisine|rooms?|ourselves|myself))?(?:,? (?:and|or|nor) |/|(?P<comma>, ))(?:(?:by|an?|any|to|take|taking|use) )*"
)
_ALLOWED = re.compile(r" (?:\w+ )?(?:is|are|would be) (?:fine|ok|okay|acceptable)| (?:fine|ok|okay)\b")


class Wishes(NamedTuple):
    must_allow: tuple[HouseRule, ...]
    room: RoomWish | None
    cuisines: tuple[str, ...]
    avoided_cuisines: tuple[str, ...]
    refused: tuple[Mode, ...]
    preferred: tuple[Mode, ...]


class Hit(NamedTuple):
    start: int
    end: int
    topic: str
    name: str


def read_wishes(text: str, offered_cuisines: Iterable[str]) -> Wishes:
    text = re.sub(r"\b(anything|everything|any \w+(?: of \w+)?) but\b", r"\1 except", text)
    text = _HARMLESS.sub("fine", re.sub(r"\bun(?=shared)|\bnon(?=shared|smok)", "non-", text))
    cuisines = {name: re.escape(name.lower()) for name in (*offered_cuisines, *_CUISINES) if name}
    cuisines = {name: f"(?:{word}|{_HOMELANDS.get(name, word)}){_NOT_FOOD}" for name, word in cuisines.items()}
    said = _stances(text, {"rule": _RULES, "room": _ROOMS, "mode": _MODES, "cuisine": cuisines})

    def named(topic: str, *stances: Stance) -> list[str]:
        return list(dict.fromkeys(hit.name for hit, stance in said if hit.topic == topic and stance in stances))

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
    if "shared" in refused or "sharing" in refused or re.search(r"rooms? (?:all )?to (?:our|my)sel", text):
        return "not shared"
    return "shared" if "shared" in wanted else None


def _stances(text: str, topics: Mapping[str, Mapping[str, str]]) -> list[tuple[Hit, Stance]]:
    """A negation reaches from the start of its clause to the first thing named, or to a list of such things."""
    hits = [
        Hit(*match.span(), topic, name)
        for topic, patterns in topics.items()
        for name, pattern in patterns.items()
        for match in re.finditer(rf"\b(?:{pattern})(?!\w)", text)
    ]
    groups = _lists(text, sorted(hits, key=lambda hit: (hit.start, -hit.end)))
    stances = []
    for index, group in enumerate(groups):
        before = text[groups[index - 1][-1].end if index else 0 : group[0].start]
        after = text[group[-1].end : groups[index + 1][0].start if index + 1 < len(groups) else None]
        stance = _stance(_BREAK.split(before)[-1], after, group[0].topic)
        stances += [(hit, stance) for hit in group]
    return stances


def _lists(text: str, hits: list[Hit]) -> list[list[Hit]]:
    """Commas join a list only if "and" or "or" ends it: "no flights, driving" is two statements."""
    apart: list[Hit] = []
    for hit in hits:
        if not apart or hit.start >= apart[-1].end:
            apart.append(hit)
    groups: list[list[Hit]] = []
    for hit in reversed(apart):
        following = groups[-1] if groups and groups[-1][0].topic == hit.topic else []
        joint = _JOINED.fullmatch(text[hit.end : following[0].start]) if following else None
        if joint and (len(following) > 1 or not joint["comma"]):
            following.insert(0, hit)
        else:
            groups.append([hit])
    return groups[::-1]


def _stance(before: str, after: str, topic: str) -> Stance:
    rest = _BREAK.split(after)[0]
    predicate = rest if _PREDICATE.match(rest) else ""
    if _INDIFFERENT.search(before + predicate) and not (topic == "mode" and re.search("need|require", before)):
        return "indifferent"
    negations = len(_NEGATION.findall(before)) + bool(re.match(r"[ -]free\b|\? no\b", after))
    negations += len(
        _NEGATION.findall(
            re.sub(r"\b(?:with|that|which|where|than)\b.*", "", predicate).replace("not an option", "not")
        )
    )
    if negations % 2 or (negations and topic == "mode" and not re.search(r"without|except|than|against", before)):
        return "refused"
    if topic in ("room", "mode") and _ALLOWED.match(rest):
        return "indifferent"
    return (
        "only"
        if re.search(r"\bonly (?:(?:by|travel|go|take|use|want|to) )*$", before) or re.match(r" only\b", rest)
        else "wanted"
    )
