"""`dayloom items`"""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from core.assistant.context import Context
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    items = commands.group("items", "list, edit, finish or delete your events, habits and ToDos", _list)
    items.add("list", "list them, finished ToDos too", _list).set_defaults(finished=True)
    edit = items.add("edit", "set fields, such as due=2027-03-12 chunk_minutes=45", _edit)
    for parser in (edit, items.add("done", "mark a ToDo as done", _done), items.add("delete", "delete one", _delete)):
        parser.add_argument("name", metavar="NAME", help="its title or id")
    edit.add_argument("assignments", nargs="+", metavar="FIELD=VALUE", help="an empty value clears the field")


def _list(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.fields import as_json

    stored = sorted(ctx.store.load().items.values(), key=lambda item: (item.kind, str(item.date), item.title))
    documents = [as_json(item) for item in stored if not item.done or "finished" in args]
    text = "\n".join(map(_line, documents)) or 'Nothing yet. Add something: dayloom add "lunch every day"'
    return Output(text, documents)


def _edit(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.editing import change, put_item
    from core.assistant.items.fields import as_json, find_item, read_fields

    state = ctx.store.load()
    item = find_item(state, args.name)
    item = replace(item, **read_fields(item, args.assignments))
    change(ctx, f"Edit {item.title}", put_item(ctx, state, item))
    return Output(_line(as_json(item)), as_json(item))


def _done(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.editing import change, finish_item
    from core.assistant.items.fields import find_item

    state = ctx.store.load()
    item = find_item(state, args.name)
    change(ctx, f"Finish {item.title}", finish_item(ctx, state, item))
    return Output(f"Done: {item.title}", {"id": item.id})


def _delete(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.editing import change, delete_item
    from core.assistant.items.fields import find_item

    state = ctx.store.load()
    item = find_item(state, args.name)
    change(ctx, f"Delete {item.title}", delete_item(state, item))
    return Output(f"Deleted: {item.title}", {"id": item.id})


def _line(item: dict[str, Any]) -> str:
    unsaid = {"id", "kind", "title", "notes", "created", "source", "zone", "interval" if item["interval"] == 1 else ""}
    facts = [
        f"{name}={','.join(value) if isinstance(value, list) else str(value).removesuffix(':00')}"
        for name, value in item.items()
        if value and name not in unsaid
    ]
    return f"{item['id']}  {item['kind']:<5}  {item['title']}  {' '.join(facts)}".rstrip()
