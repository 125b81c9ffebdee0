"""Accounts that the user signs in to in a browser."""

from dataclasses import dataclass, field
from typing import Literal

Provider = Literal["google", "microsoft"]
Access = Literal["read", "write_own", "write"]  # meetings; a calendar that Dayloom makes; one of the user's
PROVIDERS: dict[Provider, str] = {"google": "Google", "microsoft": "Microsoft"}


@dataclass(frozen=True)
class Account:
    kind: Provider
    username: str
    access: frozenset[Access] = frozenset()  # what was granted; nothing if it was never signed in to here


@dataclass(frozen=True, kw_only=True)
class Registration:
    """Dayloom as a client that the user has registered with the provider."""

    id: str
    secret: str | None = field(default=None, repr=False)  # Google wants one even of desktop programs
    tenant: str | None = None  # Microsoft's, for a client of one organisation
