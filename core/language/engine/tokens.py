"""Text to tokens: a word, a run of digits, a sign, or one Japanese or Korean character."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, get_args

TokenKind = Literal["word", "digits", "kanji", "kana", "hangul", "sign", "literal"]
_KINDS: dict[str | None, TokenKind] = {kind: kind for kind in get_args(TokenKind)}

_KANJI, _KANA, _HANGUL = "\u3005\u3400-\u9fff", "\u3041-\u30fa\u30fc", "\uac00-\ud7a3"
_LETTER = rf"[^\W\d_{_KANJI}{_KANA}{_HANGUL}]"
_TOKEN = re.compile(
    rf"""(?P<literal>(?:https?://|www\.)\S+ | [a-z0-9._+-]{{1,64}}@[a-z0-9-]+\.[a-z.]+)
    | (?P<digits>[0-9]+)
    | (?P<word>(?<={_LETTER})'s(?!{_LETTER}) | {_LETTER}+(?:'(?!s(?!{_LETTER})){_LETTER}+)*)
    | (?P<kanji>[{_KANJI}]) | (?P<kana>[{_KANA}]) | (?P<hangul>[{_HANGUL}]) | (?P<sign>\S)""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"\"[^\"]+\"|[“„][^“”]+[”“]|«[^»]+»|「[^」]+」|『[^』]+』|(?<!\w)['‘]\S.*?['’](?![A-Za-z0-9])")
_CHARACTER = re.compile("[\u1100-\u115f][\u1160-\u11ff]+|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)
_SAME_SIGNS = str.maketrans("’‘–—−‐〜、。", "''----~,.")


class Token(NamedTuple):
    text: str  # lower case, half width, without inner apostrophes, and with typos mended; empty for a literal
    kind: TokenKind
    start: int  # in the text as typed
    end: int
    glued: bool  # no space comes before it
    value: object = None  # of a phrase that was marked in a passage


def tokenise(
    text: str, literal: Sequence[tuple[int, int]] = (), spell: Callable[[str], str] = str
) -> tuple[Token, ...]:
    """Quotations, addresses and whatever touches a `literal` range become tokens that no rule's word matches."""
    plain, starts = _normalise(text)
    protected = [*literal, *(match.span() for match in _QUOTED.finditer(text))]
    tokens: list[Token] = []
    for match in _TOKEN.finditer(plain):
        start = starts[match.start()]
        end = next(offset for offset in starts[match.end() :] if offset > starts[match.end() - 1])
        word, kind = match.group(), _KINDS[match.lastgroup]
        if kind == "literal" or any(low < end and start < high for low, high in protected):
            word, kind = "", "literal"
        elif kind == "word" and word != "'s":
            word = spell(word.replace("'", ""))
        tokens.append(Token(word, kind, start, end, bool(tokens) and tokens[-1].end >= start))
    return tuple(tokens)


def _normalise(text: str) -> tuple[str, Sequence[int]]:
    """The text in one form, and where each of its characters, and its end, are in the original."""
    if text.isascii():
        return text.lower(), range(len(text) + 1)
    pieces: list[str] = []
    starts: list[int] = []
    for match in _CHARACTER.finditer(text):
        piece = unicodedata.normalize("NFKC", match.group()).lower().translate(_SAME_SIGNS)
        piece = f" {piece}" if "⁄" in piece else piece  # 1½ is not 11/2
        pieces.append(" " if unicodedata.category(piece[0]) == "Cf" else piece)
        starts += [match.start()] * len(pieces[-1])
    return "".join(pieces), [*starts, len(text)]


def as_typed(text: str, tokens: Sequence[Token]) -> str:
    """The tokens' own characters. Where others were taken out from between them, one space is left."""
    pieces: list[str] = []
    reached = tokens[0].start if tokens else 0
    for token in tokens:
        between = text[reached : token.start]
        pieces += [" " if between.strip("\u200c\u200d") else between, text[max(reached, token.start) : token.end]]
        reached = token.end
    return "".join(pieces)
