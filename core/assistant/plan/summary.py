"""A proposal in a few words: what matters comes first, and the rest is counted."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import ceil

from core.assistant.plan.proposal import LeftOut, Move, Proposal
from core.domain.abroad import shown
from core.domain.text import counted, listed
from core.domain.time import ONE_DAY, day_of, day_text, length_text, to_moment

FEW = 3  # so many are named rather than counted


class Summary:
    """Of all the proposal's moves, or of those given. `edited` are the ids of what the user has just changed."""

    def __init__(self, proposal: Proposal, moves: Sequence[Move] | None = None, edited: Iterable[str] = ()) -> None:
        self.proposal, self._situation = proposal, proposal.situation
        self.moves = proposal.moves if moves is None else tuple(moves)
        self._edited = {*edited, *(edit.record.id for edit in proposal.edits)}
        self._is_first = not proposal.formulation.ledger.coming

    @cached_property
    def risks(self) -> dict[str, str]:
        """By item: the ToDos that are short of time or end late, and the habits that miss today or tomorrow."""
        found: dict[str, str] = {}
        for one in self.proposal.unplaced:
            if one.item.kind == "todo" or (one.day and one.day <= self._situation.today + ONE_DAY):
                found.setdefault(one.item.id, f'"{one.item.title}": {self._shortfall(one)}')
        for todo, end in self.proposal.late:
            found.setdefault(todo.id, f'"{todo.title}": finishes after its deadline, {self._on(self._day(end - 1))}')
        return found

    @cached_property
    def leading(self) -> tuple[Move, ...]:
        """The first of each item that is urgent or was asked for, and then those of today and tomorrow."""
        in_order = sorted(self.moves, key=lambda move: (not move.before, move.start))
        firsts: dict[str, Move] = {}
        for move in in_order:
            if move.urgent or self._edited & {move.block.id, move.block.item}:
                firsts.setdefault(move.block.item, move)
        soon = (move for move in in_order if self._is_soon(move) and (move.before or not self._is_first))
        return tuple(dict.fromkeys([*firsts.values(), *soon]))

    @cached_property
    def rest(self) -> tuple[Move, ...]:
        leading = set(self.leading)
        return tuple(move for move in self.moves if move not in leading)

    @property
    def headline(self) -> str:
        todos = (one for one in self.proposal.unplaced if one.item.kind == "todo")
        short = {one.item.id for one in todos if one.deadline or one.day or one.item.due}
        if dated := len(short | {todo.id for todo, _ in self.proposal.late}):
            return f"{counted(dated, 'deadline')} at risk"
        if clashes := len(self.proposal.clashes()):
            return "1 clash" if clashes == 1 else f"{clashes} clashes"
        if soon := [move for move in self.moves if move.before and self._is_soon(move)]:
            return f"{self._soon_days(soon).capitalize()}: {_subject(len(soon), 'block', 'change')}"
        if any(move.urgent and move.before for move in self.moves):
            return "Urgent work moves"
        if self._is_first:
            return f"A plan up to {day_text(self._situation.stop - ONE_DAY)}"
        if added := [move for move in self.moves if self._is_soon(move)]:
            return f"{self._soon_days(added).capitalize()}: {counted(len(added), 'block')} added"
        return "Only later days change" if self.moves else "No block changes"

    @property
    def rest_text(self) -> str:
        return ", ".join(self._counts(self.rest))

    @property
    def waiting_text(self) -> str:
        waiting, someday = len(self.proposal.waiting), len(self.proposal.someday)
        parts = [f"{_subject(waiting, 'ToDo', 'wait')} for a later day"] if waiting else []
        parts += [f"{counted(someday, 'ToDo')} {'is' if someday == 1 else 'are'} kept for someday"] if someday else []
        return listed(parts)

    @property
    def left_out_text(self) -> str:
        """The one count of what will not fit, wherever it is told. An item counts once."""
        firsts = {one.item.id: one for one in reversed(self.proposal.unplaced)}
        partly = sum(bool(one.missing_minutes) for one in firsts.values())
        counts = {"partly planned": partly, "will not fit": len(firsts) - partly}
        return ", ".join(f"{count} {words}" for words, count in counts.items() if count)

    def alerts(self) -> list[str]:
        """Sentences about the first few risks and clashes."""
        risks, clashes = [f"{text}." for text in self.risks.values()], self.proposal.clashes()
        named = risks if len(risks) <= FEW + 1 else risks[:FEW]
        left_out = {one.item.id for one in self.proposal.unplaced}
        late = len({todo.id for todo, _ in self.proposal.late} - left_out)
        if named and len(named) < len(left_out) + late:
            counts = [self.left_out_text, f"{late} will be late" if late else ""]
            named = [*named, f"In all, {', '.join(filter(None, counts))}."]
        return [*named, *_few(clashes, "in a clash")]

    def sentences(self) -> list[str]:
        """Short enough for a notification."""
        return [*self.alerts(), *(f"{clause}." for clause in self._clauses())]

    def knock_on(self) -> str:
        """One line about what followed from a change. A risk counts only if the change touched its item."""
        touched = self._edited | {move.block.item for move in self.moves}
        risks = [text for item, text in self.risks.items() if item in touched]
        return " · ".join([*risks[:1], *self._clauses(most=1)])

    def _clauses(self, most: int = FEW) -> Iterator[str]:
        firsts = {move.block.item: move for move in reversed(self.leading)}.values()
        named = self.moves if len(self.moves) <= most else [move for move in self.leading if move in firsts][:most]
        yield from map(self._clause, named)
        others = [move for move in self.moves if move not in named]
        if soon := [move for move in others if move.before and self._is_soon(move)]:
            noun = "more block" if named else "block"
            yield f"{_subject(len(soon), noun, 'change')} {self._soon_days(soon)}"
        yield from self._counts([move for move in others if move not in soon])

    def _clause(self, move: Move) -> str:
        start = move.block.span.start
        day, clock = self._day(start), f"{to_moment(start, shown(self._situation.zone)):%H:%M}"
        if not move.after:
            return f'"{move.title}" comes off the plan {self._on(day)}'
        if not move.before:
            return f'"{move.title}" is added {self._on(day)} at {clock}'
        if move.before.span.start == start:
            return f'"{move.title}" gets {length_text(move.after.span.minutes)} {self._on(day)}'
        return f'"{move.title}" moves to {self._name(day)} {clock}'

    def _counts(self, moves: Sequence[Move]) -> Iterator[str]:
        if moved := sum(bool(move.before and move.after) for move in moves):
            yield _subject(moved, "later block", "move")
        if gone := sum(not move.after for move in moves):
            yield f"{counted(gone, 'later block')} removed"
        if days := [self._day(move.start) for move in moves if not move.before]:
            length = (max(days) - min(days)).days + 1
            over = counted(length, "day") if length < 12 else counted(ceil((length - 3) / 7), "week")
            yield f"{counted(len(days), 'block')} added {self._on(days[0]) if length == 1 else 'over ' + over}"

    def _shortfall(self, one: LeftOut) -> str:
        lack = f"{length_text(one.missing_minutes)} short" if one.missing_minutes else "no room"
        if one.deadline is not None:
            return f"{lack} by {self._name(self._day(one.deadline - 1))}"
        return f"{lack} {self._on(one.day)}" if one.day else lack

    def _is_soon(self, move: Move) -> bool:
        return move.start < self._situation.firm_until

    def _soon_days(self, moves: Sequence[Move]) -> str:
        days = sorted({max(self._situation.today, self._day(move.start)) for move in moves})
        return listed([self._name(day) for day in days])

    def _day(self, minute: int) -> dt.date:
        return day_of(minute, shown(self._situation.zone))

    def _name(self, day: dt.date) -> str:
        away = (day - self._situation.today).days
        return {0: "today", 1: "tomorrow"}.get(away) or (f"{day:%a}" if 0 < away < 7 else day_text(day))

    def _on(self, day: dt.date) -> str:
        return self._name(day) if 0 <= (day - self._situation.today).days <= 1 else f"on {self._name(day)}"


def _subject(number: int, noun: str, verb: str) -> str:
    return f"{counted(number, noun)} {verb}{'s' * (number == 1)}"


def _few(sentences: list[str], state: str) -> list[str]:
    more = len(sentences) - FEW
    return sentences if more < 2 else [*sentences[:FEW], f"{more} more are {state}."]
