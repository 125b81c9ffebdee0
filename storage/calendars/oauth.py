"""OAuth for a desktop program: the browser's sign-in with PKCE, the grant in the keyring, and fresh access tokens."""

import json
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from core.domain.account import ACCOUNT_PREFIX, ICAL_ROUTE, PROVIDERS, Access, Provider, Registration
from core.domain.errors import SourceError
from core.domain.item import new_id
from core.domain.watch import Watch
from core.ports import Secrets
from storage.calendars import web

# Google's codes, then Microsoft's, which stand in the description.
_NEEDS_ADMINISTRATOR = ("admin_policy_enforced", "consent_required", "AADSTS65001", "AADSTS90094", "AADSTS90095")
_WRONG_CLIENT = ("invalid_client", "unauthorized_client", "deleted_client")
_LAPSED = ("invalid_grant", "interaction_required")
_ASK_ADMINISTRATOR = f"If the page asked for an administrator's approval, ask yours to allow Dayloom. {ICAL_ROUTE}"


@dataclass(frozen=True, kw_only=True)
class Authority:
    """A provider's side of OAuth. In its addresses, "{tenant}" stands for the registration's."""

    kind: Provider
    authorize_url: str
    token_url: str
    revoke_url: str | None = None
    redirect_host: str
    scopes: Mapping[Access, tuple[str, ...]]
    offline_scopes: tuple[str, ...] = ()  # asked for, but not listed among those granted
    parameters: Mapping[str, str]

    @property
    def name(self) -> str:
        return PROVIDERS[self.kind]


@dataclass(frozen=True)
class Grant:
    registration: Registration
    refresh_token: str = field(repr=False)  # Microsoft replaces it at each use
    id: str = field(default_factory=new_id)  # of the sign-in


@dataclass(frozen=True)
class Consent:
    grant: Grant
    access: frozenset[Access]
    access_token: str = field(repr=False)


def ask_consent(
    authority: Authority,
    registration: Registration,
    scopes: list[str],
    username: str,
    show: Callable[[str], object],
    watch: Watch,
) -> Consent:
    from storage.calendars.redirect import Redirect

    verifier, asked = secrets.token_urlsafe(64), " ".join([*scopes, *authority.offline_scopes])
    parameters = {**authority.parameters, **({"login_hint": username} if username else {})}
    with Redirect() as redirect, _client(authority, registration, username) as client:
        client.redirect_uri = f"http://{authority.redirect_host}:{redirect.port}"
        url = _address(authority.authorize_url, registration)
        show(client.create_authorization_url(url, redirect.state, verifier, scope=asked, **parameters)[0])
        if (answer := redirect.wait(watch)) is None:
            raise SourceError(f"The browser did not come back from {authority.name}. Try again. {_ASK_ADMINISTRATOR}")
        if "code" not in answer:
            raise _refusal(authority, username, answer.get("error", ""), answer.get("error_description", ""))
        url = _address(authority.token_url, registration)
        token = client.fetch_token(url, grant_type="authorization_code", code=answer["code"], code_verifier=verifier)
    if not token.get("refresh_token") or not token.get("access_token"):
        raise SourceError(f"{authority.name} gave no lasting access. Sign in again, and allow all that is asked.")
    granted = set(map(_short, token.get("scope", asked).split()))  # RFC 6749 5.1: left out if it is as asked
    if not granted.issuperset(map(_short, scopes)):
        raise SourceError(
            f"Not all was allowed that Dayloom needs. Sign in to {authority.name} again, and tick it all."
        )
    access = (access for access, needed in authority.scopes.items() if granted.issuperset(map(_short, needed)))
    return Consent(Grant(registration, token["refresh_token"]), frozenset(access), token["access_token"])


class Tokens:
    """Of one provider's accounts. Grants live in the keyring, and access tokens only in memory."""

    def __init__(self, authority: Authority, keyring: Secrets) -> None:
        self._authority, self._keyring = authority, keyring
        self._access_tokens: dict[str, str] = {}  # by the grant's id

    def keep(self, username: str, grant: Grant, access_token: str) -> None:
        self._keyring.put(self._name(username), json.dumps(asdict(grant)))
        self._access_tokens[grant.id] = access_token

    def access_token(self, username: str, refused: str | None = None) -> str:
        """Another one than that which was `refused`. The keyring is asked, since any process may have signed out."""
        if not (grant := self._grant(username)):
            raise SourceError(
                f"Dayloom is not signed in to {self._authority.name} as {username}, or the keyring is locked."
                f" {_sign_in_again(self._authority, username)}"
            )
        if (known := self._access_tokens.get(grant.id)) and known != refused:
            return known
        with _client(self._authority, grant.registration, username) as client:
            token = client.refresh_token(_address(self._authority.token_url, grant.registration), grant.refresh_token)
            renewed, access_token = replace(grant, refresh_token=token["refresh_token"]), str(token["access_token"])
        self._access_tokens[grant.id] = access_token
        if self._grant(username) == grant:  # no other process has signed out or renewed it meanwhile
            self.keep(username, renewed, access_token)
        return access_token

    def forget(self, username: str) -> None:
        grant = self._grant(username)
        self._keyring.remove(self._name(username))
        if grant and self._authority.revoke_url:
            with suppress(SourceError), _client(self._authority, grant.registration, username) as client:
                client.revoke_token(self._authority.revoke_url, grant.refresh_token)

    def _grant(self, username: str) -> Grant | None:
        try:
            stored = json.loads(self._keyring.get(self._name(username)) or "")
            return Grant(Registration(**stored["registration"]), stored["refresh_token"], stored["id"])
        except (ValueError, KeyError, TypeError):
            return None

    def _name(self, username: str) -> str:
        return f"{ACCOUNT_PREFIX}{self._authority.kind}:{username}"


@contextmanager
def _client(authority: Authority, registration: Registration, username: str) -> Iterator[Any]:
    """Whatever the provider or the network does wrong is a `SourceError`."""
    import httpx2
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.httpx_client import OAuth2Client

    method = "client_secret_post" if registration.secret else "none"
    try:
        with OAuth2Client(
            registration.id,
            registration.secret,
            token_endpoint_auth_method=method,
            revocation_endpoint_auth_method=method,
            code_challenge_method="S256",
            timeout=web.TIMEOUT_SECONDS,
            verify=web.tls(),
        ) as client:
            yield client
    except AuthlibBaseError as error:
        raise _refusal(authority, username, str(error.error), error.description or "") from None
    except httpx2.HTTPStatusError as error:
        raise SourceError(web.explain_status(error.response.status_code, authority.token_url)) from None
    except httpx2.HTTPError as error:
        raise web.failure(error, authority.token_url) from None
    except (ValueError, KeyError):
        raise SourceError(web.explain_nonsense(authority.token_url)) from None


def _refusal(authority: Authority, username: str, code: str, description: str) -> SourceError:
    name, detail = authority.name, " ".join(description.partition("\n")[0].split())[:200] or code[:50]
    if any(mark in f"{code} {description}" for mark in _NEEDS_ADMINISTRATOR):
        return SourceError(
            f"An administrator of your organisation must allow Dayloom to use your {name} calendar."
            f" Ask for that, then sign in again. {ICAL_ROUTE}"
        )
    if code == "access_denied":
        return SourceError(f"Access was not allowed at {name}. {_ASK_ADMINISTRATOR}")
    if code in _WRONG_CLIENT:
        return SourceError(f"{name} does not accept the client that is set. Check its registration. It says: {detail}")
    if code in _LAPSED and username:
        lapsed = f"The sign-in to {name} as {username} has lapsed."
        return SourceError(f"{lapsed} {_sign_in_again(authority, username)} {ICAL_ROUTE}")
    return SourceError(f"{name} refused the sign-in. It says: {detail}")


def _sign_in_again(authority: Authority, username: str) -> str:
    return f'Sign in under Settings › Calendars, or with "dayloom accounts sign-in {authority.kind} --user {username}".'


def _address(pattern: str, registration: Registration) -> str:
    return pattern.format(tenant=registration.tenant or "common")


def _short(scope: str) -> str:
    """Microsoft answers with or without the resource's address, and in any case."""
    return scope.rpartition("/")[2].lower()
