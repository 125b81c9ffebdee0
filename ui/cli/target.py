"""`dayloom target`: where the plan is written, and what others see of it."""

from argparse import ArgumentParser, Namespace
from functools import partial

from core.assistant import api
from core.assistant.api import Context
from core.domain.account import PROVIDERS, provider_name
from core.domain.errors import InvalidInput
from core.domain.remote import RemoteCalendar, read_address
from core.domain.settings import OUTLETS, Privacy
from ui.cli.accounts import show_address, sign_in_options, signed_in
from ui.cli.output import Commands, Output
from ui.cli.sources import sign_in


def register(commands: Commands) -> None:
    privacy = ArgumentParser(add_help=False)
    privacy.add_argument("--titles", choices=["show", "hide"], help='hide writes only "Busy"')
    privacy.add_argument("--flexible", choices=["busy", "free"], help="how a block shows until its deadline needs it")

    target = commands.group("target", "show or choose where the plan is written", _show)
    parser = target.add("caldav", "also write the plan to a CalDAV calendar", _choose_caldav, privacy)
    parser.add_argument("url", metavar="URL", help="the address of the server or of the calendar")
    parser.add_argument("--user", help="the account's user name")
    parser.add_argument("--calendar", metavar="NAME", help="needed if the account has several")
    for provider, name in PROVIDERS.items():
        parser = target.add(provider, f"also write the plan to {name}", _choose_provider, sign_in_options(), privacy)
        parser.set_defaults(provider=provider)
        parser.add_argument("--calendar", metavar="NAME", help='or "main"; without it Dayloom makes one of its own')
    parser = target.add("privacy", "choose what others see at one place", _change_privacy, privacy)
    parser.add_argument("outlet", choices=OUTLETS, help="the feed is the file, its address and exports")
    target.add("off", "take the plan out of the account's calendar", _drop)
    target.add("renew", "give the feed on this computer a new secret address; the old one stops working", _renew_feed)


def _show(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, [])


def _choose_caldav(ctx: Context, args: Namespace) -> Output:
    calendars, password = sign_in(ctx, args)
    target = _pick([one for one in calendars if one.takes_plan], args.calendar, read_address(args.url).url)
    return _targets(ctx, api.choose_target(ctx, target, password, _privacy(args)))


def _choose_provider(ctx: Context, args: Namespace) -> Output:
    account = signed_in(ctx, args, "write" if args.calendar and args.calendar.casefold() != "dayloom" else "write_own")
    calendars = api.calendars_of(ctx, account, for_writing=True)
    by_role = [one for one in calendars if one.role == (args.calendar or "own")]
    target = by_role[0] if by_role else _pick(calendars, args.calendar, "")
    warnings = api.allow_writing(ctx, account, target, partial(show_address, args))
    return _targets(ctx, warnings + api.choose_target(ctx, target, privacy=_privacy(args)))


def _pick(targets: list[RemoteCalendar], name: str | None, url: str) -> RemoteCalendar:
    if not targets:
        raise InvalidInput("That account has no calendar for events that you may edit. Create one there first.")
    if name:
        chosen = [one for one in targets if name.casefold() in (one.name.casefold(), one.url.casefold())]
    else:
        chosen = [one for one in targets if one.url.rstrip("/") == url.rstrip("/")] or targets
    if len(chosen) != 1:
        choices = ", ".join(f'"{one.name}" ({one.url})' for one in targets)
        raise InvalidInput(f"Name one calendar with --calendar, or give its address: {choices}.")
    return chosen[0]


def _change_privacy(ctx: Context, args: Namespace) -> Output:
    if args.titles is args.flexible is None:
        raise InvalidInput("Say what to change: --titles or --flexible.")
    return _targets(ctx, api.change_privacy(ctx, args.outlet, _privacy(args)))


def _privacy(args: Namespace) -> Privacy:
    return Privacy(args.titles and args.titles == "hide", args.flexible and args.flexible == "free")


def _drop(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, api.choose_target(ctx, None))


def _renew_feed(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, api.renew_feed(ctx))


def _targets(ctx: Context, warnings: list[str]) -> Output:
    settings, feeds = ctx.state.settings, api.feed_addresses(ctx)
    if not (target := settings.caldav_target):
        lines = ["CalDAV: off"]
    elif provider := provider_name(target.kind):
        lines = [f"{provider}: {target.name} as {target.username}"]
    else:
        lines = [f"CalDAV: {target.name} ({target.url}) as {target.username}"]
    lines += [f"Subscribe to: {feed}" for feed in feeds]
    lines += [f'Only "Busy" shows in: {", ".join(settings.busy_only)}'] * bool(settings.busy_only)
    if settings.free_until_needed:
        lines.append(f"Flexible blocks show as free in: {', '.join(settings.free_until_needed)}")
    shown = target and {"url": target.url, "username": target.username, "name": target.name, "kind": target.kind}
    return Output("\n".join(lines), {"caldav": shown, "feeds": feeds}, warnings)
