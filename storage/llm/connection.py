"""One exchange with a model's server: to that address alone, within a time limit, and cancellable."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from core.domain.errors import ModelError
from core.domain.remote import is_loopback
from core.domain.settings import is_openai
from core.domain.watch import Watch

if TYPE_CHECKING:
    from openai import AsyncOpenAI

Call = Callable[["AsyncOpenAI"], Awaitable[Any]]
"""Makes one request `with_raw_response`."""

_CONNECT_SECONDS = 10
_CANCEL_POLL_SECONDS = 0.05

log = logging.getLogger(__name__)


def exchange(url: str, key: str, seconds: int, watch: Watch, call: Call) -> bytes:
    """The reply's body. Raises `openai.APIStatusError` if the server refuses, and `ModelError` for all else."""

    async def watched() -> bytes:
        # Cancelling closes the connection, which also stops a local server's work.
        sending = asyncio.ensure_future(_send(url, key, seconds, call))
        while not sending.done():
            await asyncio.wait([sending], timeout=_CANCEL_POLL_SECONDS)
            if not sending.done():
                watch.check()
        return sending.result()

    watch.check()
    if not (key.isascii() and key.isprintable()):
        raise ModelError("The model's key has characters that no key has. Paste it again.")
    return asyncio.run(watched())


async def _send(url: str, key: str, seconds: int, call: Call) -> bytes:
    from openai import APIStatusError

    try:
        # One limit for the whole call: a server that sends a byte now and then would outlast a read timeout.
        async with _client(url, key) as client, asyncio.timeout(seconds):
            return bytes((await call(client)).content)
    except TimeoutError:
        raise ModelError(
            f"The model did not answer within {seconds} s. Allow it longer in the settings or with DAYLOOM_LLM_TIMEOUT."
        ) from None
    except APIStatusError:
        raise
    except Exception as error:  # a malformed address fails in several libraries, each in its own way
        log.info("The model is unreachable: %s", type(error.__cause__ or error).__name__)
        raise ModelError(f"Cannot reach the model at {_host(url)}. Check its address, and that it runs.") from None


def _client(url: str, key: str) -> "AsyncOpenAI":
    import httpx2
    import openai

    # With a transport of its own, the client takes no proxy from the environment or the system.
    direct = httpx2.AsyncHTTPTransport() if is_loopback(urlsplit(url).hostname or "") else None
    client = openai.AsyncOpenAI(
        base_url=url,
        api_key=key or "none",
        timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
        max_retries=1,
        http_client=openai.DefaultAsyncHttpxClient(transport=direct),
    )
    if not is_openai(url):  # the library fills these from the OPENAI_ variables, whatever the server
        client.organization = client.project = client.admin_api_key = None
        client._custom_headers = {}
    return client


def _host(url: str) -> str:
    try:
        return urlsplit(url).netloc.rpartition("@")[2] or "its address"
    except ValueError:
        return "its address"
