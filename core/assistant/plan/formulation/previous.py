"""Where the tasks were planned last, which is where they should stay."""

from collections.abc import Collection
from dataclasses import dataclass

from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Demand
from core.domain.rule import Release
from core.domain.time import Span, day_of

PENCILLED = "pencilled"


@dataclass(frozen=True)
class Pencilled:
    """The note of a plan that was applied only in part."""

    spans: dict[str, tuple[Span, ...]]  # by task


def previous_spans(situation: Situation, ledger: Ledger, demands: Collection[Demand]) -> dict[str, tuple[Span, ...]]:
    """Where only some days of a plan were applied, the rest of it counts too, or those days would be planned anew."""
    releases, found = situation.state.rules_of(Release), {}
    for demand in demands:
        key = demand.task.id
        applied = {block.span for block in ledger.coming.get(key, ())}
        pencilled = {span for span in situation.pencilled.get(key, ()) if span.start >= situation.now}
        released = {rule.day for rule in releases if not rule.items or demand.item.id in rule.items}
        spans = pencilled if applied <= pencilled else applied
        if kept := sorted(span for span in spans if not released & {None, day_of(span.start, situation.zone)}):
            found[key] = tuple(kept)
    return found
