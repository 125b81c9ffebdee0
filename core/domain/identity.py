"""Which home wrote an entry. Homes that share a calendar can hold the same ids, after a move to a new computer.

An entry carries its writer's mark, "RANK-ID". Of two homes that want one entry, the higher rank has it, so they
cannot take turns. A home raises its rank only when it takes over, and between equals the first writer stays.
"""

import re
from typing import NamedTuple

UNMARKED = ""  # as the first release wrote it
UNKNOWN = "unknown"  # of an entry that this home did not write, and that names no other


class Identity(NamedTuple):
    id: str
    upgraded: bool = False  # the first release ran in this very folder, so what it recorded as written is this home's

    def wrote(self, mark: str) -> bool:
        return mark.endswith(self.id) or (self.upgraded and mark == UNMARKED)


def rank_of(mark: str) -> int:
    """Below every home's if it is no mark."""
    return int(parts[1]) if (parts := re.fullmatch(r"([0-9]{1,9})-\w+", mark)) else -1
