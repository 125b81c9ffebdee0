"""Puts a trip on the calendar: its events, and rules that keep habits and ToDos out of the time away."""

import datetime as dt
import hashlib
from collections.abc import Iterator
from dataclasses import replace

from core.assistant.calendars.agenda import events
from core.assistant.context import Context
from core.assistant.items.editing import delete_item
from core.assistant.plan.apply import plan_and_apply
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.propose import FURTHEST, propose
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import best_matches
from core.domain.rule import KeepFree
from core.domain.state import Edit, Put, Remove, State
from core.domain.time import MIDNIGHT, ONE_DAY, Span, day_text, each_day, span_text, to_minute
from core.domain.trip import Trip, TripEvent

MAX_NAMED_MEETINGS = 10


def apply_trip(ctx: Context, trip: Trip) -> list[str]:
    """One undo step, which replaces a trip that was applied for the same first day. Returns warnings."""
    if trip.violations or not trip.itinerary:
        fault = trip.violations[0] if trip.violations else trip.reason
        raise InvalidInput(f"There is no valid plan, so nothing was written. {fault} Plan with the backtrack engine.")
    records: list[Item | KeepFree] = [*_events(trip), *_time_away(trip)]
    ids, last = {record.id for record in records}, trip.away[1].date()

    def plan(state: State) -> Proposal:
        edits: list[Edit] = [Remove(old) for old in state.parts_of(_group(trip)) if old.id not in ids]
        return propose(ctx, [*edits, *map(Put, records)], through=last if last <= ctx.today + FURTHEST else None)

    done = plan_and_apply(ctx, trip.title, plan)
    late = (one for one in done.result.unplaced if one.item.kind == "todo" and (one.deadline or one.day))
    return [*done.warnings, *(f'"{one.item.title}" does not fit around the trip. {one.reason}' for one in late)]


def cancel_trip(ctx: Context, name: str) -> tuple[Item, list[str]]:
    """One undo step, which also gives the days back to habits and ToDos. Returns the trip's event, and warnings."""
    state = ctx.store.load()
    trips = _trips(state)
    if not trips:
        raise InvalidInput("There is no trip on the calendar.")
    named = [trip for trip in trips if name in (trip.id, str(trip.date))] or best_matches(
        name, trips, lambda t: t.title
    )
    named = [trip for trip in named if (trip.until or trip.date or ctx.today) >= ctx.today] or named
    if len(named) != 1:
        choices = "; ".join(f"{trip.title}, {trip.date}" for trip in named or trips)
        fault = "could mean several trips" if named else "is not a trip on the calendar"
        raise InvalidInput(f'"{name}" {fault}. Name one by its city or its first day: {choices}.')
    done = plan_and_apply(ctx, f"Cancel {named[0].title}", lambda state: propose(ctx, delete_item(state, named[0])))
    return named[0], done.warnings


def calendar_warnings(ctx: Context, trip: Trip) -> list[str]:
    """The meetings and other trips that the trip collides with, and the trip that it would replace."""
    if not trip.itinerary:
        return []
    state, (leaves, returns) = ctx.store.load(), trip.away
    away = Span(*(to_minute(moment.replace(tzinfo=ctx.zone)) for moment in (leaves, returns)))
    during = events(ctx, state, leaves.date(), returns.date() + ONE_DAY)
    clashing = [e for e in during if e.busy and not e.out_of_office and e.span(ctx.zone).overlaps(away)]
    trip_of = {record.id: head for head in _trips(state) for record in (head, *state.parts_of(head.id))}
    others = dict.fromkeys(trip_of[e.uid] for e in clashing if e.uid in trip_of and trip_of[e.uid].id != _group(trip))
    meetings = [
        f'The trip collides with "{event.title}", '
        f"{day_text(event.start) if event.all_day else span_text(event.span(ctx.zone), ctx.zone)}."
        for event in clashing
        if event.uid not in trip_of
    ]
    if len(meetings) > MAX_NAMED_MEETINGS + 1:
        meetings[MAX_NAMED_MEETINGS:] = [f"It collides with {len(meetings) - MAX_NAMED_MEETINGS} more meetings."]
    trips = [f'It overlaps "{other.title}", which stays on the calendar until you cancel it.' for other in others]
    if earlier := state.items.get(_group(trip)):
        trips.append(f'Writing it replaces "{earlier.title}", which starts on the same day.')
    return meetings + trips


def _group(trip: Trip) -> str:
    """The id of the all-day event whose parts the trip's other events and its rules are."""
    return f"trip-{trip.request.first}"


def _trips(state: State) -> list[Item]:
    heads = (item for item in state.items.values() if item.id.startswith("trip-") and not item.parent)
    return sorted(heads, key=lambda item: item.id)


def _events(trip: Trip) -> Iterator[Item]:
    request, group = trip.request, _group(trip)
    yield Item(
        id=group,
        title=trip.title,
        kind="event",
        group=group,
        date=request.first,
        until=request.last if request.nights else None,
        busy=False,
        notes=f"{trip.balance}. Deleting this event cancels the whole trip.",
    )
    for entry in trip.itinerary:
        yield _event(entry, group, request.money(entry.cost) if entry.cost else "")


def _event(entry: TripEvent, group: str, notes: str) -> Item:
    """It has no zone, so it shows at the ticket's time wherever the traveller is. A stay is an all-day event."""
    key = hashlib.sha256(f"{entry.title} {entry.city} {entry.start.date()}".encode(errors="replace")).hexdigest()[:10]
    timed = entry.part != "lodging"
    last = entry.end.date() if timed else entry.end.date() - ONE_DAY
    return Item(
        id=f"{group}-{key}",
        title=entry.title,
        kind="event",
        group=group,
        parent=group,
        notes=notes,
        place=entry.city,
        date=entry.start.date(),
        until=last if last > entry.start.date() else None,
        start=entry.start.time() if timed else None,
        end=entry.end.time() if timed else None,
        busy=timed,
    )


def _time_away(trip: Trip) -> Iterator[KeepFree]:
    """What is left of the first and the last day stays in use."""
    leaves, returns = trip.away
    whole_days = list(each_day(leaves.date() + ONE_DAY, returns.date()))

    def rule(name: str, first: dt.date, last: dt.date, start: dt.time = MIDNIGHT, end: dt.time = MIDNIGHT) -> KeepFree:
        away = KeepFree(label=trip.title, first=first, last=last, start=start, end=end)
        return replace(away, id=f"{_group(trip)}-{name}", parent=_group(trip))

    if leaves.date() == returns.date():
        yield rule("out", leaves.date(), leaves.date(), leaves.time(), returns.time())
        return
    yield rule("out", leaves.date(), leaves.date(), start=leaves.time())
    if whole_days:
        yield rule("away", whole_days[0], whole_days[-1])
    if returns.time() != MIDNIGHT:
        yield rule("home", returns.date(), returns.date(), end=returns.time())
