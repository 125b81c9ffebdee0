"""The forms of English verbs."""

from core.language.engine.parser import Table
from core.language.engine.tokens import Token

_IRREGULAR_TEXT = """ate:eat bought:buy brought:bring built:build came:come caught:catch chose:choose drew:draw
    drove:drive
    dug:dig fed:feed fell:fall felt:feel flew:fly found:find gave:give got:get held:hold hung:hang kept:keep left:leave
    lost:lose made:make met:meet paid:pay ran:run rang:ring rode:ride said:say sang:sing sat:sit saw:see seen:see
    sent:send slept:sleep sold:sell spent:spend spoke:speak swam:swim swept:sweep taken:take taught:teach threw:throw
    told:tell took:take went:go woke:wake won:win written:write wrote:write"""
_IRREGULAR = dict(pair.split(":") for pair in _IRREGULAR_TEXT.split())


def _inflected(verbs: str) -> str:
    """A pattern for each of the verbs with any regular ending. Forms that do not exist do no harm."""
    forms = []
    for verb in verbs.split():
        stems = (verb.removesuffix("e"), verb + verb[-1])
        forms += [verb, f"{verb}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
    return "|".join(forms)


def _present(token: Token) -> str | None:
    """Near enough for titles, which match whatever their endings."""
    word = token.text
    return word if len(word) > 4 and word.endswith("ed") and not word.endswith("eed") else _IRREGULAR.get(word)


TABLE: Table = {
    "moving_verb": _inflected("""move shift push reschedule happen start begin squeeze tackle shove bump schedule
        switch rebook suit wait"""),
    # These are nouns too, as in "park run", so they count only before their object.
    "placing_verb": _inflected("""slot chuck pop change kick punt nudge drag roll carry park relocate transfer plan
        fit stick throw"""),
    "skipping_verb": _inflected("skip ditch cancel bail scratch axe nix pause suspend"),
    "deleting_verb": _inflected("delete remove scrap erase"),
    "locking_verb": _inflected("pin lock stay freeze anchor"),
    "delaying_verb": _inflected("delay postpone defer"),
    "lengthening_verb": _inflected("extend lengthen"),
    "shaving_verb": _inflected("shave"),
    "sizing_verb": _inflected("""take last need shorten cut trim squish shrink compress cap limit allow allocate
        reserve require"""),
    "PAST": {"TOKEN": _present},
    "ending_in_s": {"TOKEN": lambda token: (token.text[-1:] == "s" and token.text[-2:] not in ("ss", "'s")) or None},
}
