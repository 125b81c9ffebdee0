"""`dayloom items`, `rules`, `undo` and `redo`: the commands that edit what is stored."""

from argparse import Namespace
from typing import Any

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.item import Item, Wait
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    items = commands.group("items", "list, edit, finish or delete your events, habits and ToDos", _list)
    items.add("list", "list them, finished ToDos too", _list).set_defaults(finished=True)
    edit = items.add("edit", "set fields, such as due=2027-03-12 chunk_minutes=45", _edit)
    for parser in (edit, items.add("done", "mark a ToDo as done", _done), items.add("delete", "delete one", _delete)):
        parser.add_argument("name", metavar="NAME", help="its title or id")
    edit.add_argument("assignments", nargs="+", metavar="FIELD=VALUE", help="an empty value clears the field")

    rules = commands.group("rules", "list or remove days off, pins, skips and other standing rules", _rules)
    rules.add("remove", "remove one", _remove_rule).add_argument("id", metavar="ID")

    commands.add("undo", "take back the last change, in the calendar too", _undo)
    commands.add("redo", "make the last undone change again", _redo)


def _list(ctx: Context, args: Namespace) -> Output:
    stored = sorted(ctx.state.items.values(), key=lambda item: (item.kind, str(item.date), item.title))
    documents = _documents(ctx, [item for item in stored if not item.done or "finished" in args])
    text = "\n".join(map(_line, documents)) or 'Nothing yet. Add something: dayloom add "lunch every day"'
    return Output(text, documents)


def _edit(ctx: Context, args: Namespace) -> Output:
    done = api.edit_named(ctx, args.name, args.assignments)
    [document] = _documents(ctx, [done.result])
    return Output(_line(document), document, done.warnings)


def _done(ctx: Context, args: Namespace) -> Output:
    done = api.finish_named(ctx, args.name)
    return Output(f"Done: {done.result.title}", {"id": done.result.id}, done.warnings)


def _delete(ctx: Context, args: Namespace) -> Output:
    done = api.delete_named(ctx, args.name)
    return Output(f"Deleted: {done.result.title}", {"id": done.result.id}, done.warnings)


def _documents(ctx: Context, items: list[Item]) -> list[dict[str, Any]]:
    assumed = api.assumed_fields(ctx, ctx.state, items)
    return [
        api.as_json(item) | {"waits": [wait._asdict() for wait in item.waits], "assumed": own}
        for item, own in zip(items, assumed, strict=True)
    ]


def _line(item: dict[str, Any]) -> str:
    unsaid = {"id", "kind", "title", "notes", "created", "source", "zone", "links", "parent", "assumed"}
    unsaid.add("interval" if item["interval"] == 1 else "")
    item = item | {"waits": [Wait(**wait).text for wait in item["waits"]]}
    facts = [
        f"{name}={','.join(map(str, value)) if isinstance(value, list) else str(value).removesuffix(':00')}"
        for name, value in item.items()
        if value and name not in unsaid
    ]
    if area := item["assumed"].get("area"):
        facts.append(f"({area}, assumed)")
    return f"{item['id']}  {item['kind']:<5}  {item['title']}  {' '.join(facts)}".rstrip()


def _rules(ctx: Context, args: Namespace) -> Output:
    found = api.standing_rules(ctx.state, ctx.now)
    text = "\n".join(f"{one.rule.id}  {one.title}: {one.detail}" for one in found)
    data = [{"id": one.rule.id, "title": one.title, "detail": one.detail} for one in found]
    return Output(text or 'No rules. Make one in words: dayloom ask "no work on Friday after 1pm"', data)


def _remove_rule(ctx: Context, args: Namespace) -> Output:
    for one in api.standing_rules(ctx.state, ctx.now):
        if one.rule.id == args.id:
            api.remove_rule(ctx, one)
            return Output(f"Removed: {one.title}", {"id": args.id})
    raise InvalidInput(f'There is no rule "{args.id}". `dayloom rules` lists them.')


def _undo(ctx: Context, args: Namespace) -> Output:
    step = api.undo(ctx)
    return Output(f"Undone: {step.label}" if step.label else "Nothing to undo.", {"undone": step.label}, step.warnings)


def _redo(ctx: Context, args: Namespace) -> Output:
    step = api.redo(ctx)
    return Output(f"Redone: {step.label}" if step.label else "Nothing to redo.", {"redone": step.label}, step.warnings)
