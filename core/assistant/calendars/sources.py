"""Adds the calendars that Dayloom reads, keeps them current, and removes them."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit

from core.assistant.calendars.copies import as_last_read, fetch_copy, record_failure, store_copy
from core.assistant.changes import Change, commit
from core.assistant.context import Context
from core.assistant.task_lists.merge import merged_todos
from core.assistant.task_lists.sending import send_todos
from core.domain.account import provider_name
from core.domain.errors import InvalidInput, SourceError, StaleState
from core.domain.paths import typed_path
from core.domain.remote import Address, RemoteCalendar, is_address, read_address
from core.domain.source import CALENDAR_COLOURS, DEFAULT_ACCOUNT, Source, SourceKind, password_name
from core.domain.state import Put, Remove, State
from core.ports import Fetched

MAX_NAME_LENGTH = 80

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ImportResult:
    source: Source
    changed: bool


@dataclass(frozen=True)
class RefreshResult:
    changed: bool  # some event or ToDo did
    errors: tuple[str, ...]  # each names its calendar


def import_source(ctx: Context, location: str, name: str | None = None) -> ImportResult:
    """A file, zip, folder or feed, as one undo step. The same location again replaces what it brought."""
    if not is_address(location) or location.lower().startswith("file://"):
        return _import(ctx, _local_source(location), name)
    address = read_address(location)
    feed = Source(name=address.host, kind="feed", location=address.url, username=address.username)
    with _trying_password(ctx, address.url, address.username, address.password):
        return _import(ctx, feed, name)


def discover_calendars(
    ctx: Context, url: str, username: str, password: str | None = None, kind: SourceKind = DEFAULT_ACCOUNT
) -> list[RemoteCalendar]:
    """Stores nothing. Without a password it uses the one in the address, or the one that is already kept."""
    address = read_address(url)
    if not username.strip():
        raise InvalidInput("An account needs a user name.")
    if not (password := password or known_password(ctx, address, username)):
        raise InvalidInput(f"The account {username} at {address.host} needs a password.")
    ctx.watch.step(f"Looking for calendars at {address.host}")
    return ctx.reader.discover(kind, address.url, username, password)


def known_password(ctx: Context, address: Address, username: str) -> str | None:
    return address.password or ctx.secrets.get(password_name(address.url, username))


def connect_account(
    ctx: Context, calendars: Sequence[RemoteCalendar], password: str | None = None
) -> list[ImportResult]:
    """Adds calendars from `discover_calendars`, each as an undo step, and keeps the password in the keyring."""
    results = []
    for calendar in calendars:
        source = Source(name=calendar.name, kind=calendar.kind, location=calendar.url, username=calendar.username)
        with _trying_password(ctx, calendar.url, calendar.username, password):
            results.append(_import(ctx, replace(source, blocks_time=calendar.blocks_time), None))
    return results


def refresh_sources(ctx: Context, only: str | None = None) -> RefreshResult:
    """Reads every source again, or the one with that id. A source that fails keeps its last good copy."""
    changed, errors = False, []
    for source in [one for one in ctx.store.load().sources.values() if only in (None, one.id)]:
        try:
            fetched = fetch_copy(ctx, source)
            if fetched and not source.in_account and _turns_empty(source, fetched):
                raise SourceError("It is empty now. If that is right, import it again.")
            changed |= store_copy(ctx, source, fetched, label=None)
            errors += send_todos(ctx, source.id)
        except (SourceError, StaleState) as error:
            errors.append(_failure_text(source, error))
            log.warning("A refresh of calendar %s failed", source.id)  # its name and address can be private
            record_failure(ctx, source.id, f"{error} The last good copy is kept.")
    return RefreshResult(changed, tuple(errors))


def edit_source(
    ctx: Context,
    source_id: str,
    *,
    name: str | None = None,
    colour: str | None = None,
    blocks_time: bool | None = None,
    two_way: bool | None = None,
    takes_new: bool | None = None,
) -> Source:
    if colour is not None and not re.fullmatch(r"#?[0-9a-fA-F]{6}", colour):
        raise InvalidInput(f'"{colour}" is not a colour. Write it like #4f7cdb.')

    def prepare(state: State) -> Change[Source]:
        source = _existing(state, source_id)
        source = replace(
            source,
            name=source.name if name is None else _chosen_name(state, source, name),
            colour=source.colour if colour is None else "#" + colour.lstrip("#").lower(),
            blocks_time=source.blocks_time if blocks_time is None else blocks_time,
        )
        source, *others = _switched(state, source, two_way, takes_new)
        return Change(f"Change the calendar {source.name}", map(Put, [source, *others]), source)

    return as_last_read(ctx, commit(ctx, prepare, calendars="all" if two_way or takes_new else None).result)


def _switched(state: State, source: Source, two_way: bool | None, takes_new: bool | None) -> list[Source]:
    """With the list that it takes new ToDos over from. The first list that goes both ways gets them."""
    if (two_way or takes_new) and not source.may_go_both_ways:
        raise InvalidInput(f"Dayloom only reads {source.name}. Ticks can go both ways with a CalDAV account's list.")
    others = [one for one in state.sources.values() if one.takes_new and one.id != source.id]
    if takes_new is None:
        takes_new = source.takes_new or bool(two_way and not source.two_way and not others)
    two_way = (source.two_way or takes_new) if two_way is None else two_way
    source = replace(source, two_way=two_way, takes_new=two_way and takes_new)
    return [source, *(replace(one, takes_new=False) for one in others if source.takes_new)]


def remove_source(ctx: Context, source_id: str) -> None:
    """Its ToDos go too, except those that the user changed. The password stays, so that undo brings it back whole."""

    def prepare(state: State) -> Change[None]:
        source = _existing(state, source_id)
        edits = [Remove(source), *merged_todos(ctx, state, source)]
        return Change(f"Remove the calendar {source.name}", edits, None)

    commit(ctx, prepare)


def list_sources(ctx: Context) -> list[Source]:
    """To show: `last_success` is current here, whereas in `State` it is when the copy last changed."""
    return [as_last_read(ctx, source) for source in ctx.store.load().sources.values()]


def source_named(ctx: Context, name: str) -> Source:
    sources = list_sources(ctx)
    for source in sources:
        if name.strip().casefold() in (source.name.casefold(), source.id):
            return source
    choices = f"Choose one of: {', '.join(one.name for one in sources)}." if sources else "Import one first."
    raise InvalidInput(f'There is no calendar called "{name}". {choices}')


def place_of(source: Source) -> str:
    """Where it is, safe to show: of an address, only the host."""
    if provider_name(source.kind):
        return source.username or ""
    return source.location if source.is_local else urlsplit(source.location).hostname or ""


def _local_source(location: str) -> Source:
    if location.lower().startswith("file://"):
        from urllib.request import url2pathname

        location = url2pathname(urlsplit(location).path)
    if not location.strip():
        raise InvalidInput("Name a calendar file, a task list, a zip, a folder or an address.")
    try:
        path = typed_path(location).resolve()
        str(path).encode()
        return Source(name=path.stem or "Calendar", kind="folder" if path.is_dir() else "file", location=str(path))
    except (OSError, ValueError, RuntimeError):
        raise InvalidInput("That path cannot be used. Check it, or give the file a simpler name.") from None


def _import(ctx: Context, new: Source, name: str | None) -> ImportResult:
    state = ctx.store.load()
    known = next((one for one in state.sources.values() if _is_same(one, new)), None)
    if not known and any(one.format for one in state.sources.values()):
        from core.assistant.task_lists.files import earlier_copy

        with suppress(SourceError):  # reading it says so
            copy = earlier_copy(ctx, list_sources(ctx), new)
            known = copy and replace(state.sources[copy.id], location=copy.location)
    source = replace(known, kind=new.kind, username=new.username or known.username) if known else new
    if name is not None:
        name = _chosen_name(state, source, name)
    try:
        fetched = fetch_copy(ctx, source)
    except SourceError as error:
        raise SourceError(_failure_text(source, error)) from None
    if known and known.format and not Path(source.location).exists():
        raise SourceError(f"Cannot read {source.location}: the file is no longer there.")
    if not known:
        used = Counter(one.shown_colour for one in state.sources.values())
        wanted = _tidy((fetched and fetched.name) or "") or _tidy(new.name) or "Calendar"
        colour = min(CALENDAR_COLOURS.values(), key=used.__getitem__)
        source = replace(source, name=name or _free_name(state, wanted), colour=colour)
    changed = store_copy(ctx, source, fetched, label=f"Import {name or source.name}", name=name)
    return ImportResult(ctx.store.load().sources.get(source.id, source), changed)


def _is_same(known: Source, new: Source) -> bool:
    if known.in_account or new.in_account:
        return (known.kind, known.location, known.username) == (new.kind, new.location, new.username)
    return known.location == new.location


def _turns_empty(source: Source, fetched: Fetched) -> bool:
    return bool(source.events or source.todos) and not (fetched.events or fetched.todos)


def _failure_text(source: Source, error: Exception) -> str:
    what = source.name if source.snapshot or source.in_account else place_of(source)
    return f"Cannot read {what}: {error}" + " The last good copy is kept." * bool(source.snapshot)


@contextmanager
def _trying_password(ctx: Context, url: str, username: str | None, password: str | None) -> Iterator[None]:
    """Keeps the password only if the block succeeds."""
    if not (username and password):
        yield
        return
    key = password_name(url, username)
    earlier = ctx.secrets.get(key)
    ctx.secrets.put(key, password)
    try:
        yield
    except BaseException:
        ctx.secrets.remove(key)
        if earlier:
            ctx.secrets.put(key, earlier)
        raise


def _existing(state: State, source_id: str) -> Source:
    if source_id not in state.sources:
        raise InvalidInput("That calendar has been removed. Import it again.")
    return state.sources[source_id]


def _tidy(name: str) -> str:
    """A calendar that calls itself by its address must not show it."""
    return "" if is_address(name) else " ".join(name.split())[:MAX_NAME_LENGTH]


def _chosen_name(state: State, source: Source, name: str) -> str:
    if not (name := _tidy(name)):
        raise InvalidInput("A calendar needs a name, such as Work.")
    return _free_name(state.after([Remove(source)]), name)


def _free_name(state: State, wanted: str) -> str:
    taken = {source.name.casefold() for source in state.sources.values()}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)
