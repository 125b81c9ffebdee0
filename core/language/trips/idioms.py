"""Turns the many ways to say yes, no and only into the few words that a stance is read from."""

import re

_NO_REFUSAL = {
    r"\b(?:no|without(?: any)?) (\w+) (?:restrictions?|bans?|limits?|prohibitions?)\b": r"\1 is fine",
    r"(?:n't|\bnot|\bnever) (?:say no|opposed|averse|object) to": " like",
    r"\b(host|owner|landlord|place|hotel|that|who|which)s? (?:does|do|wo)n't (?:mind|object to)": r"\1 allows",
    r"(?:n't|\bnot|\bnever) (?:forget|wait|only)|\b(?:no|not an?) (?:problem|issue|doubt)": " fine",
    r"(?:\bno |\bnot )?(?:more|less|younger|fewer) than|non-?(?:negotiable|stop)|feel free|free to": "fine",
    r"(?:do(?:es)?n't eat|\bno) meat\b": "vegetarian",
}
_ONLY = {
    r"\b(?:has|have|needs?) to be (?:by |an? |the )*(?=train|bus|coach|car|ferry|plane|flight)": "only by ",
    r"\bmust (?:be|go|travel) by\b": "only by",
    r",? (?:and )?nothing else\b": " only",
    r"\bnothing but\b": "only",
}
_EXCEPT = {
    r"\b(?:apart|aside) from\b|\b(?:alternatives?|as opposed) to\b|\bwith the exception of\b": "except",
    r"\b(?:barring|save for|excepting)\b|\bbesides(?= fl| driv| self)": "except",
    r"\b(anything|everything|any \w+(?: of \w+)?) but\b": r"\1 except",
    r"\b(prefer\w*|choose|pick|favou?r) ((?:\w+ ){1,6}?)(?:over|(?<=s )to|(?<=ing )to)"
    r" (?=(?:a |the )?(?:fl[yi]|driv|plane|car|bus|air|self|shar))": r"\1 \2but not ",
}
_NOT = {
    r"\b(?:un|non)(?=shared|smok)": "non-",
    r"\b(air|car) ?sick\w*": r"not \1",
    r"(?:(?<=not)|(?<=n't)) so\b": "",
    r" and (?:i|we) don't (?:get along|get on|mix|agree)": " is not",
    r"\b(?:some(?:one|body) else|be driven|chauffeur\w*|pass on|no longer|g[ai]ve up|given up|quit|stopped)\b": "not",
    r"\b(?:(?:had enough|tired|sick|wary) of|(?:done|had it) with|sworn off|fed up|(?:goodbye|farewell) to)\b": "not",
    r"\bout of the question|\boff[ -](?:the (?:table|cards|menu|list|agenda)|limits)|(?:(?<=is )"
    r"|(?<=are ))out\b": "not",
    r"\b(?:no[ -]go|deal-?breaker|non-starter|a no-no|nightmare|last thing|last resort|least favou?rite)\b": "not",
    r"\bruled out\b": "not",
}
_AVOID = {
    r"\b(?:steer|stay|keep)\w* (?:\w+ )?(?:clear|away|off|out)\b|\b(?:rul\w+|leave|cut|count) out\b": "avoid",
    r"\b(?:leav\w+|keep|count|rule|cut|cross|strike) ((?:[\w-]+ ){1,3})(?:out|off)\b(?! (?:of|from) _)": r"avoid \1",
    r"\bleav\w+ ((?:[\w-]+ ){1,2})to (?:others|some(?:one|body)|the pro\w+|an?)\b": r"avoid \1",
    r"\b(?:away|break|rest|abstain\w*|exempt|free|spared|sav\w+ (?:us|me)) from\b(?! _| the _)": "avoid",
    r"\b(?:free|devoid|clear) of\b|\btoo \w+ (?:for (?:us|me) )?to\b|\bget around(?= fly| driv)": "avoid",
}


def without_idioms(text: str) -> str:
    for pattern, plain in (_NO_REFUSAL | _ONLY | _EXCEPT | _AVOID | _NOT).items():
        text = re.sub(pattern, plain, text)
    return text
