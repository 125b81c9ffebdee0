"""Stores a proposal as one undo step and writes it to the calendars."""

import datetime as dt
from collections.abc import Callable, Iterator

from core.assistant.changes import Change, Committed, commit
from core.assistant.context import Context
from core.assistant.plan.formulation.previous import PENCILLED, Pencilled
from core.assistant.plan.proposal import Proposal
from core.domain.block import Block
from core.domain.errors import InvalidInput, StaleState
from core.domain.rule import Release
from core.domain.state import Edit, Put, Remove, State
from core.domain.time import Span, day_of, days_span

GRACE_MINUTES = 5  # a block may have begun this long ago, while the user looked at the preview


Days = tuple[dt.date, dt.date]  # the first, and the one after the last


def apply(ctx: Context, proposal: Proposal, label: str, days: Days | None = None, *, join: bool = False) -> list[str]:
    """Applies exactly this plan, or some days of it, or raises `StaleState` if it is outdated. Returns warnings."""

    def unchanged(state: State) -> Proposal:
        if not is_current(ctx, state, proposal):
            raise StaleState("Things have changed since this plan was made, so nothing was stored. Plan again.")
        return proposal

    return plan_and_apply(ctx, label, unchanged, days, join=join).warnings


def plan_and_apply(
    ctx: Context, label: str, plan: Callable[[State], Proposal], days: Days | None = None, *, join: bool = False
) -> Committed[Proposal]:
    """Plans again if something else changes meanwhile."""

    def prepare(state: State) -> Change[Proposal]:
        proposal = plan(state)
        if proposal.plan.violations:
            raise InvalidInput(
                f"The model's plan breaks a rule, so it was not written: {proposal.plan.violations[0].rstrip('.')}."
                " Repair it with the hybrid engine."
            )
        within = days_span(*days, ctx.zone) if days else None
        edits = [*proposal.edits, *_block_edits(proposal, within), *_release_edits(proposal, within, ctx.zone)]
        return Change(label, edits, proposal)

    done = commit(ctx, prepare, join=join, calendars="all")
    spans = {key: own for key, own in done.result.plan.spans.items() if key in done.result.formulation.demands}
    if (pencilled := spans if days else {}) != done.result.situation.pencilled:
        ctx.store.write_notes(PENCILLED, {PENCILLED: Pencilled(pencilled) if pencilled else None})
    return done


def is_current(ctx: Context, state: State, proposal: Proposal) -> bool:
    """Nothing was stored since it was made, and none of the blocks that it moves has begun."""
    passed = range(proposal.situation.now, ctx.minute - GRACE_MINUTES)
    blocks = [block for move in proposal.moves for block in (move.before, move.after) if block]
    begun = any(block.span.start in passed for block in blocks if block.id not in proposal.pinned)
    return proposal.state.revision == state.revision and not begun


def _block_edits(proposal: Proposal, within: Span | None) -> Iterator[Edit]:
    applied, wanted = proposal.state.blocks, {block.id: block for block in proposal.blocks}
    changed = [key for key in applied.keys() | wanted.keys() if applied.get(key) != wanted.get(key)]

    def shown(block: Block | None) -> bool:
        return block is not None and (within is None or block.span.overlaps(within))

    # A task that changes on the days shown also leaves its old place on other days, or it would be there twice.
    touched = {block.task for key in changed for block in (applied.get(key), wanted.get(key)) if block and shown(block)}
    still_open = {item.id for item in proposal.situation.items}
    for key in sorted(changed):
        before, after = applied.get(key), wanted.get(key)
        if after and (shown(after) or (before and before.span == after.span)):
            yield Put(after)
        elif before and (before.task in touched or before.item not in still_open):
            yield Remove(before)


def _release_edits(proposal: Proposal, within: Span | None, zone: dt.tzinfo) -> Iterator[Edit]:
    """A release is used up on the days applied, and stays for the others."""
    now, applied = proposal.situation.now, proposal.state.blocks.values()
    other_days = {
        day_of(block.span.start, zone)
        for block in applied
        if within and block.span.start >= now and not block.span.overlaps(within)
    }
    for release in proposal.state.rules_of(Release):
        if release.day not in other_days:
            yield Remove(release)
        if release.day is None:
            yield from (Put(Release(items=release.items, day=day)) for day in sorted(other_days))
