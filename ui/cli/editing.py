"""`dayloom items`, `rules`, `undo` and `redo`: the commands that edit what is stored."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from typing import Any

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.item import Item, Wait
from core.domain.time import day_text
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    filters = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    filters.add_argument("--project", metavar="NAME", help="only those of this project")
    filters.add_argument("--tag", help="only those with this tag")
    filters.add_argument("--parent", metavar="NAME", help="only the subtasks of this ToDo")
    items = commands.group("items", "list, edit, finish or delete your events, habits and ToDos", _list, filters)
    items.add("list", "list them, finished ToDos too", _list, filters).set_defaults(finished=True)
    edit = items.add("edit", "set fields, such as due=2027-03-12 project=Launch tags=calls,quick", _edit)
    done, reopen = items.add("done", "mark a ToDo as done", _done), items.add("reopen", "open a ToDo again", _reopen)
    for parser in (edit, done, reopen, items.add("delete", "delete one, with its subtasks", _delete)):
        parser.add_argument("name", metavar="NAME", help="its title or id")
    edit.add_argument("assignments", nargs="+", metavar="FIELD=VALUE", help="an empty value clears the field")

    rules = commands.group("rules", "list or remove days off, pins, skips and other standing rules", _rules)
    rules.add("remove", "remove one", _remove_rule).add_argument("id", metavar="ID")

    commands.add("undo", "take back the last change, in the calendar too", _undo)
    commands.add("redo", "make the last undone change again", _redo)


def _list(ctx: Context, args: Namespace) -> Output:
    state, filters = ctx.state, [vars(args).get(name) for name in ("project", "tag", "parent")]
    items = [item for item in api.listed_items(state, *filters) if not item.done or "finished" in args]
    documents, shown = _documents(ctx, items), {item.id for item in items}
    depths = (sum(one.id in shown for one in state.ancestors(item)) for item in items)
    nothing = "Nothing like that." if any(filters) else 'Nothing yet. Add something: dayloom add "lunch every day"'
    return Output("\n".join(map(_line, documents, depths)) or nothing, documents)


def _edit(ctx: Context, args: Namespace) -> Output:
    done = api.edit_named(ctx, args.name, args.assignments)
    [document] = _documents(ctx, [done.result])
    return Output(_line(document), document, done.warnings)


def _done(ctx: Context, args: Namespace) -> Output:
    done = api.finish_named(ctx, args.name)
    now, text = ctx.state.items.get(done.result.id), f"Done: {done.result.title}"
    if now and now.recurs and not now.done:
        text += f". The next is on {day_text(now.due or now.recurs.day)}."
    return Output(text, {"id": done.result.id}, done.warnings)


def _reopen(ctx: Context, args: Namespace) -> Output:
    done = api.reopen_named(ctx, args.name)
    return Output(f"Open: {done.result.title}", {"id": done.result.id}, done.warnings)


def _delete(ctx: Context, args: Namespace) -> Output:
    done = api.delete_named(ctx, args.name)
    return Output(f"Deleted: {done.result.title}", {"id": done.result.id}, done.warnings)


def _documents(ctx: Context, items: list[Item]) -> list[dict[str, Any]]:
    state = ctx.state
    assumed = api.assumed_fields(ctx, state, items)
    return [
        api.as_json(item)
        | {"waits": [wait._asdict() for wait in item.waits], "assumed": own}
        | {"recurs": item.recurs and item.recurs.rule}
        | {"project": project.name if (project := state.project_of(item)) else None}
        for item, own in zip(items, assumed, strict=True)
    ]


def _line(item: dict[str, Any], depth: int = 0) -> str:
    unsaid = {"id", "kind", "title", "notes", "created", "source", "zone", "links", "parent", "rank", "assumed"}
    unsaid.add("interval" if item["interval"] == 1 else "")
    item = item | {"waits": [Wait(**wait).text for wait in item["waits"]]}
    facts = [
        f"{name}={','.join(map(str, value)) if isinstance(value, list) else str(value).removesuffix(':00')}"
        for name, value in item.items()
        if value and name not in unsaid
    ]
    if area := item["assumed"].get("area"):
        facts.append(f"({area}, assumed)")
    return f"{item['id']}  {item['kind']:<5}  {'  ' * depth}{item['title']}  {' '.join(facts)}".rstrip()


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
