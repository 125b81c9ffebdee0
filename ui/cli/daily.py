"""`dayloom replan`, `history`, `autostart` and `target`."""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.remote import RemoteCalendar, read_address
from core.domain.time import moment_text, to_minute
from ui.cli.output import Commands, Output
from ui.cli.sources import sign_in

_AUTOSTARTS = {"login": "Start at login", "timer": "The system timer"}


def register(commands: Commands) -> None:
    replan = commands.add("replan", "the daily run: refresh, carry over, plan and write", _replan)
    replan.add_argument("--if-due", action="store_true", help="only if today's run has not been made")
    replan.add_argument("--or-refresh", action="store_true", help="like --if-due, else follow changed meetings")

    commands.add("history", "show what the recent unattended runs did", _history)

    autostart = commands.add("autostart", "start at login, and plan daily with the window closed", _autostart)
    autostart.add_argument("switch", nargs="?", choices=["on", "off", "status"], default="status")
    autostart.add_argument("what", nargs="?", choices=list(_AUTOSTARTS), help="both, unless you name one")

    target = commands.group("target", "show or choose where the plan is written", _show_target)
    caldav = target.add("caldav", "also write the plan to a CalDAV calendar", _choose_target)
    caldav.add_argument("url", metavar="URL", help="the address of the server or of the calendar")
    caldav.add_argument("--user", help="the account's user name")
    caldav.add_argument("--calendar", metavar="NAME", help="needed if the account has several")
    target.add("off", "take the plan out of the CalDAV calendar", _drop_target)
    target.add("renew", "give the feed on this computer a new secret address; the old one stops working", _renew_feed)


def _replan(ctx: Context, args: Namespace) -> Output:
    report = api.keep_up(ctx) if args.or_refresh else api.run_daily(ctx, args.if_due)
    if report is None:
        return Output("No run is due.", {"ran": False})
    data = {"ran": report.daily, "summary": report.summary}
    return Output(report.summary or "The plan needs no change.", data, report.warnings)


def _history(ctx: Context, args: Namespace) -> Output:
    lines, rows = [], []
    for run in api.history(ctx):
        lines.append(
            f"{moment_text(to_minute(run.at), ctx.zone)}  {'failed' if run.failed else run.kind}: {run.summary}"
        )
        lines += [f"    {warning}" for warning in run.warnings]
        rows.append({**vars(run), "at": run.at.astimezone(ctx.zone).isoformat(timespec="minutes")})
    return Output("\n".join(lines) or "No runs yet.", rows)


def _autostart(ctx: Context, args: Namespace) -> Output:
    if args.switch != "status":
        for what in api.AUTOSTARTS:
            if args.what in (None, what):
                api.set_autostart(ctx, what, args.switch == "on")
    status = api.autostart_status(ctx)
    return Output("\n".join(f"{_AUTOSTARTS[what]} is {'on' if on else 'off'}." for what, on in status.items()), status)


def _show_target(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, [])


def _choose_target(ctx: Context, args: Namespace) -> Output:
    calendars, password = sign_in(ctx, args)
    target = _pick([one for one in calendars if one.takes_plan], args.calendar, read_address(args.url).url)
    return _targets(ctx, api.choose_target(ctx, target, password))


def _pick(targets: list[RemoteCalendar], name: str | None, url: str) -> RemoteCalendar:
    if not targets:
        raise InvalidInput("That account has no calendar for events that you may edit. Create one there first.")
    if name:
        chosen = [one for one in targets if one.name.casefold() == name.casefold()]
    else:
        chosen = [one for one in targets if one.url.rstrip("/") == url.rstrip("/")] or targets
    if len(chosen) != 1:
        choices = ", ".join(f'"{one.name}" ({one.url})' for one in targets)
        raise InvalidInput(f"Name one calendar with --calendar, or give its address: {choices}.")
    return chosen[0]


def _drop_target(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, api.choose_target(ctx, None))


def _renew_feed(ctx: Context, args: Namespace) -> Output:
    return _targets(ctx, api.renew_feed(ctx))


def _targets(ctx: Context, warnings: list[str]) -> Output:
    target, feeds = ctx.state.settings.caldav_target, api.feed_addresses(ctx)
    lines = [f"CalDAV: {target.name} ({target.url}) as {target.username}" if target else "CalDAV: off"]
    lines += [f"Subscribe to: {feed}" for feed in feeds]
    shown = target and {"url": target.url, "username": target.username, "name": target.name}
    return Output("\n".join(lines), {"caldav": shown, "feeds": feeds}, warnings)
