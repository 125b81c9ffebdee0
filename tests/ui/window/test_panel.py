from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton

from core.assistant.items.add import add
from core.domain.settings import ModelSettings
from core.domain.state import Put
from tests.support.model_server import HANG, ModelServer
from tests.support.window import LEFT, find, item, stored, texts


def use_model(ctx, server):
    settings = replace(ctx.store.load().settings, engine="llmplan", model=ModelSettings(url=server.url, name="test"))
    ctx.store.commit([Put(settings)], None)


def test_what_will_not_fit_is_fixed_with_a_button(planned, ctx):
    me = planned("thesis 40 h by tomorrow")
    me.click("1 partly planned")
    assert "of its 40 h fit by Tue 9 Mar" in texts(me.panels.shortfalls)
    fixes = [one.text() for one in me.panels.shortfalls.findChildren(QPushButton) if "deadline" in one.text()]
    me.click(fixes[0])
    assert stored(ctx, "thesis")
    assert me.window.sidebar.will_not_fit.isHidden()
    assert me.panels.panel.isHidden()


def test_a_habit_that_will_not_fit_is_skipped_for_that_day(planned, ctx):
    me = planned("stretch on Tuesdays between 10:15 and 11:00 for 15 min")
    me.click("1 will not fit")
    me.click("Skip it on Tue 9 Mar")
    assert me.window.sidebar.will_not_fit.isHidden()
    assert item(ctx, "stretch")


def test_search_finds_items_and_meetings_and_leads_to_them(planned):
    me = planned("review the contract 1 h")
    me.press("Ctrl+Right", "Ctrl+F")
    me.type("REVIEW")
    results = me.panels.search.list
    assert [row.title for row in results.rows if not row.heading] == ["review the contract", "Review"]
    me.click_at(results.viewport(), me.row_box("Review", results).center())
    assert find(me.window.popover, "Place").toPlainText() == "Room 4"
    me.press("Ctrl+F")
    me.type("zebra")
    assert results.rows[0].title == "Nothing found"
    me.press("Esc", "Esc")
    assert me.panels.panel.isHidden()


def test_re_plan_says_so_when_nothing_needs_to_move(planned, ctx):
    me = planned("lunch every day")
    revision = ctx.store.load().revision
    me.press("Ctrl+R")
    assert me.window.toast.text == "Nothing needs to move"
    assert ctx.store.load().revision == revision


def test_a_week_beyond_the_plan_offers_to_plan_that_far(planned, ctx):
    me = planned("lunch every day")
    me.press("Ctrl+Right")
    assert "The plan ends on Sun 14 Mar." in texts(me.window.status)
    me.click("Plan this far")
    me.click("Apply")
    assert len(stored(ctx, "lunch")) == 14


def test_a_preview_that_time_has_overtaken_is_made_again_rather_than_applied(start, ctx):
    me = start()
    me.enter("write report 1 h today")
    ctx.clock.set("2027-03-08T15:00")
    me.click("Apply")
    assert "nothing was applied" in me.window.banner.text()
    me.click("Apply")
    assert stored(ctx, "write report")[0] >= "Mon 15:00"


def test_a_preview_follows_what_another_program_stores(start, ctx):
    me = start()
    me.enter("write report 1 h today")
    add(ctx, ["call the bank"])
    me.until(lambda: me.tiles("call the bank"))
    me.click("Apply")
    assert stored(ctx, "call the bank")


def test_a_models_broken_plan_cannot_be_applied_until_it_is_repaired(planned, ctx):
    me = planned("write report 1 h today")
    with ModelServer() as server:
        server.say("09:15-10:15 write report")
        use_model(ctx, server)
        me.press("Ctrl+Shift+R")
        assert "The model broke" in texts(me.panels.changes)
        assert not find(me.window, "Apply").isEnabled()
        me.click("Repair with the solver")
    assert not me.session.preview or not me.session.preview.proposal.plan.violations
    assert "The model broke" not in texts(me.window)


def test_a_models_change_is_a_preview_until_it_is_confirmed(planned, ctx, monkeypatch):
    me = planned("essay 1 h today")
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say({"kinds": ["move"], "move": [{"item": "essay", "when": "Wednesday at 16:00"}]})
        before = ctx.store.load()
        me.panels.conversation.said.emit("methinks the essay wants a berth on Wednesday")
        me.wait()
        assert "not in your words: the time 16:00" in texts(me.panels.conversation)
        assert ctx.store.load() == before
        me.click("yes", me.panels.conversation)
        assert len(server.requests) == 3
    assert stored(ctx, "essay") == ["Wed 16:00-17:00"]


def test_a_pasted_email_goes_to_the_model_and_a_pasted_list_does_not(start, ctx, monkeypatch):
    me = start()
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say({"todos": [{"title": "Sign the lease", "due": "", "length": ""}]})
        for text in ("groceries\nlaundry", "Hi Jo,\nplease sign the lease.\nAna"):
            me.window.toolbar.line.setText(text)
            me.qtbot.keyClick(me.window.toolbar.line, Qt.Key.Key_Return)
            me.wait()
        assert [one.title for one in ctx.store.load().items.values()] == ["groceries", "laundry"]
        assert "laundry" not in str(server.requests)
        me.click("yes", me.panels.conversation)
    assert item(ctx, "Sign the lease")


def test_long_work_shows_progress_leaves_the_calendar_usable_and_is_cancelled(planned, ctx):
    me = planned("write report 1 h today")
    with ModelServer() as server:
        server.say(HANG)
        use_model(ctx, server)
        before = ctx.store.load()
        me.qtbot.mouseClick(find(me.window, "Re-plan"), LEFT)
        me.qtbot.waitUntil(lambda: bool(server.requests) and "model" in texts(me.window.status), timeout=60_000)
        me.qtbot.keySequence(me.window, QKeySequence("Ctrl+1"))
        me.qtbot.waitUntil(lambda: len(me.session.overview.days) == 1, timeout=60_000)
        me.click("Cancel", me.window.status)
    assert me.window.toast.text == "Cancelled"
    assert ctx.store.load() == before
    assert item(ctx, "write report")


def test_a_long_list_of_changes_is_summed_up_and_comes_in_parts(start, ctx):
    add(ctx, [f"task {letter}{number}x for 15 min by Friday" for letter in "abcde" for number in range(5)])
    me = start()
    me.press("Ctrl+R")
    rows = me.panels.changes.list
    assert "A plan up to Sun 14 Mar" in texts(me.panels.changes)
    assert [row.note[:15] for row in rows.rows] == ["25 blocks added"]
    rows.setFocus()
    me.press("End", "Return", "End", "Return")
    assert len([row for row in rows.rows if row.title.startswith("task")]) == 25
    me.press("Return")
    assert me.grid.selected
