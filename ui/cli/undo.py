"""`dayloom undo` and `dayloom redo`"""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    commands.add("undo", "take back the last change, in the calendar too", _undo)
    commands.add("redo", "make the last undone change again", _redo)


def _undo(ctx: Context, args: Namespace) -> Output:

    step = api.undo(ctx)
    return Output(f"Undone: {step.label}" if step.label else "Nothing to undo.", {"undone": step.label}, step.warnings)


def _redo(ctx: Context, args: Namespace) -> Output:

    step = api.redo(ctx)
    return Output(f"Redone: {step.label}" if step.label else "Nothing to redo.", {"redone": step.label}, step.warnings)
