"""The stages of the search."""

from functools import partial

from core.model.watch import Watch
from core.planning.search.construct import by_urgency, fill, homes_of, restored
from core.planning.search.layout import Layout
from core.planning.search.placing import pleasant
from core.planning.search.space import Space
from core.planning.search.taste import Taste


def search(space: Space, watch: Watch, tasteful: bool = True) -> tuple[Layout, bool]:
    layout = restored(space, homes_of(space, space.problem.previous))
    fill(layout, by_urgency(layout.missing()), partial(pleasant, Taste(layout)), watch)
    layout.prune(0)
    return layout, not layout.missing()
