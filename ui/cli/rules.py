"""`dayloom rules`"""

from argparse import Namespace

from core.assistant.context import Context
from core.domain.errors import InvalidInput
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    rules = commands.group("rules", "list or remove days off, pins, skips and other standing rules", _list)
    rules.add("remove", "remove one", _remove).add_argument("id", metavar="ID")


def _list(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.rules import standing_rules

    found = standing_rules(ctx.store.load(), ctx.clock.now())
    text = "\n".join(f"{one.rule.id}  {one.title}: {one.detail}" for one in found)
    data = [{"id": one.rule.id, "title": one.title, "detail": one.detail} for one in found]
    return Output(text or 'No rules. Make one in words: dayloom ask "no work on Friday after 1pm"', data)


def _remove(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.rules import remove_rule, standing_rules

    for one in standing_rules(ctx.store.load(), ctx.clock.now()):
        if one.rule.id == args.id:
            remove_rule(ctx, one)
            return Output(f"Removed: {one.title}", {"id": args.id})
    raise InvalidInput(f'There is no rule "{args.id}". `dayloom rules` lists them.')
