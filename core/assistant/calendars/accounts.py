"""Signs in to Google and Microsoft, lists an account's calendars, and signs out."""

import re
from collections.abc import Callable
from dataclasses import replace

from core.assistant.calendars.publish import abandon_targets, publish
from core.assistant.calendars.sources import refresh_sources, remove_source
from core.assistant.context import Context
from core.assistant.settings.general import update_settings
from core.domain.account import ACCOUNT_PREFIX, PROVIDERS, Access, Account, Provider, Registration
from core.domain.errors import InvalidInput
from core.domain.remote import RemoteCalendar
from core.domain.settings import Settings
from core.domain.source import Source

_ACCOUNTS = "accounts"
_CLIENT_IDS = {
    "google": (r"[\w-]+\.apps\.googleusercontent\.com", "ends in .apps.googleusercontent.com"),
    "microsoft": (r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "is the registration's Application (client) ID"),
}

Show = Callable[[str], object]
"""Opens an address in the user's browser."""


def accounts(ctx: Context, kind: Provider | None = None) -> list[Account]:
    """Also those that are in use but were never signed in to here, as after a restore on another computer."""
    state = ctx.state
    used: list[Source | RemoteCalendar | None] = [*state.sources.values(), state.settings.caldav_target]
    named = [Account(name, one.username or "") for name in PROVIDERS for one in used if one and one.kind == name]
    known = {_key(one): one for one in named} | ctx.store.notes(_ACCOUNTS, Account)
    return [one for _, one in sorted(known.items()) if kind in (None, one.kind)]


def account_named(ctx: Context, kind: Provider, username: str | None) -> Account:
    """Without a name, the only one. One that is not known has no access yet."""
    known, username = accounts(ctx, kind), (username or "").strip().lower()
    if not username and len(known) > 1:
        raise InvalidInput(f"Say which account is meant: {', '.join(one.username for one in known)}.")
    return next((one for one in known if username in ("", one.username)), Account(kind, username))


def registration(ctx: Context, kind: Provider) -> Registration:
    """Its id is empty until one is set."""
    settings = ctx.state.settings
    if kind == "microsoft":
        return Registration(id=settings.microsoft_client_id or "", tenant=settings.microsoft_tenant)
    client = settings.google_client_id or ""
    return Registration(id=client, secret=ctx.secrets.get(_secret_name(client)) if client else None)


def register_client(ctx: Context, kind: Provider, client: Registration) -> None:
    """Without a secret, the one that is kept for that id stays."""
    _check(kind, client)
    if client.secret:
        ctx.secrets.put(_secret_name(client.id), client.secret.strip())

    def update(settings: Settings) -> Settings:
        if kind == "google":
            return replace(settings, google_client_id=client.id)
        return replace(settings, microsoft_client_id=client.id, microsoft_tenant=client.tenant)

    update_settings(ctx, f"Set the {PROVIDERS[kind]} client", update)


def sign_in(ctx: Context, account: Account, access: Access | None, show: Show) -> Account:
    """For `access` and for all that the account is used for. In the browser the user may choose another account."""
    client, name = registration(ctx, account.kind), PROVIDERS[account.kind]
    if not client.id:
        raise InvalidInput(f"Dayloom needs a client id that you register at {name}. docs/accounts.md shows how.")
    _check(account.kind, client)
    if account.kind == "google" and not client.secret:
        raise InvalidInput("Google also wants the client's secret. It is shown with the client id.")
    _check_keyring(ctx)
    wanted = _in_use(ctx, account) | ({access} if access else set())
    ctx.watch.step(f"Waiting for you to sign in to {name} in the browser…")
    signed = ctx.reader.sign_in(replace(account, access=frozenset(wanted or {"read"})), client, show, ctx.watch)
    ctx.store.write_notes(_ACCOUNTS, {_key(signed): signed})
    if not all(map(signed.may, _in_use(ctx, signed))):  # it was not asked for by name, and has just lost what it needs
        return sign_in(ctx, signed, access, show)
    return signed


def with_access(ctx: Context, account: Account, access: Access, show: Show) -> Account:
    """Opens the browser only if the account does not have that access yet."""
    known = ctx.store.notes(_ACCOUNTS, Account).get(_key(account), account)
    return known if known.may(access) else sign_in(ctx, known, access, show)


def catch_up_with(ctx: Context, account: Account) -> list[str]:
    """Reads and writes what a lapsed sign-in had held up. Returns warnings."""
    errors = [error for source in _sources(ctx, account) for error in refresh_sources(ctx, source.id).errors]
    return [*errors, *publish(ctx)]


def calendars_of(ctx: Context, account: Account, for_writing: bool) -> list[RemoteCalendar]:
    """The usual choice comes first: the main calendar for reading, and Dayloom's own for writing."""
    ctx.watch.step(f"Looking for the calendars of {account.username}")
    found = ctx.reader.discover(account.kind, "", account.username, "")
    return [one for one in found if one.role != ("shared" if for_writing else "own")]


def allow_writing(ctx: Context, account: Account, target: RemoteCalendar, show: Show) -> list[str]:
    """Gets the access that the calendar needs. Returns warnings about choosing it."""
    signed = with_access(ctx, account, _access_to(target), show)
    if signed.username != target.username:
        raise InvalidInput(f"That calendar belongs to {target.username}, but you signed in as {signed.username}.")
    # Exchange chooses the UIDs, and publishes no marks.
    if target.kind == "microsoft" and target.role != "own":
        feeds = (one for one in ctx.state.sources.values() if one.kind == "feed" and "/owa/calendar/" in one.location)
        return [
            f'If "{feed.name}" is the same calendar, the plan will come back through it as meetings.'
            " Remove it, and read the calendar through the account instead."
            for feed in feeds
        ]
    return []


def sign_out(ctx: Context, account: Account) -> list[str]:
    """Takes the plan out of the account, stops reading it and forgets its token. Returns warnings."""
    if _key(account) not in map(_key, accounts(ctx)):
        raise InvalidInput(f"Dayloom is not signed in to {' as '.join(filter(None, _names(account)))}.")
    if _target(ctx, account):
        label = f"Stop writing to {PROVIDERS[account.kind]}"
        update_settings(ctx, label, lambda settings: replace(settings, caldav_target=None))
    left = abandon_targets(ctx, account.kind, account.username)
    for source in _sources(ctx, account):
        remove_source(ctx, source.id)
    ctx.reader.sign_out(account)
    ctx.store.write_notes(_ACCOUNTS, {_key(account): None})
    return [f'The plan could not be taken out of "{one.name}". Delete its entries there yourself.' for one in left]


def _check(kind: Provider, client: Registration) -> None:
    pattern, hint = _CLIENT_IDS[kind]
    if not re.fullmatch(pattern, client.id):
        raise InvalidInput(f"That is not a {PROVIDERS[kind]} client id, which {hint}.")
    if client.tenant and not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", client.tenant):
        raise InvalidInput("A tenant is the registration's Directory (tenant) ID, or a domain such as example.org.")


def _check_keyring(ctx: Context) -> None:
    """Before the user goes through the browser for nothing."""
    ctx.secrets.put(f"{ACCOUNT_PREFIX}probe", "probe")
    ctx.secrets.remove(f"{ACCOUNT_PREFIX}probe")


def _in_use(ctx: Context, account: Account) -> set[Access]:
    target = _target(ctx, account)
    reading: set[Access] = {"read"} if _sources(ctx, account) else set()
    return reading | ({_access_to(target)} if target else set())


def _access_to(target: RemoteCalendar) -> Access:
    return "write_own" if target.role == "own" else "write"


def _sources(ctx: Context, account: Account) -> list[Source]:
    return [one for one in ctx.state.sources.values() if (one.kind, one.username) == (account.kind, account.username)]


def _target(ctx: Context, account: Account) -> RemoteCalendar | None:
    target = ctx.state.settings.caldav_target
    return target if target and (target.kind, target.username) == (account.kind, account.username) else None


def _names(account: Account) -> tuple[str, str]:
    return PROVIDERS[account.kind], account.username


def _key(account: Account) -> str:
    return f"{account.kind}:{account.username}"


def _secret_name(client_id: str) -> str:
    return f"{ACCOUNT_PREFIX}client:{client_id}"
