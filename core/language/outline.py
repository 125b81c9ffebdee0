"""The structure of a pasted list: its headings, what stands under what, and what is ticked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_BLANKS = re.compile("[\x00-\x08\x0a-\x1f\xa0\u2002\u2003\u202f\u200b\ufeff]")
_NUMBER = r"\(?\d{1,3}[.)]\s+(?![A-Za-z]+\.? \d{4})"  # but not "3. March 2027"
_BULLET = rf"[-*+–—>]\s+|[•◦▪■‣⁃・●○·\uf0b7\uf0a7]\s*|[o§]\t|{_NUMBER}"
_BOX = r"\[[ xX✓✔/-]?\](?!\()\s*|[☐□⬜☑☒✓✔✅]\ufe0f?\s*"
_MARKS = re.compile(rf"(?:{_BULLET}|{_BOX}){{1,4}}")
_LETTER = re.compile(r"\(?(?:[a-z]|[ivx]{2,4})[.)]\s+")
_SECTION_NUMBER = re.compile(r"(\d{1,3}(?:\.\d{1,3})*)[.)]?\s")
_TICKED = re.compile(r"\[[xX✓✔-]\]|[☑☒✓✔✅]")
_DEEPER = {"◦": 2, "○": 2, "o": 2, "▪": 4, "■": 4, "§": 4, "\uf0a7": 4}  # word processors copy these unindented
_HASHES = re.compile(r"(#{2,6}|#(?=\s|$))\s*(.*?)(?:\s#+)?")
_BOLD = re.compile(r"(\*\*|__)([^*_]+)\1:?")
_STRUCK = re.compile(r"~~.+~~")
_EMPHASIS = re.compile(r"(\*\*|~~)(?=\S)(.+?)\1")
_RULE = re.compile(r"([-=*_])(?:\s*\1){2,}|(?:```|~~~)\w*")
_LONGEST = 2000  # of a line that is looked into; the item reader refuses far shorter ones
_MOST_WORDS = 4  # of a heading that only a colon marks
_PLAIN = 7  # the level of a heading without hashes
_STEP = 2  # one space more is a slip


@dataclass(frozen=True)
class OutlineLine:
    text: str  # an item's has spaces for its marks, so that positions hold
    under: int | None = None  # the index of the heading or the item that it stands under
    heading: bool = False  # or, without text, a rule between sections
    ticked: bool | None = None  # None: it has no box


@dataclass
class _Open:
    """A line that later ones may stand under."""

    index: int
    indent: int
    level: int = 0  # of a heading
    number: str = ""
    indents: bool = False  # a heading whose lines are indented, and which ends where they are not


def read_outline(lines: Sequence[str]) -> list[OutlineLine]:
    """One for each line."""
    lines = [_BLANKS.sub(" ", line) for line in lines]
    found: list[OutlineLine] = []
    stack: list[_Open] = []
    for index, line in enumerate(lines):
        body = line.strip()
        if not body or len(body) > _LONGEST or _RULE.fullmatch(body):
            found.append(OutlineLine("", heading=True) if _RULE.fullmatch(body[:_LONGEST]) else OutlineLine(line))
            continue
        following = next((one for one in lines[index + 1 : index + 3] if one.strip()), "")
        if heading := _heading(line, following) or _underlined(lines, index):
            new = _Open(index, _indent(line), heading[0], indents=_indent(following) >= _indent(line) + _STEP)
            while stack and not _holds(stack[-1], new):
                stack.pop()
            found.append(OutlineLine(heading[1], stack[-1].index if stack else None, heading=True))
        else:
            marks, new = _marks(line, index, stack)
            while stack and not _holds(stack[-1], new):
                stack.pop()
            words = line[len(marks) :]
            ticked = bool(_TICKED.search(marks) or _STRUCK.fullmatch(words.strip()))
            text = " " * len(marks) + _EMPHASIS.sub(r"  \2  ", words)
            boxed = ticked or re.search(_BOX, marks)
            found.append(OutlineLine(text, stack[-1].index if stack else None, ticked=ticked if boxed else None))
        stack.append(new)
    return found


def _indent(line: str) -> int:
    wide = line.replace("\u3000", "  ").expandtabs(4)
    return len(wide) - len(wide.lstrip())


def _heading(line: str, following: str) -> tuple[int, str] | None:
    """Its level and its words."""
    body, below = line.strip(), following.strip()
    if hashes := _HASHES.fullmatch(body):
        return len(hashes[1]), _EMPHASIS.sub(r"\2", hashes[2]).rstrip(":： ")
    leads = _MARKS.match(below) or _indent(following) >= _indent(line) + _STEP or " " not in body
    if _MARKS.match(body) or not below or not leads:
        return None
    if bold := _BOLD.fullmatch(body):
        return _PLAIN, bold[2].rstrip(":： ")
    is_short = len(re.split(r"[(#]|\b(?:by|due)\b", body)[0].split()) <= _MOST_WORDS
    return (_PLAIN, body[:-1].strip()) if body[-1] in ":：" and is_short else None


def _underlined(lines: Sequence[str], index: int) -> tuple[int, str] | None:
    """Dashes may only end a list, so they must fit the words, or the words must stand apart."""
    body, below = lines[index].strip(), "".join(lines[index + 1 : index + 2]).strip()
    if (
        _MARKS.match(body)
        or not re.fullmatch("={3,}|-{3,}", below)
        or not "".join(lines[index + 2 : index + 4]).strip()
    ):
        return None
    fits = abs(len(below) - len(body)) <= 1 or not index or not lines[index - 1].strip()
    return (1, body) if "=" in below else (2, body) if fits else None


def _marks(line: str, index: int, stack: Sequence[_Open]) -> tuple[str, _Open]:
    """All that comes before its words. "1.2" and "b)" are marks only under a line that they can belong to."""
    end, indent, number = len(line) - len(line.lstrip()), _indent(line), ""
    if numbered := _SECTION_NUMBER.match(line, end):
        above = next((one for one in stack if one.number and one.number == numbered[1].rpartition(".")[0]), None)
        number = numbered[1] if above or _MARKS.match(line, end) else ""
        if above and not re.match(r"\s*(?:h|hrs?|hours?)\b", line[numbered.end() :]):
            end, indent = numbered.end(), max(indent, above.indent + _STEP)
    elif stack and (letter := _LETTER.match(line, end)):
        above = next((one for one in reversed(stack) if one.number), None)
        end, indent = letter.end(), max(indent, above.indent + _STEP if above else 0)
    if marks := _MARKS.match(line, end):
        end, indent = marks.end(), indent or _DEEPER.get(marks[0][0], 0)
    return line[:end], _Open(index, indent, number=number)


def _holds(outer: _Open, line: _Open) -> bool:
    indented = line.indent >= outer.indent + _STEP
    if not outer.level:
        return indented and line.level in (0, _PLAIN)
    if line.level:
        return outer.level < line.level or (outer.level == line.level == _PLAIN and indented)
    return outer.level < _PLAIN or indented or (not outer.indents and line.indent >= outer.indent)
