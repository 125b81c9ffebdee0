import datetime as dt

import pytest

from core.assistant.chat.line import say
from core.assistant.views.review import week_in_review
from core.domain.block import Block
from core.domain.item import Item
from core.domain.project import Project
from core.domain.rule import Credit
from core.domain.state import Put
from core.domain.time import Span, minute_at


def march(day):
    return dt.date(2027, 3, day)


@pytest.fixture(autouse=True)
def a_week_and_a_half(ctx):
    """It is Wednesday the 10th, half way through a meeting."""
    ctx.clock.set("2027-03-10T10:30")
    launch = Project(name="Q2 launch", area="work")
    brief = Item(title="Write the brief", project=launch.id)
    outline = Item(title="Outline", parent=brief.id, tags=("writing",), done=march(2))

    def block(todo, day, status):
        start = minute_at(march(day), dt.time(16), ctx.zone)
        span = Span(start, start + 60)
        return Block(id=f"b{day}", item=todo.id, task=todo.id, title=todo.title, kind="todo", span=span, status=status)

    def event(title, day, start, end):
        return Item(title=title, kind="event", date=march(day), start=dt.time(start), end=dt.time(end))

    records = [
        *(launch, brief, outline, Credit(item=brief.id, task=brief.id, day=march(9), minutes=20)),
        *(block(outline, 2, "done"), block(brief, 8, "done"), block(brief, 9, "planned"), block(brief, 11, "planned")),
        *(event("1:1 Ana", 3, 10, 12), event("Budget", 3, 11, 13), event("1:1 Bo", 10, 10, 11)),
        event("Football", 6, 10, 12),
    ]
    ctx.store.commit(map(Put, records), "Arrange")


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("how much time did I spend on the launch project last week?", "1 h on Q2 launch last week."),
        ("how long have I worked on the brief this month", '2 h 20 min on "Write the brief" from Mon 1 Mar to'),
        ("time spent on #writing since 1 March", "1 h on #writing from Mon 1 Mar to Wed 10 Mar."),
        ("how many hours did I spend in meetings last week", "3 h in meetings last week."),
        ("how long was I in meetings today", "30 min in meetings today.\n30 min is still to come."),
        ("how many hours did I spend on 1:1s in the last 10 days", '2 h 30 min on "1:1 Ana" and 1 other like it'),
        ("how many hours did I work on Monday", "1 h on work things on Mon 8 Mar."),
        ("how long did I spend on football on the 6th", '2 h on "Football" on Sat 6 Mar.'),
        ("how many hours did I spend on launch in February", "No time on Q2 launch from Mon 1 Feb to Sun 28 Feb."),
        ("where did my time go last week", "Your time last week:\n  3 h  Meetings\n  2 h  Other events\n  1 h  Q2"),
        ("how many hours did I spend on unicorns", 'No project, tag, ToDo or habit is called "unicorns"'),
        ("how many hours did I spend on launch in the last 900 days", "Time can be added up for a year at most."),
    ],
)
def test_questions_about_time_spent(ctx, question, reply):
    answer = say(ctx, question)
    assert answer.reply.startswith(reply) and not answer.edits


def test_the_answer_has_the_figures_of_the_review(ctx):
    launch = next(share for share in week_in_review(ctx, march(8)).shares if share.project)
    assert (launch.done_minutes, launch.ahead_minutes) == (80, 60)
    assert say(ctx, "How many hours did I spend on Q2 launch?").reply.splitlines() == [
        "1 h 20 min on Q2 launch this week.",
        "Another 1 h was planned and is not ticked off, so it does not count.",
        "1 h is still to come.",
        "2 h 20 min in all, with the weeks before.",
    ]
