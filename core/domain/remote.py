"""Calendars on servers, and their addresses as people type them."""

import ipaddress
import re
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote, urlsplit

from core.domain.account import provider_name
from core.domain.errors import InvalidInput
from core.domain.source import DEFAULT_ACCOUNT, SourceKind


@dataclass(frozen=True, kw_only=True)
class RemoteCalendar:
    url: str  # of the calendar, not of the account
    username: str
    name: str = ""
    kind: SourceKind = DEFAULT_ACCOUNT
    takes_events: bool = True  # otherwise it is a list of ToDos
    role: Literal["", "main", "own", "shared"] = ""  # the one that colleagues see; Dayloom's; one that is only read
    blocks_time: bool = True  # not if it is someone else's, and the server does not count it as the user's time

    @property
    def takes_plan(self) -> bool:
        return self.takes_events and self.role != "shared"

    @property
    def place(self) -> str:
        return provider_name(self.kind) or urlsplit(self.url).hostname or ""


@dataclass(frozen=True, kw_only=True)
class Address:
    url: str = field(repr=False)  # http or https, without the login
    host: str
    username: str | None
    password: str | None = field(repr=False)


def is_address(text: str) -> bool:
    return re.match(r"[a-z][a-z0-9+.-]+://", text.strip(), re.I) is not None


def read_address(text: str) -> Address:
    """With webcal or no scheme it is https, unless the server is this computer. Errors never quote the address."""
    text = text.strip()
    try:
        parts = urlsplit(text if is_address(text) else f"webcal://{text}")
        valid = parts.port != 0 and not re.search(r"[\s\x00-\x1f]", parts.netloc)
    except ValueError:
        valid = False
    if not valid or not parts.hostname:
        raise InvalidInput('That is not a valid address. In a password inside it, write "/" as %2F and "#" as %23.')
    scheme = {"webcal": "http" if is_loopback(parts.hostname) else "https", "webcals": "https"}.get(parts.scheme)
    if not scheme and parts.scheme not in ("http", "https"):
        raise InvalidInput(f"Dayloom cannot read {parts.scheme}:// addresses. Use https, http or webcal.")
    server = parts.netloc.rpartition("@")[2].lower()
    return Address(
        url=parts._replace(scheme=scheme or parts.scheme, netloc=server, path=parts.path or "/", fragment="").geturl(),
        host=parts.hostname,
        username=unquote(parts.username) if parts.username else None,
        password=unquote(parts.password) if parts.password else None,
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
