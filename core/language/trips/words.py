"""Brings a request into one spelling: lower case, plain punctuation, and digits for number words."""

import re
import unicodedata
from decimal import Decimal

from core.language.values.money import to_decimal

CAPITAL = f"[{''.join(filter(str.isupper, map(chr, range(0x530))))}]"  # Latin, Greek and Cyrillic
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)"
)
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
COUNT = r"(?<![\w.,])(\d{1,4})"
GROUPS = {"couple": 2, "pair": 2, "duo": 2, "twosome": 2, "trio": 3, "threesome": 3, "foursome": 4, "quartet": 4}
_UNITS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = ["ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ORDINALS = [
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
    "eleventh",
    "twelfth",
    "thirteenth",
    "fourteenth",
    "fifteenth",
    "sixteenth",
    "seventeenth",
    "eighteenth",
    "nineteenth",
    "twentieth",
]
_VALUES = {word: n for n, word in enumerate([*_UNITS, *_TEENS], 1)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_VALUES |= {word: n for n, word in enumerate(_ORDINALS, 1)} | {"thirtieth": 30}
_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000, "million": 1_000_000}

_ORDINAL = rf"\b(?:(?:twenty|thirty)[ -](?:{'|'.join(_ORDINALS[:9])})|{'|'.join(_ORDINALS)}|thirtieth)\b"
_SMALL = rf"\b(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_UNITS)}))?|{'|'.join([*_TEENS, *_UNITS])})\b"
_NOT_A_REST = r"(?![\d,.]*\d|[ -]?(?:days?|nights?|people|persons?|adults?|cit|of us|travel))"
_SCALED = (
    r"(?P<count>(?<![\d.,])(?:\d+(?:[.,]\d+)?)|\ba)(?P<half> and a half)?[ -]?(?P<scale>SCALE)\b"
    r"(?! (?:tour|trip|time|holiday|vacation|adventure|total of|thanks))"
    rf"(?:(?:,(?<=thousand,)| and)? (?P<rest>\d{{1,3}}){_NOT_A_REST})?"
)
_SPELLINGS = {
    r"[‘’`´]": "'",
    r"[\"“”*{}\[\]]": "",
    "_": " ",  # the mask
    r"[‐‑‒–−~]": "-",
    r"\s*(?:—|--(?!>))\s*": " - ",
    r"\s*(?:-+>|=>|[→➔➜⇒↔])\s*": " to ",
    r"[^\S\n]+": " ",
    r"\s*\n\s*": " ; ",
    r"(?i)\b(origin|destination|dates?|travell?ers|people|guests|budget|room|stay|transport\w*"
    r"|cuisines?|food) - ": r"\1: ",
    r" & ": " and ",
    r" ?\+ ?": " plus ",
    r"(?i)\bw/o\b": "without",
    r"(?i)\bw/ ?": "with ",
}


def tidy(text: str) -> str:
    """Keeps the capitals, which mark the names of places."""
    text = unicodedata.normalize("NFKC", text)
    for pattern, plain in _SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    return text.strip()


def plain_words(text: str) -> str:
    text = re.sub(r"\bno[ -]one\b", "nobody", text.lower())
    text = re.sub(r"\b(do|does|did|wo|ca|is|are|should|would|could|must|have)nt\b", r"\1n't", text)
    text = re.sub(r"\bhalf a dozen\b", "6", text).replace("a dozen", "12")
    text = re.sub(_ORDINAL, lambda match: f"{_sum(match[0])}th", text)
    text = re.sub(_SMALL, lambda match: str(_sum(match[0])), text)
    text = re.sub(rf"(?<=\d(?:st|nd|rd|th)) day(?= of {MONTH})", "", text.replace("the month of ", ""))
    text = re.sub(r"\b(\d+) \(\1\)", r"\1", text)  # "three (3) days"
    for scales in ("hundred", "|".join(_SCALES)):
        text = re.sub(_SCALED.replace("SCALE", scales), _scaled, text)
    return text


def _sum(words: str) -> int:
    return sum(_VALUES[word] for word in re.split("[ -]", words))


def _scaled(match: re.Match[str]) -> str:
    count = to_decimal(match["count"], None) or Decimal(1)
    value = (count + Decimal("0.5") * bool(match["half"])) * _SCALES[match["scale"]] + int(match["rest"] or 0)
    return f"{value:.0f}"


class Remaining:
    """The text that no reader has claimed yet. Claimed parts are masked, so positions stay the same."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, pattern: str) -> list[re.Match[str]]:
        found = list(re.finditer(pattern, self.text))
        for match in found:
            self.mask(*match.span())
        return found

    def mask(self, start: int, end: int) -> None:
        self.text = f"{self.text[:start]}{'_' * (end - start)}{self.text[end:]}"
