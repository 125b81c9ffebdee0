"""What is already decided: blocks that must not move, and how much of each task they cover."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace

from core.assistant.plan.formulation.recurrence import occurrence_id
from core.assistant.plan.formulation.situation import Situation
from core.domain.block import Block
from core.domain.rule import Credit, KeepFree, Pin, Skip, Standby
from core.domain.time import Span, clock_span, day_of, day_span


class Ledger:
    """A block of today counts as worked once it has begun. From the next day on, it counts only if marked done.

    It has not begun if its start fell in a delay, or under a block that the user started or made longer.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        state = situation.state
        pinned = {block.id: block for block in self._pinned_blocks()}
        holdups = self._holdups(pinned)
        begun = {
            block.id: block
            for block in state.blocks.values()
            if block.status != "planned"
            or (block.span.start < situation.now and not any(at <= block.span.start < end for at, end in holdups))
        }
        self.held_until = max((span.end for span in holdups), default=None)
        self.pinned = frozenset(pinned)
        self.locked = begun | pinned
        self.by_task: dict[str, list[Block]] = defaultdict(list)
        self.by_item: dict[str, list[Block]] = defaultdict(list)
        self.credited: Counter[str] = Counter()
        self._midnight = day_span(situation.today, situation.zone).start
        for block in self.locked.values():
            self.by_task[block.task].append(block)
            self.by_item[block.item].append(block)
        self.coming: dict[str, list[Block]] = defaultdict(list)  # by task, the applied blocks that may still move
        for block in state.blocks.values():
            if block.id not in self.locked:
                self.coming[block.task].append(block)
        for credit in state.rules_of(Credit):
            self.credited[credit.task] += credit.minutes

    def is_settled(self, task: str) -> bool:
        """For an occurrence of a habit, which expires when it is missed."""
        return task in self.by_task or task in self.credited

    def counted(self, task: str) -> list[Block]:
        return [block for block in self.by_task.get(task, ()) if self._counts(block)]

    def covered_minutes(self, task: str) -> int:
        return self.credited[task] + sum(block.span.minutes for block in self.counted(task))

    def kept_minutes(self, task: str) -> int:
        """For a habit, which few people tick off: all that was not marked as missed."""
        return self.credited[task] + sum(b.span.minutes for b in self.by_task.get(task, ()) if b.status != "missed")

    def _counts(self, block: Block) -> bool:
        if block.status in ("done", "missed") or block.span.end <= self._midnight:
            return block.status == "done"
        todo = self._situation.state.items.get(block.task)
        begins = todo and (todo.date or todo.earliest)
        put_off = begins and block.span.end <= day_span(begins, self._situation.zone).start
        return not put_off or block.status == "started" or block.id in self.pinned

    def _holdups(self, pinned: Mapping[str, Block]) -> list[Span]:
        situation, today = self._situation, self._situation.today
        rules = [rule for rule in situation.state.rules_of(KeepFree) if rule.delay and rule.holds_on(today)]
        spans = [clock_span(today, rule.start, rule.end, situation.zone) for rule in rules]
        started = [block for block in situation.state.blocks.values() if block.status == "started"]
        midnight, gap = day_span(today, situation.zone).start, situation.state.settings.gap_minutes
        for block in (*pinned.values(), *started):
            if block.span.start <= situation.now and block.span.end > midnight and block.status != "missed":
                spans.append(Span(block.span.start, block.span.end + gap))
        return spans

    def _pinned_blocks(self) -> list[Block]:
        situation, state = self._situation, self._situation.state
        skipped = {(skip.item, skip.day) for skip in state.rules_of(Skip)}
        blocks = []
        for pin in [*state.rules_of(Pin), *self._standby_pins()]:
            item = state.items.get(pin.item)
            if not item or item.kind == "event" or item.done:
                continue
            if (item.id, day_of(pin.span.start, situation.zone)) in skipped:
                continue
            block = Block(id=pin.id, item=item.id, task=pin.task, title=item.title, kind=item.kind, span=pin.span)
            applied = state.blocks.get(pin.id)
            if applied and (pin.span.start <= situation.now or applied.status == "done"):
                block = replace(block, status=applied.status)
            blocks.append(block)
        return blocks

    def _standby_pins(self) -> list[Pin]:
        situation, pins = self._situation, []
        for rule in situation.state.rules_of(Standby):
            item = situation.state.items.get(rule.item)
            taken = any(event.busy and event.span(situation.zone).overlaps(rule.span) for event in situation.events)
            known = situation.now <= rule.span.start and day_of(rule.span.start, situation.zone) < situation.stop
            if item and known and not taken:
                end = min(rule.span.end, rule.span.start + (item.max_minutes or rule.span.minutes))
                task = item.id if item.kind == "todo" else occurrence_id(item, day_of(end - 1, situation.zone))
                pins.append(Pin(id=f"{task}-{rule.id}", item=item.id, task=task, span=Span(rule.span.start, end)))
        return pins
