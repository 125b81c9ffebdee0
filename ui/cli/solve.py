"""`dayloom solve`: the planner alone, from problems to plans."""

import json
from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.settings import ENGINES
from ui.cli.output import Commands, Output, read_text

MAX_BYTES = 100_000_000


def register(commands: Commands) -> None:
    parser = commands.add("solve", "Solve one JSON problem a line, and print one plan a line.", _solve)
    parser.set_defaults(stores_nothing=True)
    parser.add_argument("file", metavar="FILE", help="a JSON Lines file, or - for standard input")
    parser.add_argument("--engine", choices=ENGINES, default="hybrid", help="the planner (default: hybrid)")


def _solve(ctx: Context, args: Namespace) -> Output:
    plans = api.solve_lines(ctx, read_text(args.file, MAX_BYTES), args.engine)
    notes = dict.fromkeys(note for plan in plans for note in plan["notes"])
    return Output("\n".join(map(json.dumps, plans)), warnings=list(notes))
