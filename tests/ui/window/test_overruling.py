from tests.support.window import texts


def test_not_going_ends_a_clash_and_one_undo_brings_it_back(planned):
    me = planned("pick up the parcel every tuesday at 10:05 for 20 min")
    me.open(me.tiles("pick up the parcel")[0])
    assert "clashes with Review" in texts(me.window.popover)
    me.press("Esc")
    me.open(me.tiles("Review")[0])
    me.click("Not going")
    assert (me.tiles("Review")[0].busy, me.tiles("pick up the parcel")[0].clashes) == (False, ())
    me.press("Ctrl+Z")
    assert me.tiles("pick up the parcel")[0].clashes == ("Review",)


def test_a_series_is_set_free_and_one_day_of_it_counts_again(planned):
    me = planned("lunch every day")
    me.open(me.tiles("Stand-up")[0])
    me.click("Leave the time free, every time")
    me.open(me.tiles("Stand-up")[1])
    me.click("Count it again")
    assert [tile.busy for tile in me.tiles("Stand-up")] == [False, True, False, False, False]
