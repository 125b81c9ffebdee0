"""Has a model turn what the grammar cannot read into typed requests.

Imported titles can never cause an edit, because none is sent: the model sees only the user's own words and titles.
"""

import datetime as dt
from collections.abc import Sequence

from core.domain.errors import InvalidInput, ModelError
from core.language.prompts import opening, quoted, shown
from core.language.requests.values import Request
from core.language.sense.words import words_of
from core.ports import LanguageModel, Message

MAX_TITLES = 40
MAX_TURNS = 3
_MAX_REQUEST_CHARACTERS = 1000
_MAX_TOKENS = 300


def requests_from_model(
    model: LanguageModel,
    text: str,
    *,
    now: dt.datetime,
    titles: Sequence[str],
    history: Sequence[tuple[str, str]],
    country: str | None = None,
) -> Sequence[Request]:
    """Empty if the model makes nothing of it. A proposal that does not hold up goes back once, then is refused whole.

    `titles` are the user's own items; `history` is the earlier (request, reply) turns.
    """
    from core.language.llm.actions import Actions
    from core.language.llm.checks import Checker

    earlier = [_recalled(request, reply, titles) for request, reply in history[-MAX_TURNS:]]
    spoken = " ".join([*earlier, text])
    lines = [
        f"Now: {now:%A %Y-%m-%d %H:%M}",
        f"Items: [{','.join(map(quoted, _likeliest(titles, spoken)))}]",
        *(f"Earlier, already handled: {turn}" for turn in earlier),
        f"Request: {shown(text, _MAX_REQUEST_CHARACTERS)}",
    ]
    messages = [*opening("requests"), Message("user", "\n".join(lines))]
    checker = Checker(now, titles, spoken, country)
    reply = model.structured(messages, Actions, _MAX_TOKENS)
    try:
        return checker.requests(reply.actions)
    except InvalidInput as fault:
        correction = f"{fault} Correct your reply, or give no actions."
    messages += [Message("assistant", reply.model_dump_json()), Message("user", correction)]
    try:
        return checker.requests(model.structured(messages, Actions, _MAX_TOKENS).actions)
    except InvalidInput as fault:
        raise ModelError(f"The model's proposal was refused. {fault} Try other words.") from None


def _recalled(request: str, reply: str, titles: Sequence[str]) -> str:
    """Dayloom's reply may quote imported titles, so only the user's own items in it are passed on."""
    named = [quoted(title) for title in titles if title in reply][:MAX_TURNS]
    return shown(request, _MAX_REQUEST_CHARACTERS) + (f" (about {', '.join(named)})" if named else "")


def _likeliest(titles: Sequence[str], spoken: str) -> list[str]:
    """In their own order, so that the prompt changes little from turn to turn."""
    said, distinct = set(words_of(spoken)), list(dict.fromkeys(titles))
    chosen = set(sorted(distinct, key=lambda title: said.isdisjoint(words_of(title)))[:MAX_TITLES])
    return [title for title in distinct if title in chosen]
