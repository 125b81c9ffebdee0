"""Accounts that the user signs in to in a browser."""

from dataclasses import dataclass, field
from typing import Literal

Provider = Literal["google", "microsoft"]
Access = Literal["read", "write_own", "write"]  # meetings; a calendar that Dayloom makes; one of the user's
PROVIDERS: dict[Provider, str] = {"google": "Google", "microsoft": "Microsoft"}
ACCOUNT_PREFIX = "account:"  # of names in the keyring
ICAL_ROUTE = "Until then, Dayloom can still read your meetings from the calendar's iCal address."


@dataclass(frozen=True)
class Account:
    kind: Provider
    username: str
    access: frozenset[Access] = frozenset()  # what was granted; nothing if it was never signed in to here

    def may(self, access: Access) -> bool:
        return access in self.access or (access == "read" and "write" in self.access)


@dataclass(frozen=True, kw_only=True)
class Registration:
    """Dayloom as a client that the user has registered with the provider."""

    id: str
    secret: str | None = field(default=None, repr=False)  # Google wants one even of desktop programs
    tenant: str | None = None  # Microsoft's, for a client of one organisation


def provider_name(kind: str) -> str | None:
    """None for a kind of calendar that has no sign-in through a browser."""
    return next((name for provider, name in PROVIDERS.items() if provider == kind), None)


def access_text(access: frozenset[Access]) -> str:
    if "write" in access:
        return "may read and write your calendars"
    rights = ["read your calendars"] * ("read" in access) + ["write a calendar of its own"] * ("write_own" in access)
    return f"may {' and '.join(rights)}" if rights else "is not signed in on this computer"
