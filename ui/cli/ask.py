"""`dayloom ask`: changes the plan, or answers a question about it."""

from argparse import Namespace
from typing import TYPE_CHECKING

from ui.cli.output import Commands, Output

if TYPE_CHECKING:
    from core.assistant.context import Context


def register(commands: Commands) -> None:
    parser = commands.add("ask", "change the plan, or ask about it, in plain words", _ask)
    parser.add_argument("text", metavar="TEXT", nargs="+")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and store nothing")


def _ask(ctx: "Context", args: Namespace) -> Output:
    from core.assistant.chat import ask

    answer = ask(ctx, " ".join(args.text), args.dry_run)
    lines = [answer.reply]
    if args.dry_run and answer.changes:
        lines.append("This was a dry run: nothing was stored.")
    elif answer.edits or answer.replan:
        lines.append("`dayloom plan --write` puts this in your calendar.")
    document = {
        "understood": answer.understood,
        "reply": answer.reply,
        "changes": answer.changes,
        "options": answer.options,
    }
    return Output("\n".join(lines), document)
