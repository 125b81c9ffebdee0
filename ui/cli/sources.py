"""`import` and `sources`: the calendars that Dayloom reads."""

import getpass
import shlex
import sys
from argparse import ArgumentParser, Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.account import PROVIDERS
from core.domain.errors import InvalidInput, SourceError
from core.domain.remote import Address, RemoteCalendar, read_address
from core.domain.source import Source
from core.domain.text import counted
from ui.cli.accounts import sign_in_options, signed_in
from ui.cli.output import Commands, Output, read_text

_SOURCES = (
    "an .ics file, a zip, a folder, an https or webcal address,"
    " a Todoist CSV, a Taskwarrior export, a todo.txt or a Markdown checklist"
)
_MAX_PASSWORD_BYTES = 1_000_000


def register(commands: Commands) -> None:
    parser = commands.add("import", "read a calendar or a task list; the same one again updates it", _import)
    parser.add_argument("source", metavar="SOURCE", help=_SOURCES)
    parser.add_argument("--name", help="what to call it")

    group = commands.group("sources", "list and manage the calendars that are read", _list)
    group.add("list", "show each calendar and when it was last read", _list)
    parser = group.add("refresh", "read the calendars again", _refresh)
    parser.add_argument("calendar", metavar="NAME", nargs="?", help="only this one")
    parser = group.add("set", "change a calendar's name or colour, whether it blocks time, or goes both ways", _set)
    parser.add_argument("calendar", metavar="NAME")
    parser.add_argument("--name", help="its new name")
    parser.add_argument("--colour", "--color", help="such as #4f7cdb")
    parser.add_argument("--blocks-time", choices=["yes", "no"], help="with no, its events are shown but stay free")
    parser.add_argument("--two-way", choices=["yes", "no"], help="write ticks back to this CalDAV task list")
    parser.add_argument("--new-todos", choices=["yes", "no"], help="add new ToDos to it; the first two-way list does")
    group.add("remove", "stop reading a calendar", _remove).add_argument("calendar", metavar="NAME")
    parser = group.add("connect", "add a CalDAV account; the password comes from a prompt or standard input", _connect)
    parser.add_argument("url", metavar="URL", help="the address of the server, or of one calendar")
    parser.add_argument("--user", help="the account's user name")
    _add_choice(parser)
    for provider, name in PROVIDERS.items():
        parser = group.add(provider, f"add the calendars of a {name} account", _connect_provider, sign_in_options())
        parser.set_defaults(provider=provider)
        _add_choice(parser)


def _add_choice(parser: ArgumentParser) -> None:
    parser.add_argument("--calendar", action="append", metavar="NAME", help="only this one; may be repeated")
    parser.add_argument("--list", action="store_true", help="show the account's calendars and add none")


def sign_in(ctx: Context, args: Namespace) -> tuple[list[RemoteCalendar], str | None]:
    """The calendars of the account at `args.url`, and its password."""
    address = read_address(args.url)
    if not (username := args.user or address.username):
        raise InvalidInput("An account needs a user name. Give it with --user.")
    password = _ask_password(ctx, address, username)
    return api.discover_calendars(ctx, args.url, username, password), password


def _ask_password(ctx: Context, address: Address, username: str) -> str | None:
    """What is typed or piped in; if that is nothing, the password that Dayloom already has."""
    if address.password:
        return address.password
    known = api.known_password(ctx, address, username)
    if sys.stdin is None:
        return known
    if not sys.stdin.isatty():
        return read_text("-", _MAX_PASSWORD_BYTES).strip("\r\n") or known
    hint = " (Enter keeps the stored one)" if known else ""
    try:
        return getpass.getpass(f"Password for {username} at {address.host}{hint}: ") or known
    except EOFError:
        return known


def _import(ctx: Context, args: Namespace) -> Output:
    result = api.import_source(ctx, args.source, args.name)
    warnings, stated = list(result.source.warnings), ctx.state.settings.addresses
    if address := result.source.perhaps_own(stated):
        command = f"dayloom settings set {shlex.quote('addresses=' + ','.join([*stated, address]))}"
        warnings.append(f"Are you {address}? The meetings that they declined block your time until you say: {command}")
    return Output(_import_text(result), _import_data(result.source), warnings)


def _list(ctx: Context, args: Namespace) -> Output:
    sources = api.list_sources(ctx)
    text = "\n".join(_source_text(ctx, source) for source in sources)
    return Output(text or "No calendars yet. Add one with: dayloom import FILE", list(map(_source_data, sources)))


def _refresh(ctx: Context, args: Namespace) -> Output:
    result = api.refresh_sources(ctx, api.source_named(ctx, args.calendar).id if args.calendar else None)
    if result.errors and (args.calendar or len(result.errors) == len(api.list_sources(ctx))):
        raise SourceError("\n".join(result.errors))
    text = "The calendars have changed." if result.changed else "Nothing has changed."
    return Output(text, {"changed": result.changed, "errors": list(result.errors)}, result.errors)


def _set(ctx: Context, args: Namespace) -> Output:
    said = {"blocks_time": args.blocks_time, "two_way": args.two_way, "takes_new": args.new_todos}
    switches = {name: answer == "yes" for name, answer in said.items() if answer}
    if args.name is args.colour is None and not switches:
        raise InvalidInput("Say what to change: --name, --colour, --blocks-time, --two-way or --new-todos.")
    chosen = api.source_named(ctx, args.calendar)
    source = api.edit_source(ctx, chosen.id, name=args.name, colour=args.colour, **switches)
    return Output(_source_text(ctx, source), _source_data(source))


def _remove(ctx: Context, args: Namespace) -> Output:
    source = api.source_named(ctx, args.calendar)
    api.remove_source(ctx, source.id)
    return Output(f"Removed {source.name}. The calendar itself is untouched.", {"removed": source.name})


def _connect(ctx: Context, args: Namespace) -> Output:
    return _add_calendars(ctx, args, *sign_in(ctx, args))


def _connect_provider(ctx: Context, args: Namespace) -> Output:
    return _add_calendars(ctx, args, api.calendars_of(ctx, signed_in(ctx, args, "read"), for_writing=False), None)


def _add_calendars(ctx: Context, args: Namespace, calendars: list[RemoteCalendar], password: str | None) -> Output:
    names = [calendar.name for calendar in calendars]
    if args.list:
        return Output("\n".join(names), [{"name": one.name, "url": one.url} for one in calendars])
    for wanted in args.calendar or []:
        if wanted.casefold() not in map(str.casefold, names):
            raise InvalidInput(f'The account has no calendar called "{wanted}". Choose from: {", ".join(names)}.')
    chosen = {name.casefold() for name in args.calendar or names}
    results = api.connect_account(ctx, [one for one in calendars if one.name.casefold() in chosen], password)
    warnings = [f"{result.source.name}: {warning}" for result in results for warning in result.source.warnings]
    return Output("\n".join(map(_import_text, results)), [_import_data(one.source) for one in results], warnings)


def _import_text(result: "api.ImportResult") -> str:
    name, contents = result.source.name, " and ".join(_amounts(result.source))
    text = f"Imported {contents} as {name}." if result.changed else f"{name} is unchanged: {contents}."
    return text if result.source.blocks_time else f"{text} It does not block time."


def _import_data(source: Source) -> dict[str, object]:
    return {"events": source.events, "todos": len(source.todos), "warnings": source.warnings, "name": source.name}


def _amounts(source: Source) -> list[str]:
    if source.format:
        return [source.contents]
    return [counted(source.events, "event"), counted(len(source.todos), "ToDo")]


def _source_text(ctx: Context, source: Source) -> str:
    facts = [*_amounts(source), source.colour, "blocks time" if source.blocks_time else "does not block time"]
    if source.two_way:
        facts.append("ticks and new ToDos go both ways" if source.takes_new else "ticks go both ways")
    if source.last_success:
        facts.append(f"read {source.last_success.astimezone(ctx.zone):%Y-%m-%d %H:%M}")
    lines = [f"{source.name} ({source.format or source.kind}: {api.place_of(source)})", ", ".join(facts)]
    lines += [f"error: {source.last_error}"] if source.last_error else []
    return "\n  ".join([*lines, *(f"warning: {warning}" for warning in source.warnings)])


def _source_data(source: Source) -> dict[str, object]:
    return {
        "id": source.id,
        "name": source.name,
        "kind": source.kind,
        "place": api.place_of(source),
        "colour": source.colour,
        "blocks_time": source.blocks_time,
        "format": source.format,
        "two_way": source.two_way,
        "new_todos": source.takes_new,
        "events": source.events,
        "todos": len(source.todos),
        "last_success": source.last_success.isoformat() if source.last_success else None,
        "last_error": source.last_error,
        "warnings": source.warnings,
    }
