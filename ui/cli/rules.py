"""`dayloom rules`"""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    rules = commands.group("rules", "list or remove days off, pins, skips and other standing rules", _list)
    rules.add("remove", "remove one", _remove).add_argument("id", metavar="ID")


def _list(ctx: Context, args: Namespace) -> Output:

    found = api.standing_rules(ctx.state, ctx.now)
    text = "\n".join(f"{one.rule.id}  {one.title}: {one.detail}" for one in found)
    data = [{"id": one.rule.id, "title": one.title, "detail": one.detail} for one in found]
    return Output(text or 'No rules. Make one in words: dayloom ask "no work on Friday after 1pm"', data)


def _remove(ctx: Context, args: Namespace) -> Output:

    for one in api.standing_rules(ctx.state, ctx.now):
        if one.rule.id == args.id:
            api.remove_rule(ctx, one)
            return Output(f"Removed: {one.title}", {"id": args.id})
    raise InvalidInput(f'There is no rule "{args.id}". `dayloom rules` lists them.')
