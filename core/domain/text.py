"""Text as people save it, and as messages quote it."""

from collections.abc import Sequence

from core.domain.errors import InvalidInput


def decode(data: bytes) -> str:
    """Any common encoding, with or without a byte order mark."""
    try:
        if b"\0" not in data[:200]:  # UTF-16 without a mark is valid UTF-8 too
            return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes

    # Left to choose among all code pages, it misreads short Western texts.
    common = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp932", "cp949", "cp1251"]
    best = from_bytes(data, cp_isolation=common).best()
    if best is None:
        raise InvalidInput("This is not a text file, or its encoding is unusual. Save it as UTF-8.")
    return str(best).removeprefix("\ufeff")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
