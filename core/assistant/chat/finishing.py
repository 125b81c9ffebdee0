"""Ticks things off, in whole or in part."""

import datetime as dt
from dataclasses import replace

from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.names import Names
from core.assistant.chat.pinning import unplanned_block
from core.assistant.chat.sizing import total_minutes
from core.assistant.chat.slots import TIDY_MINUTES
from core.assistant.chat.turn import Scene
from core.assistant.items import editing
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import Credit
from core.domain.sense import Memory
from core.domain.state import Edit, Put, Remove
from core.domain.time import Span, length_text
from core.language.requests.values import Days, Finish, Missed, Progress, Target


def finish(scene: Scene, names: Names, request: Finish) -> None:
    item = names.own(request.target, done=not request.done)
    if item.kind == "event":
        scene.say(f'"{item.title}" is an event, so there is nothing to tick off.')
    elif not request.done:
        _reopen(scene, item)
    elif item.kind == "todo":
        scene.do(editing.finish_item(scene.ctx, scene.state, item), f'"{item.title}" is done')
    else:
        _finish_habit(scene, item, request.target.day or scene.today)
    if request.minutes and item.kind != "event":
        scene.do([Put(Memory(subject=item.title, basis="took", day=scene.today, minutes=request.minutes))])


def _done_on(scene: Scene, habit: Item, day: dt.date) -> tuple[list[Block], list[Credit]]:
    blocks = [
        b for b in scene.state.blocks.values() if b.item == habit.id and b.status == "done" and scene.day(b.span) == day
    ]
    return blocks, [credit for credit in scene.state.rules_of(Credit) if (credit.item, credit.day) == (habit.id, day)]


def _finish_habit(scene: Scene, habit: Item, day: dt.date) -> None:
    when = scene.days_text(Days(day, day))
    if any(_done_on(scene, habit, day)):
        scene.say(f'"{habit.title}" is already done {when}.')
        return
    block = next((b for b in scene.plan.blocks if b.item == habit.id and scene.day(b.span) == day), None)
    if block is None and day != scene.today:
        raise InvalidInput(f'"{habit.title}" was not planned {when}.')
    block = block or unplanned_block(scene, habit, Span(scene.now, scene.now + scene.usual_minutes(habit)))
    scene.do(editing.finish_block(scene.ctx, scene.state, block), f'"{habit.title}" is done {when}')


def _reopen(scene: Scene, item: Item) -> None:
    blocks, credits = _done_on(scene, item, scene.today)
    if item.done:
        scene.do(editing.reopen_item(scene.state, item), f'"{item.title}" is open again')
    elif item.kind == "habit" and (blocks or credits):
        edits: list[Edit] = [*(Put(replace(block, status="planned")) for block in blocks), *map(Remove, credits)]
        scene.do(edits, f'"{item.title}" is open again today')
    else:
        scene.say(f'"{item.title}" is still open.')


def _begun(scene: Scene, item: Item, day: dt.date) -> list[Block]:
    """In order, and without those that are ticked off or missed."""
    own = (b for b in scene.state.blocks.values() if b.item == item.id and b.status in ("planned", "started"))
    return sorted((b for b in own if b.span.start < scene.now and scene.day(b.span) == day), key=lambda b: b.span)


def missed(scene: Scene, names: Names, request: Missed) -> None:
    """A ToDo gets the time again. A habit's occurrence expires, as it does when it is skipped."""
    item = names.own(request.target)
    if not (begun := _begun(scene, item, request.target.day or scene.today)):
        scene.say(whereabouts(scene, item, Target()))
    give_up = editing.skip_block if item.kind == "habit" else editing.miss_block
    for block in begun:
        scene.do(give_up(scene.ctx, scene.state, block), f'"{item.title}" was missed, {scene.when(block.span)}')
        scene.shown.append(item.id)


def progress(scene: Scene, names: Names, request: Progress) -> None:
    """The rest is planned anew. Only the user says that a ToDo is finished, however long they have spent on it."""
    item = names.own(request.target)
    if item.kind != "todo":
        finish(scene, names, Finish(request.target, request.minutes))
        return
    total, before = total_minutes(scene, item), editing.done_minutes(scene.state, item)
    if request.minutes is not None:
        done = before + request.minutes
        left = total - done
    else:
        share_left = round(total * (1 - (request.share or 0)) / TIDY_MINUTES) * TIDY_MINUTES
        left = max(share_left, TIDY_MINUTES) if request.left is None else request.left
        done = max(before, total - left)
    if left <= 0:
        raise InvalidInput(
            f'That is all the time that "{item.title}" has. Say "{item.title} done",'
            f' or "30 minutes left on {item.title}".'
        )
    _record_work(scene, item, done - before)
    scene.unpin(item)
    chunk = item.chunk_minutes and min(item.chunk_minutes, done + left)
    scene.put(
        replace(item, min_minutes=done + left, max_minutes=done + left, end=None, chunk_minutes=chunk),
        f'"{item.title}" has {length_text(left)} left' + (f", after {length_text(done)} done" if done else ""),
    )
    scene.release(item)


def _record_work(scene: Scene, todo: Item, minutes: int) -> None:
    """Blocks that began today count as worked, so the user's figure replaces them rather than adding to them."""
    for block in _begun(scene, todo, scene.today):
        worked = min(minutes, block.span.minutes, scene.now - block.span.start)
        minutes -= worked
        done = replace(block, status="done", span=Span(block.span.start, block.span.start + worked))
        scene.do([*editing.unpin_block(scene.state, block), Put(done) if worked else Remove(block)])
    if minutes:
        scene.do([Put(Credit(item=todo.id, task=todo.id, day=scene.today, minutes=minutes))])
