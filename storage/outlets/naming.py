"""How an entry's id becomes its UID and its file name, and back."""

import re
from urllib.parse import quote, unquote

UID_SUFFIX = "@dayloom.local"
FILE_PREFIX = "dayloom-"
FILE_SUFFIX = ".ics"

_FOLD = re.compile(rb"\r?\n[ \t]")
_UID = re.compile(rb"^UID(?:;[^:\r\n]*)?:([^\r\n]*)", re.MULTILINE | re.IGNORECASE)


def uid_of(entry_id: str) -> str:
    return quote(entry_id, safe="") + UID_SUFFIX


def file_name(entry_id: str) -> str:
    return FILE_PREFIX + quote(entry_id, safe="") + FILE_SUFFIX


def id_of_file(name: str) -> str | None:
    if name.startswith(FILE_PREFIX) and name.endswith(FILE_SUFFIX):
        return unquote(name[len(FILE_PREFIX) : -len(FILE_SUFFIX)])
    return None


def uids_in(data: bytes) -> list[str]:
    """Without parsing, so it also works on a damaged file. Alarms can have UIDs of their own."""
    return [uid.decode(errors="replace").strip() for uid in _UID.findall(_FOLD.sub(b"", data))]


def id_in(data: bytes) -> str | None:
    own = (uid for uid in uids_in(data) if uid.endswith(UID_SUFFIX))
    return next((unquote(uid.removesuffix(UID_SUFFIX)) for uid in own), None)
