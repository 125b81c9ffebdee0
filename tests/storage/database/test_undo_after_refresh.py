"""Undo and redo over a row that has changed outside the history."""

from dataclasses import replace

from core.domain.item import Item
from core.domain.state import Put
from tests.support.plans import FRI, MON, THU, TUE


def test_what_a_refresh_brought_outlives_undo_and_redo(ctx):
    store, todo = ctx.store, Item(title="Report")
    store.commit([Put(todo)], "Import")
    store.commit([Put(replace(todo, priority="high"))], "Edit")
    store.commit([Put(replace(todo, priority="high", due=FRI))], None)
    store.undo()
    assert store.load().items[todo.id] == replace(todo, due=FRI)
    store.redo()
    assert store.load().items[todo.id] == replace(todo, priority="high", due=FRI)


def test_where_the_two_contradict_each_other_the_whole_row_comes_back(ctx):
    store, todo = ctx.store, Item(title="Report", date=THU)
    store.commit([Put(todo)], "Import")
    store.commit([Put(replace(todo, date=MON))], "Edit")
    store.commit([Put(replace(todo, date=MON, due=TUE))], None)
    store.undo()
    assert store.load().items[todo.id] == todo
