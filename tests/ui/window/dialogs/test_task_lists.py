from core.assistant.changes import change
from core.domain.source import Source
from core.domain.state import Put
from tests.support.dialogs import tick


def test_the_first_list_that_goes_both_ways_gets_new_todos_until_another_is_chosen(settings, wait, ctx):
    lists = [Source(id=name, name=name, kind="caldav", location=f"http://127.0.0.1/{name}/") for name in ("A", "B")]
    change(ctx, None, lambda *_: map(Put, lists))
    dialog = settings("calendars")

    def after(switch):
        tick(dialog, switch)
        wait()
        return [(one.two_way, one.takes_new) for _, one in sorted(ctx.state.sources.items())]

    assert after("Ticks go both ways with A") == [(True, True), (False, False)]
    assert after("Ticks go both ways with B") == [(True, True), (True, False)]
    assert after("Add new ToDos to B") == [(True, False), (True, True)]
    assert after("Ticks go both ways with B") == [(True, False), (False, False)]
