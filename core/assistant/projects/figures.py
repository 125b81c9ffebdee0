"""How far a project has come, and when it will finish."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from core.assistant.context import Context
from core.assistant.plan.formulation.lengths import own_minutes
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.propose import propose
from core.domain.item import Item
from core.domain.project import Project
from core.domain.rule import Credit
from core.domain.text import counted
from core.domain.time import day_of, day_text, length_text


@dataclass(frozen=True, kw_only=True)
class ProjectFigures:
    """What is kept for someday counts nowhere. A parent's time counts only as far as it exceeds that of its parts."""

    project: Project
    open_todos: int
    done_todos: int
    done_minutes: int
    left_minutes: int
    unplanned_minutes: int  # the part of what is left that has no block yet
    finish: int | None  # the end of its last block, once all that is left has one
    late: bool  # it is known to miss the project's deadline
    outlook: str  # such as "finishes Fri 12 Mar"

    @property
    def text(self) -> str:
        done = f"{length_text(self.done_minutes)} done" if self.done_minutes else ""
        left = f"{length_text(self.left_minutes)} left" if self.left_minutes else ""
        return " · ".join(filter(None, [done, left, self.outlook]))


def current_figures(ctx: Context) -> dict[str, ProjectFigures]:
    return project_figures(propose(ctx, ask_model=False)) if ctx.state.projects else {}


def project_figures(proposal: Proposal) -> dict[str, ProjectFigures]:
    """By project id, in the order of the names."""
    state, now = proposal.state, proposal.situation.now
    members: dict[str, list[Item]] = defaultdict(list)
    for item in state.items.values():
        if item.kind == "todo" and (project := state.project_of(item)):
            members[project.id] += [item] if item.done or not state.inherited(item).someday else []
    worked: Counter[str] = Counter()
    ends: dict[str, int] = {}
    for credit in state.rules_of(Credit):
        worked[credit.item] += credit.minutes
    for block in proposal.blocks:
        worked[block.item] += block.span.minutes if block.status == "done" else 0
        if block.status in ("planned", "started") and block.span.end > now:
            ends[block.item] = block.span.end
    projects = sorted(state.projects.values(), key=lambda project: project.name.casefold())
    return {one.id: _figures(proposal, one, members[one.id], worked, ends) for one in projects}


def _figures(
    proposal: Proposal, project: Project, todos: Sequence[Item], worked: Counter[str], ends: dict[str, int]
) -> ProjectFigures:
    situation = proposal.situation
    whole = {todo.id: own_minutes(situation.state, todo, situation.advisor) for todo in todos}
    left = {todo.id: max(0, whole[todo.id] - worked[todo.id]) for todo in todos if not todo.done}
    planned: Counter[str] = Counter()
    for block in proposal.blocks:
        if block.item in left and block.status in ("planned", "started"):
            planned[block.item] += block.span.minutes if block.span.end > situation.now else 0
    short = {one.item.id for one in proposal.unplaced} | {todo.id for todo in proposal.waiting}
    ledger = proposal.formulation.ledger
    unplanned = sum(
        max(0, minutes - planned[key])
        for key, minutes in left.items()
        if key in short or not (planned[key] or ledger.counted(key))
    )
    finish = None if unplanned else max((ends[key] for key in left if key in ends), default=None)
    last_day = day_of(finish - 1, situation.zone) if finish else None
    earliest = situation.stop if unplanned else last_day or situation.today
    late = bool(left and project.due and project.due < earliest)
    if not left:
        outlook = "finished" if todos else "no ToDos yet"
    elif last_day:
        over = f", {counted((last_day - project.due).days, 'day')} late" if late and project.due else ""
        outlook = f"finishes {day_text(last_day)}{over}"
    elif unplanned:
        outlook = f"{length_text(unplanned)} {'will not fit in time' if late else 'not planned yet'}"
    else:
        outlook = f"{counted(len(left), 'ToDo')} to tick off"
    return ProjectFigures(
        project=project,
        open_todos=len(left),
        done_todos=len(todos) - len(left),
        done_minutes=sum(max(worked[todo.id], whole[todo.id] if todo.done else 0) for todo in todos),
        left_minutes=sum(left.values()),
        unplanned_minutes=unplanned,
        finish=finish,
        late=late,
        outlook=outlook,
    )
