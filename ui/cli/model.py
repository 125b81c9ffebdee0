"""`dayloom model` and `dayloom memory`"""

import getpass
import shlex
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import asdict

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.sense import Memory
from core.domain.settings import ModelSettings
from ui.cli.output import Commands, Output, read_text

_MAX_KEY_BYTES = 1_000_000


def register(commands: Commands) -> None:
    model = commands.group("model", "show, set or test the language model; there is none unless you set one", _show)
    switch = model.add("set", "use this model from now on", _set)
    switch.add_argument("url", metavar="SERVER", help="an address ending in /v1, or ollama, lmstudio, llamacpp, openai")
    switch.add_argument("name", metavar="NAME", help="the model's name on that server")
    switch.add_argument("--key", action="store_true", help="ask for the key, or read it from standard input")
    switch.add_argument("--timeout", type=int, default=ModelSettings.timeout_seconds, metavar="SECONDS")
    model.add("find", "list the models of a running Ollama or LM Studio on this computer", _find)
    model.add("test", "ask it one question that holds none of your data", _test)
    model.add("off", "stop using it, and remove its key", _off)

    memory = commands.group("memory", "show or forget what Dayloom has learned about you", _list)
    memory.add("list", "show all of it", _list)
    forget = memory.add("forget", "forget one subject, one entry, or everything", _forget)
    forget.add_argument("name", nargs="+", metavar="WHAT", help='a subject, an id, or "all"')


def _show(ctx: Context, args: Namespace) -> Output:
    settings = ctx.state.settings
    if not (model := ctx.model_settings(settings)):
        text = "No model is set, and nothing is sent to one. To set one: dayloom model set ollama qwen3:8b"
        return Output(f"{text}\n\nWith a model:\n{api.disclosure('')}", {"model": None})
    overridden = settings.model and (settings.model.url, settings.model.name) != (model.url, model.name)
    return Output(
        f"Using {model.name} at {model.url}, waiting up to {model.timeout_seconds} s.\n\n{api.disclosure(model.url)}",
        {"model": asdict(model), "sends": api.disclosure(model.url)},
        ["DAYLOOM_LLM_URL or DAYLOOM_LLM_MODEL is set, and comes before the stored model."] if overridden else [],
    )


def _set(ctx: Context, args: Namespace) -> Output:
    model = api.checked(ModelSettings(url=args.url, name=args.name, timeout_seconds=args.timeout))
    api.switch_on(ctx, model, _read_key() if args.key else None)
    shown = _show(ctx, args)
    return Output(f"{shown.text}\n\nNothing has been sent yet. Try it: dayloom model test", shown.data, shown.warnings)


def _read_key() -> str:
    """Never from the command line, which other users and the shell's history can see."""
    key = getpass.getpass("Key: ") if sys.stdin.isatty() else read_text("-", _MAX_KEY_BYTES)
    if not key.strip():
        raise InvalidInput("No key was given. Leave out --key for a server that needs none.")
    return key


def _find(ctx: Context, args: Namespace) -> Output:
    found = api.find_models(ctx)
    lines = [f"  dayloom model set {one.server} {shlex.quote(one.name)}" for one in found]
    return Output(
        "\n".join(["To use a model on this computer, run its line:", *lines]), [one._asdict() for one in found]
    )


def _test(ctx: Context, args: Namespace) -> Output:
    result = api.check_connection(ctx)
    return Output(result, {"works": True, "message": result})


def _off(ctx: Context, args: Namespace) -> Output:
    api.switch_off(ctx)
    if still := ctx.model_settings(None):
        warning = "DAYLOOM_LLM_URL or DAYLOOM_LLM_MODEL still switches a model on. Unset them."
        return Output("The stored model and its key are removed.", {"model": asdict(still)}, [warning])
    return Output("The model is off, and its key is removed.", {"model": None})


def _list(ctx: Context, args: Namespace) -> Output:
    nothing = 'Nothing is remembered yet. Tell Dayloom: dayloom ask "I think best in the morning"'
    return _listing(api.memories(ctx.state), "", nothing)


def _forget(ctx: Context, args: Namespace) -> Output:
    name = " ".join(args.name)
    if name == "all":
        chosen = api.forget_all(ctx)
    else:
        api.forget(ctx, chosen := api.memories_named(ctx.state, name))
    return _listing(chosen, "Forgotten:\n", "Nothing was remembered.")


def _listing(memories: Sequence[Memory], heading: str, nothing: str) -> Output:
    rows = [
        {"id": one.id, "subject": one.subject, "basis": one.basis, "text": api.describe_memory(one)} for one in memories
    ]
    return Output(heading + "\n".join(f"{row['id']}  {row['text']}" for row in rows) if rows else nothing, rows)
