"""`dayloom solve`: the planner alone, from problems to plans."""

import json
from argparse import Namespace
from typing import TYPE_CHECKING

from core.domain.settings import ENGINES
from ui.cli.output import Commands, Output, read_text

if TYPE_CHECKING:
    from core.assistant.context import Context

MAX_BYTES = 100_000_000


def register(commands: Commands) -> None:
    parser = commands.add("solve", "Solve one JSON problem a line, and print one plan a line.", _solve)
    parser.add_argument("file", metavar="FILE", help="a JSON Lines file, or - for standard input")
    parser.add_argument("--engine", choices=ENGINES, default="hybrid", help="the planner (default: hybrid)")


def _solve(ctx: "Context", args: Namespace) -> Output:
    from core.assistant.plan.solve import solve_lines

    plans = solve_lines(ctx, read_text(args.file, MAX_BYTES), args.engine)
    notes = dict.fromkeys(note for plan in plans for note in plan["notes"])
    return Output("\n".join(map(json.dumps, plans)), warnings=list(notes))
