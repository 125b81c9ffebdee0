"""Ticks things off, in whole or in part."""

import datetime as dt
from dataclasses import replace

from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.names import Names
from core.assistant.chat.phrasing import MOST_NAMED, quoted
from core.assistant.chat.pinning import unplanned_block
from core.assistant.chat.sizing import total_minutes
from core.assistant.chat.slots import TIDY_MINUTES
from core.assistant.chat.states import omit_on
from core.assistant.chat.titles import names_a_session
from core.assistant.chat.turn import Turn
from core.assistant.items import editing
from core.assistant.items.subtasks import in_step
from core.assistant.plan.formulation.duties import carries_over
from core.assistant.plan.formulation.recurrence import is_weekly
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import Credit, Skip
from core.domain.sense import Memory
from core.domain.state import Edit, Put, Remove
from core.domain.time import Span, length_text
from core.language.requests.values import Days, EndSession, Finish, Missed, Progress, Target


def finish(turn: Turn, names: Names, request: Finish) -> None:
    item = names.own(request.target, done=not request.done)
    if item.kind == "event":
        turn.say(f'"{item.title}" is an event, so there is nothing to tick off.')
    elif not request.done:
        _reopen(turn, item)
    elif item.kind == "todo" and names_a_session(request.target.name, item.title) and _goes_on(turn, item):
        _end_session(turn, item, worked=True)
        return
    elif item.kind == "todo":
        turn.say(*filter(None, [editing.unworked_note(turn.ctx, turn.state, item)]))
        before = turn.state
        turn.do(editing.finish_item(turn.ctx, turn.state, item), f'"{item.title}" is done')
        turn.do(edits := in_step(turn.ctx, before, turn.state))
        if others := [edit.record for edit in edits if isinstance(edit.record, Item)]:
            turn.say(f"That also finishes {quoted(others, MOST_NAMED)}.")
    else:
        _finish_habit(turn, item, request.target.day or turn.today)
    if request.minutes and item.kind != "event":
        turn.do([Put(Memory(subject=item.title, basis="took", day=turn.today, minutes=request.minutes))])


def _goes_on(turn: Turn, todo: Item) -> bool:
    return len(turn.blocks_of(todo)) > 1 or any(one.item.id == todo.id for one in turn.plan.unplaced)


def end_session(turn: Turn, names: Names, request: EndSession) -> None:
    item = names.own(request.target) if request.target else _last_under_way(turn, names)
    if item.kind == "todo":
        _end_session(turn, item, request.worked)
    elif item.kind == "event":
        turn.say(f'"{item.title}" is an event, so there is nothing to tick off.')
    elif request.worked or _begun(turn, item, turn.today):
        _finish_habit(turn, item, turn.today)
        if is_weekly(item) and any(turn.day(block.span) == turn.today for block in turn.coming(item)):
            turn.do([Put(Skip(item=item.id, day=turn.today))])  # the week's other hours go to other days
    else:
        omit_on(turn, item, Days.of(turn.today))


def _last_under_way(turn: Turn, names: Names) -> Item:
    begun = [(block.span, item) for item in turn.flexible for block in _begun(turn, item, turn.today)]
    if not begun and turn.subject is None:
        raise InvalidInput('No block has begun today. Name what you worked on, such as: "report done for today".')
    begun = [one for one in begun if one[1].kind == "todo" or one[1].chunk_minutes] or begun  # not the lunch since
    item = max(begun, key=lambda one: one[0])[1] if begun else names.own(Target())
    turn.subject = item.id
    return item


def _end_session(turn: Turn, todo: Item, worked: bool) -> None:
    """What has begun counts up to now. If nothing has, the day's first block was done ahead of its time."""
    left = total_minutes(turn, todo) - editing.done_minutes(turn.state, todo)
    minutes = sum(min(block.span.end, turn.now) - block.span.start for block in _begun(turn, todo, turn.today))
    if worked and not minutes and not any(_done_on(turn, todo, turn.today)):
        ahead = (block.span.minutes for block in turn.coming(todo) if turn.day(block.span) == turn.today)
        minutes = next((length for length in ahead if length < left), 0)
    _record_work(turn, todo, minutes)
    turn.unpin(todo, turn.today)
    if not any((skip.item, skip.day) == (todo.id, turn.today) for skip in turn.state.rules_of(Skip)):
        turn.do([Put(Skip(item=todo.id, day=turn.today))])
    ticked = f"{length_text(minutes)} ticked off, " if minutes else ""
    rest = f"{length_text(left - minutes)} left" if left > minutes else "which was all of its time"
    turn.do([], f'"{todo.title}" is done for today: {ticked}{rest}' if minutes or left > 0 else None)
    if left > minutes:
        turn.shown.append(todo.id)
    else:
        turn.say(f'It stays open. Say "{todo.title} done", or "1 hour left on {todo.title}".')


def _done_on(turn: Turn, habit: Item, day: dt.date) -> tuple[list[Block], list[Credit]]:
    done = (block for block in turn.state.blocks.values() if block.item == habit.id and block.status == "done")
    blocks = [block for block in done if turn.day(block.span) == day]
    return blocks, [credit for credit in turn.state.rules_of(Credit) if (credit.item, credit.day) == (habit.id, day)]


def _finish_habit(turn: Turn, habit: Item, day: dt.date) -> None:
    when = turn.on(day)
    if any(_done_on(turn, habit, day)):
        turn.say(f'"{habit.title}" is already done {when}.')
        return
    block = next((block for block in turn.blocks_on(day) if block.item == habit.id), None)
    if block is None and day != turn.today:
        raise InvalidInput(f'"{habit.title}" was not planned {when}.')
    block = block or unplanned_block(turn, habit, Span(turn.now, turn.now + turn.usual_minutes(habit)))
    turn.do(editing.finish_block(turn.ctx, turn.state, block), f'"{habit.title}" is done {when}')


def _reopen(turn: Turn, item: Item) -> None:
    blocks, credits = _done_on(turn, item, turn.today)
    if item.done:
        turn.do(editing.reopen_item(turn.state, item), f'"{item.title}" is open again')
    elif item.kind == "habit" and (blocks or credits):
        edits: list[Edit] = [*(Put(replace(block, status="planned")) for block in blocks), *map(Remove, credits)]
        turn.do(edits, f'"{item.title}" is open again today')
    else:
        turn.say(f'"{item.title}" is still open.')


def _begun(turn: Turn, item: Item, day: dt.date) -> list[Block]:
    return [block for block in editing.begun(turn.ctx, turn.state, item) if turn.day(block.span) == day]


def missed(turn: Turn, names: Names, request: Missed) -> None:
    """A ToDo or a duty gets the time again. Another habit's occurrence expires, as it does when it is skipped."""
    item = names.own(request.target)
    if not (begun := _begun(turn, item, request.target.day or turn.today)):
        turn.say(whereabouts(turn, item, Target()))
    give_up = editing.skip_block if item.kind == "habit" and not carries_over(item) else editing.miss_block
    for block in begun:
        turn.do(give_up(turn.ctx, turn.state, block), f'"{item.title}" was missed, {turn.when(block.span)}')
        turn.shown.append(item.id)


def progress(turn: Turn, names: Names, request: Progress) -> None:
    """The rest is planned anew. Only the user says that a ToDo is finished, however long they have spent on it."""
    item = names.own(request.target)
    if item.kind != "todo":
        finish(turn, names, Finish(request.target, request.minutes))
        return
    total, before = total_minutes(turn, item), editing.done_minutes(turn.state, item)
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
    _record_work(turn, item, done - before)
    turn.unpin(item)
    so_far = f", after {length_text(done)} done" if done else ""
    turn.put(editing.with_length(item, done + left), f'"{item.title}" has {length_text(left)} left{so_far}')
    turn.release(item)


def _record_work(turn: Turn, todo: Item, minutes: int) -> None:
    """Blocks that began today count as worked, so the user's figure replaces them rather than adding to them."""
    for block in _begun(turn, todo, turn.today):
        worked = min(minutes, block.span.minutes, turn.now - block.span.start)
        minutes -= worked
        done = replace(block, status="done", span=Span(block.span.start, block.span.start + worked))
        turn.do([*editing.unpin_block(turn.state, block), Put(done) if worked else Remove(block)])
    if minutes:
        turn.do([Put(Credit(item=todo.id, task=todo.id, day=turn.today, minutes=minutes))])
