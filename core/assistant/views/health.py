"""Whether each deadline will be kept: from the time that it has to spare, and from how much this user loses."""

from dataclasses import dataclass
from typing import Literal

from core.assistant.plan.formulation.tasks import deadline_of
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.spare_time import SpareTime
from core.assistant.views.pace import pace_of
from core.domain.item import Item
from core.domain.time import MIDNIGHT, clock_span, day_of, length_text, moment_text

Standing = Literal["not_planned_yet", "on_track", "tight", "at_risk", "overdue"]


@dataclass(frozen=True)
class Health:
    item: Item
    deadline: int
    standing: Standing
    label: str  # for a row, such as "tight" or "2 h short"
    text: str  # the standing with its reason
    spare_minutes: int | None = None  # if negative, so much is missing

    @property
    def at_risk(self) -> bool:
        return self.standing in ("at_risk", "overdue")


def deadline_health(proposal: Proposal) -> list[Health]:
    """Of every open ToDo with a deadline, a day of its own, or an event that it is for. The nearest first."""
    assessor = _Assessor(proposal)
    found = [
        assessor.health(todo, deadline)
        for todo in proposal.situation.items
        if todo.kind == "todo" and (deadline := _needed_by(proposal, todo)) is not None
    ]
    demands, parents = proposal.formulation.demands, proposal.state.subtasks  # a parent's parts speak for it
    found = [health for health in found if health.item.id in demands or health.item.id not in parents]
    return sorted(found, key=lambda health: health.deadline)


def _needed_by(proposal: Proposal, todo: Item) -> int | None:
    zone, demand = proposal.situation.zone, proposal.formulation.demands.get(todo.id)
    if demand and demand.task.deadline_for:
        return demand.task.deadline
    if todo.date and not (todo.due or todo.due_time or todo.someday):
        return clock_span(todo.date, todo.not_before or MIDNIGHT, todo.not_after or MIDNIGHT, zone).end
    return deadline_of(todo, zone)


class _Assessor:
    def __init__(self, proposal: Proposal) -> None:
        self._proposal, self._situation = proposal, proposal.situation
        self._spare = SpareTime(proposal)
        self._pace = pace_of(proposal.state, self._situation.today, self._situation.zone)
        self._ends = {block.item: block.span.end for block in proposal.blocks if block.span.end > self._situation.now}
        self._short = {one.item.id: one for one in proposal.unplaced}

    def health(self, todo: Item, deadline: int) -> Health:
        def found(standing: Standing, label: str, text: str, spare: int | None = None) -> Health:
            return Health(todo, deadline, standing, label, text, spare)

        proposal, zone, now = self._proposal, self._situation.zone, self._situation.now
        end, short = self._ends.get(todo.id), self._short.get(todo.id)
        if deadline <= now:
            finish = f"; now finishes {moment_text(end, zone)}" if end and not short else ""
            return found("overdue", "overdue", f"Overdue{finish}")
        if todo.someday:
            return found("at_risk", "at risk", "At risk: it is for someday, so it gets no time")
        if (short or todo in proposal.waiting or end is None) and day_of(deadline - 1, zone) >= self._situation.stop:
            text = "The rest is planned nearer the time" if end else "Not planned yet"
            return found("not_planned_yet", "not planned yet", text)
        if short and short.missing_minutes:
            length = length_text(short.missing_minutes)
            text = f"At risk: {length} of it will not fit in time"
            return found("at_risk", f"{length} short", text, -short.missing_minutes)
        if short or todo in proposal.waiting:
            minutes = proposal.formulation.demands[todo.id].task.min_minutes or 0
            text = f"At risk: its {length_text(minutes)} will not fit in time"
            return found("at_risk", "will not fit", text, -minutes)
        if end and end > deadline:
            return found("at_risk", "finishes late", f"At risk: finishes after its deadline, {moment_text(end, zone)}")
        own = proposal.formulation.ledger.counted(todo.id)
        if passed := [block.span for block in own if block.status != "done" and block.span.end <= now]:
            length, start = length_text(sum(span.minutes for span in passed)), moment_text(min(passed).start, zone)
            return found("tight", "not ticked off", f"Its {length} from {start} passed without being ticked off")
        if end is None:
            return found("on_track", "on track", "Its time is spent; tick it off")
        if todo.id not in proposal.plan.spans or todo.id in proposal.formulation.commitments:
            return found("on_track", "on track", f"On track: finishes {moment_text(end, zone)}")
        spare = self._spare.of(todo.id, deadline)
        minutes, loss = max(0, spare.minutes), self._pace.loss * (spare.needed + spare.rivals)
        text = f"{length_text(minutes)} to spare"
        if minutes < loss / 2:
            return found("at_risk", "at risk", f"At risk: {text}", minutes)
        if minutes < 2 * loss + 60:
            return found("tight", "tight", f"Tight: {text}", minutes)
        return found("on_track", "on track", f"On track: finishes {moment_text(end, zone)}, with {text}", minutes)
