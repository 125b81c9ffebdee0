"""One CalDAV connection for reading and writing, with a timeout and with failures in words."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from core.domain.errors import DayloomError, SourceError
from core.domain.source import caldav_secret
from core.ports import Secrets
from storage.calendars import web as network
from storage.secrets import PASSWORD_VARIABLE

if TYPE_CHECKING:
    from caldav.davclient import DAVClient


def stored_password(secrets: Secrets, url: str, username: str, failure: type[DayloomError] = SourceError) -> str:
    if password := secrets.get(caldav_secret(url, username)):
        return password
    raise failure(
        f"There is no password for {username} at {network.host_of(url)}."
        f" Unlock the keyring, connect the account again, or set {PASSWORD_VARIABLE}."
    )


@contextmanager
def connect(url: str, username: str, password: str, failure: type[DayloomError] = SourceError) -> Iterator["DAVClient"]:
    """Whatever the server or the network does wrong inside the block is raised as `failure`.

    `url` has a scheme. Only that server is contacted: there is no discovery through DNS.
    """
    from caldav.davclient import DAVClient
    from caldav.lib.error import DAVError, RateLimitError

    not_caldav = f"{network.host_of(url)} did not answer as a CalDAV server does. Check the address."
    try:
        client = DAVClient(
            url,
            username=username,
            password=password,
            timeout=network.TIMEOUT_SECONDS,
            enable_rfc6764=False,
            rate_limit_handle=False,
        )
        try:
            yield client
        finally:
            client.close()
    except DAVError as error:
        status = 429 if isinstance(error, RateLimitError) else error.status or 0
        raise failure(network.explain_status(status, url) if status >= 400 else not_caldav) from None
    except OSError as error:
        raise failure(network.explain_failure(error, url)) from None
    except (SyntaxError, ValueError, AssertionError):  # how the library meets a reply that is not WebDAV's XML
        raise failure(not_caldav) from None
