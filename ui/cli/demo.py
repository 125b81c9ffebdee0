"""`dayloom demo`"""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    commands.add("demo", "fill an empty home with a sample week around today", _demo)


def _demo(ctx: Context, args: Namespace) -> Output:
    warnings = api.load_demo(ctx)
    text = "Loaded a sample week and planned it. See it with `dayloom plan`, or take it back with `dayloom undo`."
    return Output(text, {"items": len(ctx.state.items)}, warnings)
