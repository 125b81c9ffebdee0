"""Tells a pasted e-mail or meeting notes from a pasted list, which has one item a line."""

import re

_HEADER = re.compile(r"^(from|to|subject|sent|attendees|present):\s|^(hi|hello|hey|dear)\b.{0,40}[,!]$", re.I | re.M)
_SENTENCE = re.compile(r"(?:\S+\s+){5}\S+[.?!](?:\s|$)|[^。]{12}。")
_BULLET = re.compile(r"\s*([-*+•◦☐]|\[.?\]|\d+[.)])\s")
_LOOKED_AT = 40  # lines


def is_prose(text: str) -> bool:
    lines = [line.strip()[:500] for line in text.splitlines() if line.strip()][:_LOOKED_AT]
    sentences = [line for line in lines if _SENTENCE.search(line) and not _BULLET.match(line)]
    return bool(_HEADER.search("\n".join(lines[:5]))) or 2 * len(sentences) >= max(len(lines), 1)
