"""Switching a model on and off. Nothing is sent anywhere until the user has done this."""

import time
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from core.assistant.context import Context, model_key
from core.assistant.plan.model_cache import end_rests
from core.assistant.settings.general import update_settings
from core.domain.errors import InvalidInput, ModelError
from core.domain.remote import is_loopback
from core.domain.settings import MAX_TIMEOUT_SECONDS, ModelSettings
from core.language.sense.asked import ask_about
from core.planning.engines import without_model
from core.ports import MODEL_QUIRKS

_PROBE = "Water the tomatoes"


class Preset(NamedTuple):
    label: str
    url: str
    needs_key: bool


PRESETS = {
    "ollama": Preset("Ollama", "http://localhost:11434/v1", needs_key=False),
    "lmstudio": Preset("LM Studio", "http://localhost:1234/v1", needs_key=False),
    "llamacpp": Preset("llama.cpp", "http://localhost:8080/v1", needs_key=False),
    "openai": Preset("OpenAI", "https://api.openai.com/v1", needs_key=True),
}
_SEARCHED = ("ollama", "lmstudio")  # not llama.cpp, whose port any program may have


class LocalModel(NamedTuple):
    server: str  # its key in `PRESETS`
    url: str
    name: str


def find_models(ctx: Context) -> list[LocalModel]:
    """Asks the usual addresses on this computer for their lists, and sends nothing else. Raises if it finds none."""
    offered = {server: ctx.list_models(PRESETS[server].url, ctx.watch) for server in _SEARCHED}
    found = [LocalModel(server, PRESETS[server].url, name) for server, names in offered.items() for name in names or ()]
    if found:
        return found
    if running := next((PRESETS[server].label for server, names in offered.items() if names is not None), None):
        raise ModelError(f"{running} is running, but has no chat model. Download one there, then look again.")
    raise ModelError(
        "Neither Ollama nor LM Studio listed its models. Start Ollama, or the server in LM Studio, then look again."
        " If yours has another port or needs a key, give its address yourself."
    )


def checked(model: ModelSettings) -> ModelSettings:
    """Tidied, with a preset's name replaced by its address."""
    url, name = model.url.strip(), model.name.strip()
    url = PRESETS[url.lower()].url if url.lower() in PRESETS else url.rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid or " " in url or not url.isprintable():
        raise InvalidInput(
            f"That is no server address. Give one like {PRESETS['ollama'].url}, or {', '.join(PRESETS)}."
        )
    if parts.username or parts.password or parts.query:
        raise InvalidInput("The address must hold no password or query. Give the key apart, to keep it in the keyring.")
    if not name or not name.isprintable():
        raise InvalidInput("The model needs its name, as its server lists it.")
    if not 1 <= model.timeout_seconds <= MAX_TIMEOUT_SECONDS:
        raise InvalidInput(f"The timeout can be 1 to {MAX_TIMEOUT_SECONDS} seconds.")
    return replace(model, url=url if parts.path else f"{url}/v1", name=name)


def disclosure(url: str) -> str:
    """What will be sent, and where to."""
    try:
        parts = urlsplit(url)
        host, scheme = parts.hostname or "the server", parts.scheme
    except ValueError:
        host, scheme = "the server", ""
    where = f"{host}, unencrypted" if scheme == "http" else host
    return (
        f"Sent to {'a server on this computer' if is_loopback(host) else where}:\n"
        "- titles of habits and ToDos that built-in knowledge is unsure of, once each\n"
        "- a request that Dayloom cannot surely read, with your last request, the time, and up to 40 titles"
        " of your own items; for that request, also your items' times and rules, and when you have meetings\n"
        "- an e-mail or notes that you paste for it to find ToDos in\n"
        "- if the solver takes all usual times from the model, the titles of all habits and ToDos\n"
        "- if the model writes the plan, one day's titles, times and places, meetings included, and your wishes\n"
        "- with a model's trip engine, the request and the travel options\n"
        "Never sent: stored notes, descriptions, attendees, calendar addresses and passwords."
    )


def check_connection(ctx: Context, model: ModelSettings | None = None, key: str | None = None) -> str:
    """Asks one question that holds none of the user's data. Tests a candidate without storing it, or the one in use."""
    settings = ctx.store.load().settings
    if model:
        model = checked(model)
        key = key or ctx.key_for(model.url, settings)
    ctx.store.write_notes(MODEL_QUIRKS, dict.fromkeys(ctx.store.notes(MODEL_QUIRKS, dict)))  # a server may be updated
    client = ctx.connect_model(model, key, ctx.watch) if model else ctx.model(settings)
    if client is None:
        raise InvalidInput("No model is set. Set one first, such as: dayloom model set ollama qwen3:8b")
    started = time.perf_counter()
    ask_about(client, [_PROBE])
    end_rests(ctx)
    return f"{client.name} works: it answered in {time.perf_counter() - started:.1f} s."


def switch_on(ctx: Context, model: ModelSettings, key: str | None = None) -> ModelSettings:
    """Without a new key, the stored one stays only if the server does."""
    model, settings = checked(model), ctx.store.load().settings
    if key and key.strip():
        ctx.secrets.put(model_key(model.url), key.strip())
    update_settings(ctx, f"Use the model {model.name}", lambda current: replace(current, model=model))
    if settings.model and settings.model.url != model.url:
        ctx.secrets.remove(model_key(settings.model.url))
    end_rests(ctx)
    return model


def switch_off(ctx: Context) -> None:
    """Also removes the key, and leaves an engine that needs a model."""
    settings = ctx.store.load().settings
    engine = without_model(settings.engine)
    update_settings(ctx, "Switch the model off", lambda current: replace(current, model=None, engine=engine))
    if settings.model:
        ctx.secrets.remove(model_key(settings.model.url))
