"""sqlite-utils, imported without pandas. It loads pandas when it can, which costs 0.4 s, and OR-Tools installs it."""

import sys
from typing import Any, cast

_hidden = [name for name in ("pandas", "numpy") if name not in sys.modules]
sys.modules.update(cast(Any, dict.fromkeys(_hidden)))
try:
    from sqlite_utils import Database, Migrations
finally:
    for _name in _hidden:
        del sys.modules[_name]

__all__ = ["Database", "Migrations"]
