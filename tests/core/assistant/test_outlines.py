"""#names in a line, and pasted outlines."""

import random

import pytest

from core.assistant import api
from core.assistant.items.add import understand
from core.assistant.items.filing import MAX_DEPTH
from core.language.outline import read_outline
from tests.core.assistant.test_projects import project
from tests.support.plans import FRI, MON, WED


def pasted(ctx, text):
    """Each item as its path, such as "Launch:Deck/Slides", with an x if it is done."""
    readings = api.add(ctx, text.splitlines()).result
    assert not [one.text for one in readings if one.refused and one.text.strip()]
    state, paths = ctx.state, []
    for item in state.items.values():
        inside = f"{state.project_of(item).name}:" if state.project_of(item) else ""
        paths.append(
            inside + "/".join(one.title for one in [*state.ancestors(item)[::-1], item]) + " x" * bool(item.done)
        )
    return paths


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Zephyr #q3-launch", {"title": "Zephyr", "project": "Q3 Launch"}),
        ("Zephyr for #Q3 launch #work", {"title": "Zephyr", "project": "Q3 Launch", "area": "work"}),
        ("#home Zephyr #1on1, #Home", {"title": "Zephyr", "tags": ("home", "1on1")}),
        ("fix the #monday bug #work-trip", {"title": "fix the bug", "tags": ("monday", "work-trip")}),
        ("買い物 #家", {"title": "買い物", "tags": ("家",)}),
        ("PR #1430 in C# for flat #4b", {"title": "PR #1430 in C# for flat #4b"}),
        ('read "on #tags" and https://a.example/#top', {"title": 'read "on #tags" and https://a.example/#top'}),
    ],
)
def test_a_name_is_the_area_a_project_or_a_tag(ctx, text, said):
    project(ctx, "Q3 Launch")
    assert understand(ctx, text).said == said | {"kind": "todo"}


def test_a_name_can_be_kept_in_the_title(ctx):
    (chip,) = understand(ctx, "post in #general").chips
    assert understand(ctx, "post in #general", [(chip.start, chip.end)]).item.title == "post in #general"


@pytest.mark.parametrize(
    "text",
    [
        "- Deck\n  - Slides\n    - Charts\n  - Script\n- Email",
        "Deck\n\tSlides\n\t\tCharts\n\tScript\n Email",
        "  * [ ] Deck\n\n      * [ ] Slides\n\t\t\t+ Charts\n     * [ ] Script\n  * [ ] **Email**",
        "1. Deck\n1.1 Slides\n1.1.1 Charts\n1.2. Script\n2) Email",
        "1. Deck\n   a. Slides\n      i. Charts\n   b) Script\n2. Email",
        "•\tDeck\no\tSlides\n▪\tCharts\no\tScript\n•\tEmail",
        "Deck\n\xa0\xa0Slides\n\u3000\u3000Charts\n\u3000Script\n---\nEmail",
        "# My tasks for 2027\n```\n- Deck:\n  - Slides\n    - Charts\n  - Script\n- Email\n```",
    ],
)
def test_every_way_to_indent(ctx, text):
    assert pasted(ctx, text) == ["Deck", "Deck/Slides", "Deck/Slides/Charts", "Deck/Script", "Email"]


@pytest.mark.parametrize(
    "heading",
    ["# Launch", "###Launch", "\x1b[1m# Launch\x1b[0m\0", "## **Launch** ##", "Launch:", "**Launch**", "Launch\n==="],
)
def test_a_heading_is_a_project_and_no_todo(ctx, heading):
    assert pasted(ctx, f"{heading}\n- Deck\n  - Slides") == ["Launch:Deck", "Launch:Deck/Slides"]
    api.undo(ctx)
    assert not ctx.state.projects and not ctx.state.items


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("- [x] Deck\n  - Slides\n  - [ ] Script\n☑ Email", ["Deck x", "Deck/Slides x", "Script", "Email x"]),
        ("[X] call Bob at 3pm\n~~Tax~~\n## Done\n- Bins", ["call Bob x", "Tax x", "Bins x"]),
        ("Garden:\n  Mow\nBins\n# Empty", ["Garden:Mow", "Bins"]),
        ("Deck\nbuy oat milk\n---\ncall Ann:\nBins", ["Deck", "buy oat milk", "call Ann", "Bins"]),
        ("1. Deck\n1.5 hours reading", ["Deck", "reading"]),
        ("# Launch\nDeck\n  dry run friday 3pm\n    Script", ["Launch:Deck", "Launch:dry run", "Launch:Deck/Script"]),
    ],
)
def test_ticks_and_what_only_looks_like_structure(ctx, text, paths):
    assert pasted(ctx, text) == paths


def test_headings_hand_down_what_they_say(ctx):
    hiring = project(ctx, "Hiring")
    sections = ["# Launch by friday #work", "Deck", "## Press", "Blog", "Advert #hiring", "# Personal", "## Wednesday"]
    pasted(
        ctx,
        "\n".join([*sections, "Bins", "Dentist 3pm", "# Someday", "Spanish", "Tax today", "# Notes 3 March", "Ask"]),
    )
    items, launch = {item.title: item for item in ctx.state.items.values()}, ctx.state.project_called("launch")
    assert (launch.due, launch.area, len(ctx.state.projects)) == (FRI, "work", 2)
    assert (items["Blog"].project, items["Blog"].tags, items["Advert"].project) == (launch.id, ("Press",), hiring.id)
    assert (items["Bins"].area, items["Bins"].date, items["Dentist"].date) == ("personal", WED, WED)
    assert (items["Spanish"].someday, items["Tax"].someday, items["Tax"].date) == (True, False, MON)
    assert items["Ask"].date is None


def test_the_parts_of_a_refused_line_and_very_deep_lines_are_kept(ctx):
    lines = ["Deck", "  Slides due 30 February", *(f"{'  ' * depth}Step" for depth in range(2, 20))]
    assert [one.refused for one in api.add(ctx, lines).result].count(True) == 1
    assert max(len(ctx.state.ancestors(item)) for item in ctx.state.items.values()) == MAX_DEPTH - 1


def test_any_lines_stand_under_earlier_ones():
    chance, pieces = random.Random(2), ["  ", "\t", "- ", "1.", "1.1 ", "#", "[x] ", "**", ":", "---", "a) ", "word"]
    for _ in range(500):
        lines = ["".join(chance.choices(pieces, k=chance.randrange(5))) for _ in range(6)]
        for index, (line, read) in enumerate(zip(lines, read_outline(lines), strict=True)):
            assert (read.under is None or read.under < index) and (read.heading or len(read.text) == len(line))
