"""`dayloom ask` and `dayloom say`"""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.reading import Answer
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    ask = commands.add("ask", "change the plan, or ask about it, in plain words", _ask)
    say = commands.add("say", "add, change or ask, whichever the words mean, as the window's line does", _say)
    for parser in (ask, say):
        parser.add_argument("text", metavar="TEXT", nargs="+")
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and store nothing")


def _ask(ctx: Context, args: Namespace) -> Output:
    return _output(api.ask(ctx, " ".join(args.text), args.dry_run), args)


def _say(ctx: Context, args: Namespace) -> Output:
    return _output(api.say(ctx, " ".join(args.text), args.dry_run), args)


def _output(answer: Answer, args: Namespace) -> Output:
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
