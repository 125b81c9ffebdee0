"""`dayloom accounts`, and the sign-in that `sources` and `target` share with it."""

import getpass
import sys
import threading
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial

from core.assistant import api
from core.assistant.api import Context
from core.domain.account import PROVIDERS, Access, Account, access_text
from core.domain.errors import InvalidInput
from ui.cli.output import Commands, Output, read_text

_MAX_SECRET_BYTES = 10_000


def register(commands: Commands) -> None:
    group = commands.group("accounts", "list the Google and Microsoft accounts, and sign in or out", _list)
    parser = group.add("sign-in", "sign in through the browser, or renew a sign-in", _sign_in, sign_in_options())
    parser.add_argument("provider", choices=list(PROVIDERS))
    parser = group.add("sign-out", "take the plan out of the account, stop reading it and forget its token", _sign_out)
    parser.add_argument("provider", choices=list(PROVIDERS))
    parser.add_argument("--user", metavar="ADDRESS", help="needed if there are several")


def sign_in_options() -> ArgumentParser:
    options = ArgumentParser(add_help=False)
    options.add_argument("--user", metavar="ADDRESS", help="which account, if there are several, or a further one")
    options.add_argument("--client-id", metavar="ID", help="of the client that you registered; it is remembered")
    options.add_argument("--tenant", metavar="ID", help="for a Microsoft client of one organisation")
    options.add_argument("--no-browser", action="store_true", help="only print the address to open")
    return options


def signed_in(ctx: Context, args: Namespace, access: Access) -> Account:
    """The browser opens only if the account lacks that access, or the client is new."""
    account = api.account_named(ctx, args.provider, args.user)
    sign_in = api.sign_in if _register_client(ctx, args) else api.with_access
    return sign_in(ctx, account, access, partial(show_address, args))


def show_address(args: Namespace, address: str) -> None:
    import webbrowser

    print(
        f"Sign in to {PROVIDERS[args.provider]} in a browser on this computer:\n{address}", file=sys.stderr, flush=True
    )
    if not args.no_browser:  # in a thread, since a browser in the terminal would keep Dayloom from answering it
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def _register_client(ctx: Context, args: Namespace) -> bool:
    """Tells whether it has changed. Google's secret never comes from the command line, which others can see."""
    known = api.registration(ctx, args.provider)
    client = replace(known, id=(args.client_id or known.id).strip())
    if not client.id:
        raise InvalidInput(
            f"Register Dayloom as a client at {PROVIDERS[args.provider]}, and give its id with --client-id."
            " docs/accounts.md shows how."
        )
    if args.provider == "microsoft":
        client = replace(client, tenant=args.tenant or (None if args.client_id else known.tenant))
    elif args.client_id or not known.secret:
        client = replace(client, secret=_ask_secret() or (known.secret if client.id == known.id else None))
    if client != known:
        api.register_client(ctx, args.provider, client)
    return client != known


def _ask_secret() -> str:
    if sys.stdin is None:
        return ""
    try:
        return (getpass.getpass("Client secret: ") if sys.stdin.isatty() else read_text("-", _MAX_SECRET_BYTES)).strip()
    except EOFError:
        return ""


def _list(ctx: Context, args: Namespace) -> Output:
    found = api.accounts(ctx)
    lines = [f"{one.username} ({one.kind}): {access_text(one.access)}" for one in found]
    return Output("\n".join(lines) or "No accounts yet. Add one with: dayloom sources google", list(map(_data, found)))


def _sign_in(ctx: Context, args: Namespace) -> Output:
    account = api.account_named(ctx, args.provider, args.user)
    _register_client(ctx, args)
    account = api.sign_in(ctx, account, None, partial(show_address, args))
    text = f"Signed in to {PROVIDERS[account.kind]} as {account.username}."
    return Output(text, _data(account), api.catch_up_with(ctx, account))


def _sign_out(ctx: Context, args: Namespace) -> Output:
    account = api.account_named(ctx, args.provider, args.user)
    warnings = api.sign_out(ctx, account)
    return Output(f"Signed out of {account.username}.", {"signed_out": account.username}, warnings)


def _data(account: Account) -> dict[str, object]:
    return {"provider": account.kind, "username": account.username, "access": sorted(account.access)}
