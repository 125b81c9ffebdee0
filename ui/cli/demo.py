"""`dayloom demo`"""

from argparse import Namespace

from core.assistant.context import Context
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    commands.add("demo", "fill an empty home with a sample week around today", _demo)


def _demo(ctx: Context, args: Namespace) -> Output:
    from core.assistant.settings.demo import load_demo

    warnings = load_demo(ctx)
    text = "Loaded a sample week and planned it. See it with `dayloom plan`, or take it back with `dayloom undo`."
    return Output(text, {"items": len(ctx.store.load().items)}, warnings)
