"""`dayloom export`."""

from argparse import Namespace
from typing import TYPE_CHECKING

from core.domain.paths import typed_path
from ui.cli.output import Commands, Output

if TYPE_CHECKING:
    from core.assistant.context import Context


def register(commands: Commands) -> None:
    parser = commands.add("export", "write the applied plan and your own events to one .ics file", _export)
    parser.add_argument("file", metavar="FILE")


def _export(ctx: "Context", args: Namespace) -> Output:
    from core.assistant.calendars.export import export

    path = typed_path(args.file)
    done = export(ctx, path)
    text = f"Wrote {done.entries} {'entry' if done.entries == 1 else 'entries'} to {path}."
    return Output(text, {"file": str(path), "entries": done.entries}, done.warnings)
