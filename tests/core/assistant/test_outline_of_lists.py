"""Which ToDos the task view's lists hold, and in what shape."""

import datetime as dt
import random
from typing import get_args

from core.assistant.views.lists import lists
from core.assistant.views.outline import Grouping, ListQuery, Sorting, outline
from core.domain.item import Item
from core.domain.project import Project
from core.domain.state import Put


def shown(ctx, name, **how):
    rows = outline(lists(ctx).listed, ListQuery(name=name, today=ctx.today, **how))
    return ["-" * row.depth + row.todo.item.title for row in rows if row.todo]


def test_no_grouping_or_sorting_loses_or_repeats_a_todo(ctx):
    rng, project, todos = random.Random(1), Project(name="Launch", due=ctx.today + dt.timedelta(9)), []
    days = [None, None, *(ctx.today + dt.timedelta(n) for n in (-2, 0, 3))]
    for n in range(80):
        fields = {
            "parent": rng.choice([None, *(one.id for one in todos[-2:])]),
            "project": rng.choice([None, project.id]),
            rng.choice(["due", "date", "earliest"]): rng.choice(days),
            "priority": rng.choice([None, "high", "low"]),
            "area": rng.choice([None, "work", "personal"]),
            "rank": rng.choice([None, rng.random()]),
        }
        todos.append(Item(title=f"t{n}", someday=n % 9 == 0, done=ctx.today if n % 7 == 0 else None, **fields))
    ctx.store.commit(map(Put, [project, *todos]), None)
    listed = lists(ctx).listed

    def keys(name, **how):
        query = ListQuery(name=name, today=ctx.today, toggled={"all/done:None"}, **how)
        return [row.key for row in outline(listed, query) if row.todo]

    for grouping in get_args(Grouping):
        for sorting in get_args(Sorting):
            assert sorted(keys("all", grouping=grouping, sorting=sorting)) == sorted(listed)
    homes = [key for name in ("today", "upcoming", "someday") for key in keys(name)]
    steps = [key for key, todo in listed.items() if not (todo.item.done or todo.parts)]
    assert steps and all(homes.count(key) == 1 for key in steps)


def test_a_filter_looks_into_folded_rows_and_at_what_is_inherited(ctx):
    project = Project(name="Q2 launch", area="work")
    parent = Item(title="announce", project=project.id, tags=("press",))
    ctx.store.commit(map(Put, [project, parent, Item(title="draft", parent=parent.id), Item(title="tiles")]), None)
    assert shown(ctx, "all", toggled={parent.id}) == ["announce", "tiles"]
    for words in ("#q2l draft", "#PRESS dra", "draft #work !normal"):
        assert shown(ctx, "all", toggled={parent.id}, words=words) == ["draft"]
    assert shown(ctx, "all", words="!risk", at_risk={parent.id}) == ["announce"]


def test_a_circle_of_parents_from_a_restored_file_is_listed(ctx):
    ctx.store.commit([Put(Item(title="a", id="a", parent="b")), Put(Item(title="b", id="b", parent="a"))], None)
    assert shown(ctx, "all") == ["a", "b"]


def test_what_is_kept_for_someday_comes_back_on_the_day_it_is_due(ctx):
    ctx.store.commit([Put(Item(title="visa", someday=True, due=ctx.today + dt.timedelta(1)))], None)
    assert (shown(ctx, "today"), shown(ctx, "someday")) == ([], ["visa"])
    ctx.clock.set("2027-03-09T08:00")
    assert shown(ctx, "today") == ["visa"]
