import datetime as dt

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from tests.support.window import item, stored, texts, when


def test_words_become_chips_and_a_ghost_shows_where_the_item_lands(planned, ctx):
    me = planned("lunch every day")
    me.press("Ctrl+K")
    assert "Try something like" in texts(me.window)
    me.type("call mum tomorrow evening for 20 min")
    me.until(lambda: me.grid.ghosts)
    ghost = when(me.grid.ghosts[0].span)
    assert ghost.startswith("Tue")
    assert "Lands Tue 9 Mar" in texts(me.window)
    assert not item(ctx, "call mum")

    me.press("Return")
    assert stored(ctx, "call mum") == [ghost]
    assert not me.grid.ghosts
    assert me.line.text() == ""


def test_undo_takes_back_an_addition_with_its_blocks(planned, ctx):
    me = planned("lunch every day")
    before = ctx.store.load()
    me.enter("call the bank")
    me.press("Ctrl+Z")
    assert (ctx.store.load().items, ctx.store.load().blocks) == (before.items, before.blocks)


def test_the_ghost_leads_to_its_day_and_escape_leads_back(planned):
    me = planned()
    me.press("Ctrl+1", "Ctrl+K")
    me.type("dentist Thursday at 3pm")
    me.until(lambda: me.grid.ghosts)
    assert me.window.days == (dt.date(2027, 3, 11),)
    me.press("Esc")
    assert me.window.days == (dt.date(2027, 3, 8),)
    assert not me.grid.ghosts


def test_a_clicked_chip_is_literal_also_after_more_typing(start, ctx):
    me = start()
    me.press("Ctrl+K")
    me.type("Friday for 2 h")
    me.click("Fri 12 Mar")
    me.press("Home")
    me.type("watch ")
    me.press("Return")
    added = item(ctx, "watch Friday")
    assert (added.date, added.min_minutes) == (None, 120)


def test_chips_are_reached_by_keyboard(start, ctx):
    me = start()
    me.press("Ctrl+K")
    me.type("watch Friday")
    me.press("Down", "Space", "Return")
    assert item(ctx, "watch Friday")


def test_enter_does_not_commit_during_composition(start, ctx):
    me = start()
    me.press("Ctrl+K")
    me.type("会議の")
    QApplication.sendEvent(me.line, QInputMethodEvent("じゅんび", []))
    me.press("Return")
    assert not ctx.store.load().items
    me.type("準備")
    me.press("Return")
    assert item(ctx, "会議の準備")


def test_a_pasted_list_adds_one_item_a_line_and_gives_back_the_bad_ones(start, ctx):
    me = start()
    QApplication.clipboard().setText("- buy milk\r\n\r\n- gym every Monday\r\n- report due 30 February\r\n")
    me.press("Ctrl+K", "Ctrl+V")
    assert "Enter adds 3 items" in texts(me.window)
    me.press("Return")
    assert {one.title for one in ctx.store.load().items.values()} == {"buy milk", "gym"}
    assert me.line.text() == "- report due 30 February"
    assert "was not added" in me.window.banner.text()


def test_a_pasted_outline_makes_a_project_with_subtasks(start, ctx):
    me = start()
    QApplication.clipboard().setText("# Launch\n- [ ] Deck\n\t- [x] Outline\n\t- [ ] Slides 2h\n")
    me.press("Ctrl+K", "Ctrl+V")
    assert "Enter adds 3 items" in texts(me.window)
    me.press("Return")
    slides = item(ctx, "Slides")
    assert (slides.parent, ctx.state.project_of(slides).name) == (item(ctx, "Deck").id, "Launch")
    assert item(ctx, "Outline").done and not me.line.text() and len(ctx.state.items) == 3
    me.enter("new project Garden")
    me.enter("mow the lawn #garden")
    assert ctx.state.project_of(item(ctx, "mow the lawn")).name == "Garden"


def test_an_addition_that_displaces_something_is_stored_and_its_moves_wait(planned, ctx):
    me = planned("lunch every day")
    lunches = stored(ctx, "lunch")
    me.enter(f"dentist tomorrow {lunches[1][4:]}")
    assert item(ctx, "dentist")
    assert stored(ctx, "lunch") == lunches
    assert "dentist" in me.row("lunch", me.panels.changes.list).note
    assert sorted(tile.change for tile in me.tiles("lunch") if tile.change) == ["leaving", "moved"]
    me.click("Apply")
    assert stored(ctx, "lunch") != lunches


def test_a_question_is_answered_in_the_conversation(planned, ctx):
    me = planned("write report 1 h today")
    revision = ctx.store.load().revision
    me.enter("when is the report?")
    assert stored(ctx, "write report")[0][4:9] in texts(me.panels.conversation)
    assert ctx.store.load().revision == revision


def test_requests_add_up_in_one_preview(planned, ctx):
    me = planned("write report 1 h today")
    before = ctx.store.load()
    me.enter("move the report to 4pm")
    me.click("Discard")
    assert ctx.store.load() == before

    me.enter("move the report to 4pm", "make it 30 minutes", "move it to 5pm")
    me.press("Ctrl+Z")
    assert ctx.store.load() == before
    me.click("Apply")
    assert stored(ctx, "write report") == ["Mon 16:00-16:30"]


def test_a_question_back_is_answered_with_a_click(planned, ctx):
    me = planned("sales report 1 h", "annual report 1 h")
    me.enter("delete the report")
    assert "Which one" in texts(me.panels.conversation)
    me.click(
        next(b.text() for b in me.panels.conversation.findChildren(type(me.panels.panel.apply)) if "sales" in b.text())
    )
    me.click("Apply")
    assert [one.title for one in ctx.store.load().items.values()] == ["annual report"]


def test_shift_enter_adds_what_reads_like_a_request(planned, ctx):
    me = planned("lunch every day")
    me.press("Ctrl+K")
    me.type("skip lunch")
    assert "Ask Dayloom" in texts(me.window)
    me.press("Shift+Return")
    assert item(ctx, "skip lunch")


def test_the_toast_leads_to_an_addition_outside_the_week(planned):
    me = planned()
    me.enter("dentist 24 March at 3pm")
    me.press("Ctrl+T")
    me.click("Show", me.window.toast)
    assert "Wed 24 Mar, 15:00" in texts(me.window.popover)


def test_opening_the_menu_after_a_request_brings_up_no_examples(planned):
    me = planned("lunch every day")
    me.press("Ctrl+K")
    me.type("what's next?")
    me.press("Return")
    me.until(lambda: "Next:" in texts(me.window))
    assert me.line.hasFocus()
    me.click("Menu")
    QApplication.processEvents()
    QApplication.activePopupWidget().close()
    QApplication.processEvents()
    assert "Try something like" not in texts(me.window)


def test_unused_words_are_asked_about_and_can_be_kept(start, ctx):
    me = start()
    me.enter("mow the lawn saturday unless it rains")
    assert not ctx.store.load().items
    assert "did not use “unless it rains”" in texts(me.window)
    me.press("Down", "Space", "Return")
    assert item(ctx, "mow the lawn unless it rains").date.day == 13


def test_words_that_look_like_a_request_are_added_only_with_a_click(start, ctx):
    me = start()
    me.enter("Postpone jury duty")
    assert not ctx.store.load().items
    me.click("Add as a ToDo")
    assert item(ctx, "Postpone jury duty")
