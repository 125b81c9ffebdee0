"""Failures of a web request in words. They name the host alone, because the rest of an address can be a secret."""

import socket
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from core.domain.errors import ServerBusy, SourceError

if TYPE_CHECKING:
    import ssl

TIMEOUT_SECONDS = 20
PAUSE_SECONDS = 300


@cache
def tls() -> "ssl.SSLContext":
    """Shared, because loading the certificates takes longer than most requests."""
    import httpx2

    return httpx2.create_ssl_context()


def host_of(url: str) -> str:
    return urlsplit(url).hostname or "the server"


def explain_status(status: int, url: str) -> str:
    host = host_of(url)
    if status == 401:
        return f"{host} refused the user name or password. Check them; many providers need an app password."
    if status == 403:
        return f"{host} denied access (HTTP 403). Check the password and your rights to that calendar."
    if status in (404, 410):
        return f"{host} has no calendar at that address (HTTP {status}). Check the address."
    if status == 429 or status >= 500:
        return f"{host} is busy or out of order (HTTP {status}). Try again later."
    return f"{host} refused the request (HTTP {status}). Check the address."


def failure(error: BaseException, url: str) -> SourceError:
    timed_out = any(isinstance(cause, TimeoutError) for cause in _causes(error))
    message = explain_failure(error, url)
    return ServerBusy(message, PAUSE_SECONDS) if timed_out else SourceError(message)


def explain_nonsense(url: str) -> str:
    return f"{host_of(url)} did not answer as expected. Check your connection, and try again."


def explain_failure(error: BaseException, url: str) -> str:
    import ssl

    host, causes = host_of(url), list(_causes(error))
    if any(isinstance(cause, ssl.SSLError) for cause in causes):
        return f"No secure connection to {host} could be made. Check the address and the server's certificate."
    if any(isinstance(cause, TimeoutError) for cause in causes):
        return f"{host} did not answer in time. Try again later."
    if any(isinstance(cause, socket.gaierror) for cause in causes):
        return f"{host} was not found. Check the address and your connection."
    return f"The connection to {host} failed. Check the address and your connection, and that the server is running."


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
