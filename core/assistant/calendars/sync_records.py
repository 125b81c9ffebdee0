"""What Dayloom last wrote to a calendar, which tells its own writes from other apps' edits.

Every write is announced in its link before it is made and confirmed afterwards. After a crash in between, the calendar
holds either the old entry or the announced one, and neither is mistaken for the user's doing.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from core.assistant.context import Context
from core.domain.entry import Entry
from core.ports import Calendar

FEWEST_TO_VANISH = 3  # when this many entries are gone and none is left, it was an accident
EDITABLE = ("start", "end", "title", "place", "notes", "busy")  # of a block, only the first two
_GENERATIONS = "generations"

Face = tuple[str, ...]
"""Short digests of the fields that the user can change from outside, in the order of `EDITABLE`."""


@dataclass(frozen=True, slots=True)
class SyncRecord:
    etag: str | None = None  # None: not known to have been created
    digest: str = ""  # of the entry as written; empty asks for a rewrite
    face: Face = ()  # empty: unknown, so no change counts as the user's
    intent: Face | None = None  # of a write under way; empty for a removal


@dataclass(frozen=True, kw_only=True)
class OutsideEdit:
    etag: str | None  # None: the entry is gone
    entry: Entry | None = None  # None: gone or cancelled
    fields: tuple[str, ...] = ()  # those that changed


def digest_of(entry: Entry) -> str:
    return _short("\0".join(map(str, entry)), 16)


def face_of(entry: Entry) -> Face:
    fields = EDITABLE if entry.kind == "event" else EDITABLE[:2]
    # Apps and servers change white space and drop control characters without being asked.
    texts = ("".join(filter(str.isprintable, "".join(str(getattr(entry, name)).split()))) for name in fields)
    return tuple(_short(text, 8) for text in texts)


class SyncRecords:
    """Of one calendar. Whoever changes them holds that calendar's lock."""

    def __init__(self, ctx: Context, calendar: Calendar) -> None:
        self._ctx = ctx
        self._calendar = calendar
        self._topic = f"links:{calendar.key}"
        self.by_id = ctx.store.notes(self._topic, SyncRecord)

    def match(self, etags: Mapping[str, str]) -> bool:
        return all(link.etag == etags.get(entry_id) for entry_id, link in self.by_id.items())

    def rewound(self) -> bool:
        """The database was put back from a backup, so its links describe a calendar that no longer exists."""
        return self._ctx.outlets.generation(self._calendar.key) > self._generation()

    def save(self, changes: Mapping[str, SyncRecord | None]) -> None:
        changes = {entry_id: link for entry_id, link in changes.items() if link != self.by_id.get(entry_id)}
        if changes:
            self._ctx.store.write_notes(self._topic, changes)
            self.by_id = {entry_id: link for entry_id, link in {**self.by_id, **changes}.items() if link}

    def announce(self, writes: Mapping[str, Entry | None]) -> None:
        """None stands for a removal."""
        intents = {entry_id: face_of(entry) if entry else () for entry_id, entry in writes.items()}
        self.save({key: replace(self.by_id.get(key, SyncRecord()), intent=intent) for key, intent in intents.items()})
        self._advance()

    def survey(self, wanted: Iterable[str] = ()) -> dict[str, OutsideEdit]:
        """Finds the user's edits, and brings the links of all other entries up to date."""
        etags = self._calendar.etags()
        present = etags or {}
        rewound = self.rewound()
        if rewound or etags is None or self._vanished(present):
            self.save(dict.fromkeys(self.by_id))
        own = present if rewound or not self._calendar.shared else present.keys() & wanted
        links = {**dict.fromkeys(own, SyncRecord()), **self.by_id}
        findings = {key: self._examine(key, link, present.get(key)) for key, link in links.items()}
        self.save({key: found for key, found in findings.items() if not isinstance(found, OutsideEdit)})
        if rewound:
            self._advance()
        return {key: found for key, found in findings.items() if isinstance(found, OutsideEdit)}

    def settle(self, edits: Mapping[str, OutsideEdit]) -> None:
        """These edits are in the database, or were refused. Either way Dayloom may now write over them."""
        self.save({key: self._settled(key, edit) for key, edit in edits.items()})

    def _settled(self, entry_id: str, edit: OutsideEdit) -> SyncRecord | None:
        if not edit.etag:
            return None
        link = self.by_id[entry_id]
        return SyncRecord(
            edit.etag, face=face_of(edit.entry)[: len(link.face or link.intent or ())] if edit.entry else ()
        )

    def _examine(self, entry_id: str, link: SyncRecord, etag: str | None) -> SyncRecord | OutsideEdit | None:
        if etag is None:
            return OutsideEdit(etag=None) if _expected(link) else None
        if etag == link.etag:
            return link if link.intent is None else replace(link, intent=None)
        found = self._calendar.read(entry_id, self._ctx.zone)
        if found is None:
            return None
        known = [face for face in (link.face, link.intent) if face]
        if found.entry is None or not known:
            return SyncRecord(etag)
        if found.cancelled:
            return OutsideEdit(etag=etag)
        face = face_of(found.entry)[: len(known[0])]
        if face in known:  # an alarm or a note that the user added stays until the entry next changes
            return SyncRecord(etag, link.digest if link.intent is None else "", face)
        changed = (name for name, now, *before in zip(EDITABLE, face, *known, strict=False) if now not in before)
        return OutsideEdit(etag=etag, entry=found.entry, fields=tuple(changed))

    def _vanished(self, present: Mapping[str, str]) -> bool:
        expected = sum(map(_expected, self.by_id.values()))
        return expected >= FEWEST_TO_VANISH and present.keys().isdisjoint(self.by_id)

    def _generation(self) -> int:
        return self._ctx.store.notes(_GENERATIONS, int).get(self._calendar.key, 0)

    def _advance(self) -> None:
        """The database first, so that a crash in between does not look like a restored backup."""
        key = self._calendar.key
        number = max(self._generation(), self._ctx.outlets.generation(key)) + 1
        self._ctx.store.write_notes(_GENERATIONS, {key: number})
        self._ctx.outlets.set_generation(key, number)


def _expected(link: SyncRecord) -> bool:
    """The entry must be there unless someone else removed it."""
    return link.etag is not None and link.intent != ()


def _short(text: str, length: int) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:length]
