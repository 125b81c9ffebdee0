"""Ways to damage a database file. Those in a record expect an event called "dentist", a plan and a meeting."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from core.domain.state import TABLES


def sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(statement)

    return damage


def swap(old, new):
    def damage(path):
        assert old in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(old, new))

    return damage


IN_A_RECORD = {
    "bad JSON": swap(b'"title":"dentist"', b'"title";"dentist"'),
    "bad UTF-8": swap(b'"title":"dentist"', b'"title":"dent\xffst"'),
    "unknown value": swap(b'"kind":"event"', b'"kind":"evenx"'),
    "invalid value": sql("UPDATE items SET data = json_set(data, '$.interval', 0) WHERE data LIKE '%dentist%'"),
    "a blob": sql("UPDATE items SET data = CAST(data AS BLOB) WHERE data LIKE '%dentist%'"),
    "series JSON": sql("UPDATE series SET payload = substr(payload, 2)"),
    "series value": sql("UPDATE series SET payload = replace(payload, '2027-03', '2027-33')"),
    "series day": sql("UPDATE series SET first = '2027-03-0'"),
    "zones": sql("UPDATE snapshots SET shared = '{'"),
    "undo step": sql("UPDATE history SET changes = '[' WHERE label LIKE '%Plan%'"),
    "undo value": sql("UPDATE history SET changes = replace(changes, 'planned', 'plannex')"),
    "migration name": swap(b"m001_first", b"m001_fixst"),
    "column name": sql("ALTER TABLE rules RENAME data TO dxta"),
}
OF_THE_FILE = {
    "emptied": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"S"),
    "truncated": lambda path: os.truncate(path, path.stat().st_size // 2),
    "deleted": Path.unlink,
    "no header": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "deleted, with a log": lambda path: path.rename(f"{path}-wal"),
}
OTHER_TABLES = ["revision", "history", "snapshots", "series", "notes", "_sqlite_migrations"]
DAMAGE = IN_A_RECORD | OF_THE_FILE | {f"no {name}": sql(f"DROP TABLE {name}") for name in [*TABLES, *OTHER_TABLES]}
