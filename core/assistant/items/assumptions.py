"""What Dayloom assumes and what it remembers, in plain words, and how to make it forget."""

from collections.abc import Iterator, Sequence

from core.assistant.changes import change
from core.assistant.context import Context
from core.assistant.plan.advice import advise, forget_answers
from core.assistant.plan.formulation.lengths import assumed_chunk, lengths_of
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import best_matches
from core.domain.sense import ClockRange, Guess, Memory
from core.domain.state import Remove, State
from core.domain.time import day_text, length_text

_SOURCES = {"memory": " (from your habits)", "model": " (the model's guess)"}


def assumptions(ctx: Context, state: State, item: Item) -> list[str]:
    """One short phrase for each thing that the user left open. It never calls a model."""
    if item.kind == "event":
        return []
    guess = advise(ctx, state, (), ask_model=False).advisor(item.title)
    phrases = [*_about_length(item, guess), *_about_time(item, guess)]
    if item.focus is None and guess.focus and state.settings.focus_cap_minutes is not None:
        phrases.append("counts as focus work")
    if phrases:
        phrases[-1] += _SOURCES.get(guess.basis, "")
    return phrases


def describe_memory(memory: Memory) -> str:
    subject = "Focus work" if memory.subject == "focus" else memory.subject[:1].upper() + memory.subject[1:]
    length = length_text(memory.minutes) if memory.minutes else ""
    if memory.basis == "took":
        return f"{subject} took {length} on {day_text(memory.day)}."
    if memory.basis == "moved" and memory.starts:
        return f"{subject}: you moved it to {memory.starts.start:%H:%M} on {day_text(memory.day)}."
    said = [f"best started {_range_text(memory.starts)}" if memory.starts else "", length and f"takes about {length}"]
    return f"{subject}: {', '.join(filter(None, said))}, as you said on {day_text(memory.day)}."


def memories(state: State) -> list[Memory]:
    """What the user said comes first."""
    return sorted(state.memories.values(), key=lambda m: (m.basis != "stated", m.subject.casefold(), m.day, m.id))


def memories_named(state: State, name: str) -> list[Memory]:
    """By id or by subject."""
    known = memories(state)
    found = [memory for memory in known if memory.id == name] or best_matches(name, known, lambda m: m.subject)
    if not found:
        raise InvalidInput(f'Nothing is remembered about "{name}". `dayloom memory` lists what is.')
    return found


def forget(ctx: Context, chosen: Sequence[Memory]) -> None:
    """One undo step."""
    change(ctx, "Forget", lambda *_: map(Remove, chosen))


def forget_all(ctx: Context) -> list[Memory]:
    """Also drops what models have answered."""
    chosen = memories(ctx.store.load())
    forget(ctx, chosen)
    forget_answers(ctx)
    return chosen


def _about_length(item: Item, guess: Guess) -> Iterator[str]:
    said = (item.min_minutes and item.max_minutes) or (item.start is not None and item.end is not None)
    if not said:
        yield f"about {length_text(lengths_of(item, guess).usual)}"
    if chunk := assumed_chunk(item, guess):
        yield f"may be split into blocks of {length_text(chunk)} or more"


def _about_time(item: Item, guess: Guess) -> Iterator[str]:
    if item.start is not None or item.hours:
        return
    if item.not_before is None and item.not_after is None and item.end is None and not item.part_of_day:
        if guess.hours != "any":
            yield "in working hours" if guess.hours == "work" else "in personal hours"
        if guess.starts and guess.basis != "default" and (guess.hours == "any" or guess.basis in _SOURCES):
            yield f"best started {' or '.join(map(_range_text, guess.starts))}"
        if guess.window:
            yield f"only within {_range_text(guess.window)}"
    if guess.business_days and not item.weekdays and not item.date:
        yield "Monday to Friday"


def _range_text(clocks: ClockRange) -> str:
    return f"{clocks.start:%H:%M}" if clocks.start == clocks.end else f"{clocks.start:%H:%M}–{clocks.end:%H:%M}"
