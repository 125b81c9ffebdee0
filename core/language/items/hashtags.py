"""Takes the #names out of a line. Which of them is a project, only what is stored can tell."""

import re
from collections.abc import Sequence

from core.domain.reading import Chip
from core.language.engine.tokens import tokenise
from core.language.items.symbols import RESERVED_HASHTAGS

_HASHTAG = re.compile(r"(?<![^\s(\[,、。])[#＃](\w(?:[\w/.'’&+-]*[\w+])?)")
_NUMBER = re.compile(r"[\d./-]+(?:[a-z]|st|nd|rd|th)?")  # "PR #1430", "flat #4b"
_LEADING_UP = re.compile(r"(?<=\S)\s+(?:for|to|under|into)(?=\s+$)", re.IGNORECASE)


def hashtags(text: str, literal: Sequence[tuple[int, int]] = ()) -> tuple[str, list[Chip]]:
    """The text with spaces in their place, and a chip for each. The grammar reads those such as #work."""
    if "#" not in text and "＃" not in text:
        return text, []
    quoted = {token.start for token in tokenise(text, literal) if token.kind == "literal"}
    chips = [
        Chip(*match.span(), "tags", f"#{match[1]}")
        for match in _HASHTAG.finditer(text)
        if not (match.start() in quoted or _NUMBER.fullmatch(match[1]) or match[1].casefold() in RESERVED_HASHTAGS)
    ]
    for chip in chips:
        text = text[: chip.start] + " " * (chip.end - chip.start) + text[chip.end :]
    if chips and not text[chips[-1].end :].strip():  # "slides for #launch"
        text = _LEADING_UP.sub(lambda match: " " * len(match[0]), text)
    return text, chips
