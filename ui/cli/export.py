"""`dayloom export`."""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.paths import typed_path
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    parser = commands.add("export", "write the applied plan and your own events to one .ics file", _export)
    parser.add_argument("file", metavar="FILE")


def _export(ctx: Context, args: Namespace) -> Output:

    path = typed_path(args.file)
    done = api.export(ctx, path)
    text = f"Wrote {done.entries} {'entry' if done.entries == 1 else 'entries'} to {path}."
    return Output(text, {"file": str(path), "entries": done.entries}, done.warnings)
