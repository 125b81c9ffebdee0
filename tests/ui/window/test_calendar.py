import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QLocale, QPoint
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QToolTip, QWidget

from core.domain.time import ONE_DAY, Span, each_day, to_moment, zone_named
from tests.support.ics import vcalendar, vevent
from tests.support.window import find, item, texts
from ui.window import formats
from ui.window.calendar.arrange import lanes, legible
from ui.window.calendar.axis import Axis
from ui.window.theme import colours


def test_moving_through_days_and_weeks(planned):
    me = planned()
    me.click("Later")
    assert me.window.toolbar.title.text() == "15–21 March"
    assert not me.tiles("Stand-up")
    me.press("Ctrl+T")
    me.click_at(me.window.calendar.header, QPoint(me.point("2027-03-09T10:00").x(), 20))
    assert [one.tile.title for one in me.grid.placed] == ["Stand-up", "Review", "Interview"]
    month = me.window.sidebar.month
    me.click_at(month, month.box_of(dt.date(2027, 3, 31)).center().toPoint())
    me.click("View")
    me.choose("Week")
    assert me.window.toolbar.title.text() == "29 Mar – 4 Apr"
    me.press("Ctrl+G", "Down", "Return")
    assert me.window.days[0] == dt.date(2027, 4, 5)


def test_overlaps_sit_side_by_side_and_short_blocks_stay_legible(planned):
    me = planned("pills Wednesday 14:00-14:05")
    review, interview, pills = (me.box(me.tiles(title)[0]) for title in ("Review", "Interview", "pills"))
    assert review.right() < interview.left()
    assert pills.height() >= me.grid.fontMetrics().height() - 2


def test_the_header_has_all_day_events_deadlines_and_load(planned, ctx):
    me = planned("write report 1 h by Wednesday")
    header, days = me.window.calendar.header, me.session.overview.days
    conference = next(tile for tile in me.session.overview.tiles if tile.all_day)
    me.click_at(header, header.box_of(conference).center().toPoint())
    assert "Thu 11 Mar – Fri 12 Mar" in texts(me.window.popover)
    me.press("Esc")
    me.click_at(header, header.box_of(item(ctx, "write report")).center().toPoint())
    assert "Due Wed 10 Mar. On track" in texts(me.window.popover)
    assert (days[4].booked_minutes, days[4].open_minutes) == (15, 540)
    assert not days[5].working


def test_a_deadline_in_trouble_offers_a_fix_in_its_details(planned, ctx):
    me = planned("write report 30 h by Wednesday")
    header = me.window.calendar.header
    me.click_at(header, header.box_of(item(ctx, "write report")).center().toPoint())
    assert "At risk" in texts(me.window.popover)
    me.click(next(b.text() for b in me.window.popover.findChildren(QAbstractButton) if "Move the deadline" in b.text()))
    assert me.session.forecast.health[item(ctx, "write report").id].spare_minutes >= 0


def test_a_crowded_all_day_row_folds_its_events_and_never_a_deadline(planned):
    events = [f"fair {name} Wednesday all day" for name in "abcde"]
    me = planned(*events, *(f"task {name} 15 min by Wednesday" for name in "abcdefg"))
    header = me.window.calendar.header
    flags = [header.box_of(todo) for todo in me.session.lists.todos]
    assert len(flags) == 7
    assert all(header.rect().contains(flag.toRect()) and flag.width() > 12 for flag in flags)
    folded = header.height()
    me.click_at(header, header.box_of(3).center().toPoint())
    assert header.height() > folded


@pytest.mark.parametrize(
    ("zone", "sunday", "minutes"),
    [
        ("Europe/Berlin", "2027-03-28", 23 * 60),
        ("Europe/Berlin", "2027-10-31", 25 * 60),
        ("Australia/Lord_Howe", "2027-04-04", 24 * 60 + 30),
        ("America/Santiago", "2027-09-05", 23 * 60),
        ("America/Havana", "2027-11-07", 25 * 60),
    ],
)
def test_every_minute_of_a_clock_change_has_a_place_of_its_own(zone, sunday, minutes):
    last = dt.date.fromisoformat(sunday)
    axis = Axis(list(each_day(last - 6 * ONE_DAY, last + ONE_DAY)), zone_named(zone))
    assert axis.spans[6].minutes == minutes
    for column in (0, 6):
        day = range(*axis.spans[column])
        assert [axis.minute(column, axis.position(column, minute)) for minute in day] == list(day)
        assert sum(span.minutes for span in axis.skipped(column)) == axis.length - len(day)
    assert axis.position(0, axis.spans[0].end - 600) == axis.position(6, axis.spans[6].end - 600)


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 8)), max_size=12))
def test_overlapping_things_never_share_width(pairs):
    extents = [Span(start, start + length) for start, length in pairs]
    widths = [(lane.first / lane.of, (lane.first + lane.width) / lane.of) for lane in lanes(extents)]
    for n, (left, right) in enumerate(widths):
        assert 0 <= left < right <= 1
        assert not any(
            extents[n].overlaps(extents[m]) and left < widths[m][1] and widths[m][0] < right for m in range(n)
        )


def test_the_locale_sets_the_clock_and_the_first_weekday(planned):
    QLocale.setDefault(QLocale("en_US"))
    me = planned()
    assert me.window.toolbar.title.text() == "March 7–13"
    assert "Tue Mar 9, 10–11 am" in texts(me.open(me.tiles("Review")[0]))
    assert formats.localised('"Bus 17:05" moved to 17:05.') == '"Bus 17:05" moved to 5:05 pm.'


def test_titles_stay_plain_text(planned):
    me = planned("<b>x</b> &y 30 min today")
    tile = me.tiles("<b>x</b> &y")[0]
    point = me.box(tile).center()
    QApplication.sendEvent(me.grid, QHelpEvent(QHelpEvent.Type.ToolTip, point, me.grid.mapToGlobal(point)))
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText().startswith("<b>x</b> &y\n")
    QToolTip.hideText()
    assert "<b>x</b> &y" in texts(me.open(tile))
    assert {label.textFormat().name for label in me.window.findChildren(QLabel) if "<b>" in label.text()} == {
        "PlainText"
    }


def test_all_that_the_tab_key_reaches_has_a_name(planned):
    me = planned("write report 1 h by Wednesday")
    me.enter("move the report to Tuesday 2pm")
    reached = []
    while (widget := QApplication.focusWidget()) not in reached:
        reached.append(widget)
        me.press("Tab")
    assert {me.grid, me.line, me.window.sidebar.lists, me.panels.panel.apply} <= set(reached)
    assert all(one.accessibleName() or (isinstance(one, QAbstractButton) and one.text()) for one in reached)


def test_a_small_window_gives_the_week_room_beside_a_preview(start):
    me = start()
    me.window.resize(1024, 640)
    me.enter("lunch every day")
    assert me.window.size().toTuple() == (1024, 640)
    assert me.grid.width() > 650
    assert me.window.rect().contains(me.window.area_of(find(me.window, "Apply")))
    me.click("Apply")
    assert me.window.sidebar.isVisible()


def test_view_layout_and_appearance_are_remembered(start):
    me = start()

    def ground():
        return QWidget.grab(me.window).toImage().pixelColor(2, 2).name()

    assert ground() == colours(dark=False)["window"]
    me.press("Ctrl+1", "Ctrl+B", "Ctrl+-")
    height = me.grid.hour_height
    me.click("Menu")
    me.choose("Appearance")
    me.until(lambda: QApplication.activePopupWidget().title())
    me.choose("Dark")
    me.window.close()
    me = start()
    assert (len(me.window.days), me.window.sidebar.isVisible(), me.grid.hour_height) == (1, False, height)
    assert ground() == colours(dark=True)["window"]


def test_f6_goes_round_the_parts_of_the_window(planned):
    me = planned("lunch every day")
    me.window.resize(1700, 900)
    me.press("Ctrl+J")
    reached = []
    for _ in range(5):
        me.press("F6")
        reached.append(QApplication.focusWidget())
    assert reached == [find(me.window, "Chat"), me.line, me.window.sidebar.lists, me.todos, me.grid]


def test_a_block_that_was_left_unticked_is_no_part_of_its_todo(planned, ctx):
    me = planned("write report 12 h")
    first = me.tiles("write report")[0]
    assert first.part.startswith("1/")
    ctx.clock.set(to_moment(first.span.start, ctx.zone) + ONE_DAY)
    me.press("Ctrl+R", "Ctrl+Return")
    assert me.tiles("write report")[0].part == ""
    assert me.tiles("write report")[-1].part


def test_a_day_out_of_the_office_is_not_a_full_day(start, ctx, tmp_path):
    away = vevent("DTSTART;VALUE=DATE:20270310|X-MICROSOFT-CDO-BUSYSTATUS:OOF", "Holiday")
    (tmp_path / "away.ics").write_text(vcalendar(away), encoding="utf-8", newline="")
    me = start()
    me.drop(tmp_path / "away.ics")
    wednesday = me.session.overview.days[2]
    assert (wednesday.working, wednesday.booked_minutes) == ((), 0)


def test_a_short_block_before_a_meeting_grows_upwards_where_that_is_free():
    assert legible([Span(50, 60), Span(60, 120)], 15, 1440) == [Span(45, 60), Span(60, 120)]
    assert legible([Span(0, 50), Span(50, 60)], 15, 1440) == [Span(0, 50), Span(50, 65)]
