"""Tells the user when a deadline turns tight or at risk, once for each turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.assistant.context import Context
from core.assistant.plan.proposal import Proposal
from core.assistant.views.health import Health, Standing, deadline_health
from core.assistant.views.health_fixes import health_fixes
from core.domain.text import counted
from core.domain.time import day_of, day_text

_TOPIC = "deadlines"
_MOST_TOLD = 3
_TURNS = {(None, "tight"), (None, "at_risk"), ("tight", "at_risk")}  # from what was last told


@dataclass(frozen=True)
class Warned:
    deadline: int
    standing: Standing


@dataclass(frozen=True)
class _Warnings:
    by_item: Mapping[str, Warned] = field(default_factory=dict)


def warned(ctx: Context) -> Mapping[str, Warned]:
    """By item, the worst that the user was told of its deadline."""
    return ctx.store.notes(_TOPIC, _Warnings).get(_TOPIC, _Warnings()).by_item


def tell_turns(ctx: Context, proposal: Proposal, notify: bool) -> list[str]:
    """Returns a sentence for each deadline that has turned. One that wavers between two standings turns once."""
    earlier, kept, turned = warned(ctx), {}, []
    for health in deadline_health(proposal):
        known = earlier.get(health.item.id)
        told = known.standing if known and known.deadline == health.deadline else None
        if not health.unticked and (told, health.standing) in _TURNS:
            turned.append(health)
            told = health.standing
        if told and (told, health.standing) != ("at_risk", "on_track"):  # mended, so a relapse is news
            kept[health.item.id] = Warned(health.deadline, told)
    wholes = {health.item.id for health in turned}
    turned = [health for health in turned if health.item.parent not in wholes]
    turned.sort(key=lambda health: -health.severity)
    sentences = [_sentence(ctx, health) for health in turned[:_MOST_TOLD]]
    sentences += [f"{counted(len(more), 'more deadline')} turned too."] if (more := turned[_MOST_TOLD:]) else []
    if turned and notify:
        fix = next(health_fixes(ctx, proposal, turned[0]), None)
        sentences[0] += f" You could: {fix.label}." if fix else ""
        ctx.system.notify(f"A deadline is {turned[0].standing.replace('_', ' ')}", "\n".join(sentences))
    if kept != earlier:
        ctx.store.write_notes(_TOPIC, {_TOPIC: _Warnings(kept)})
    return sentences


def _sentence(ctx: Context, health: Health) -> str:
    return f'"{health.item.title}", {health.bound} {day_text(day_of(health.deadline - 1, ctx.zone))}. {health.text}.'
