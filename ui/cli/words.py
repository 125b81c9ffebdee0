"""`dayloom add`, `ask` and `say`: the commands that take plain words."""

import datetime as dt
from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.reading import Answer, Reading
from core.domain.state import Put, State
from ui.cli.output import Commands, Output, read_text

_MAX_BYTES = 2_000_000
_TIMES = ("date", "start", "end")
_LINKS = ("after", "before", "needs")


def register(commands: Commands) -> None:
    parser = commands.add("add", "add an event, habit or ToDo from plain words", _add)
    parser.add_argument("text", metavar="TEXT", nargs="+", help="the words, or - for one item a line of standard input")
    parser.add_argument("--dry-run", action="store_true", help="show what is understood, and store nothing")
    parser.add_argument("--keep-words", action="store_true", help="keep words that were not used in the title")
    parser.add_argument("--project", metavar="NAME", help="put it in this project")
    parser.add_argument("--parent", metavar="NAME", help="make it a subtask of this ToDo")

    ask = commands.add("ask", "change the plan, or ask about it, in plain words", _ask)
    say = commands.add("say", "add, change or ask, whichever the words mean, as the window's line does", _say)
    for parser in (ask, say):
        parser.add_argument("text", metavar="TEXT", nargs="+", help="the words, or - to read them from standard input")
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and store nothing")


def _add(ctx: Context, args: Namespace) -> Output:
    piped = args.text == ["-"]
    lines = _lines(read_text("-", _MAX_BYTES)) if piped else [" ".join(args.text)]
    done = api.add(ctx, lines, args.dry_run, project=args.project, parent=args.parent, keep_words=args.keep_words)
    readings = done.result
    if not piped and readings[0].error:
        raise InvalidInput(_refusal(readings[0]))
    records = (record for reading in readings for record in (reading.project, *reading.items) if record)
    state = ctx.state.after(map(Put, records))  # a dry run has stored none of them
    if args.json:
        assumed = api.assumed_fields(ctx, state, [reading.item for reading in readings])
        documents = [_document(reading) | {"assumed": own} for reading, own in zip(readings, assumed, strict=True)]
        return Output("", documents if piped else documents[0], done.warnings)
    reports = (_report(ctx, state, reading, args.dry_run) for reading in readings if reading.text.strip())
    return Output("\n".join(filter(None, reports)), warnings=done.warnings)


def _refusal(reading: Reading) -> str:
    return f"{reading.error} `add --keep-words` keeps it." if reading.unused else reading.error or ""


def _lines(text: str) -> list[str]:
    """Only real line ends count, so that the answers stay in step with the input."""
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n") if text else []


def _document(reading: Reading) -> dict[str, object]:
    document = {name: _plain(name, value) for name, value in reading.said.items()}
    document["words"] = [
        {"text": reading.text[chip.start : chip.end], "field": chip.field, "means": chip.label}
        for chip in reading.chips
    ]
    if reading.more:
        document["also"] = [
            {name: _plain(name, value) for name in (*reading.said, *_TIMES) if (value := getattr(item, name))}
            for item in reading.more
        ]
    if reading.unused:
        document["unused"] = [reading.text[start:end] for start, end in reading.unused]
    document |= {"heading": True} if reading.heading else {}
    return document | ({"error": reading.error} if reading.error else {})


def _plain(name: str, value: object) -> object:
    if name in _LINKS and isinstance(value, tuple):
        return ", ".join(value)
    if name == "waits" and isinstance(value, tuple):
        return [wait._asdict() for wait in value]
    if isinstance(value, dt.time):
        return f"{value:%H:%M}"
    return value.isoformat() if isinstance(value, dt.date) else value


def _report(ctx: Context, state: State, reading: Reading, dry_run: bool) -> str:
    if reading.heading:
        return f"Heading: {reading.said['title']}" if reading.said["title"] else ""
    if not reading.item:
        return f"Not added: {reading.text.strip()[:80]}\n  {_refusal(reading)}"
    verb = "Would add" if dry_run else "Added"
    report = "\n".join(f"{verb} {api.describe_item(item, reading.project)}." for item in reading.items)
    assumed = [] if reading.item.done else api.assumptions(ctx, state, reading.item)
    return f"{report}\n  Assumed: {'; '.join(assumed)}." if assumed else report


def _words(args: Namespace) -> str:
    return read_text("-", _MAX_BYTES).strip() if args.text == ["-"] else " ".join(args.text)


def _ask(ctx: Context, args: Namespace) -> Output:
    return _answered(api.ask(ctx, _words(args), args.dry_run), args)


def _say(ctx: Context, args: Namespace) -> Output:
    return _answered(api.say(ctx, _words(args), args.dry_run), args)


def _answered(answer: Answer, args: Namespace) -> Output:
    lines = [answer.reply]
    if args.dry_run and (answer.changes or answer.preview):
        lines.append("This was a dry run: nothing was stored.")
    elif answer.preview:
        lines.append("`dayloom ask yes` stores this.")
    elif answer.edits or answer.replan:
        lines.append("`dayloom plan --write` applies this.")
    document = {
        "understood": answer.understood,
        "reply": answer.reply,
        "changes": answer.changes,
        "options": answer.options,
        "preview": answer.preview,
    }
    return Output("\n".join(lines), document)
