"""A server's error, as a message that names the cause and the remedy."""

import re

from core.domain.errors import ModelError

_FIELDS = ("message", "error", "detail", "msg")
_BAD_KEY = "did not accept the key. Set the right one in the model settings"
_NO_CREDIT = "says that the account has no credit left. Add some, or choose another model"
_BY_STATUS = {
    401: _BAD_KEY,
    402: _NO_CREDIT,
    403: "does not let this key use the model. Check the key and the model's name",
    404: "knows no such model or address. Check the model's name, and that the address ends in /v1",
    429: "is over its rate limit. Try again later",
}
# Servers give these under various statuses, and no other form of the request cures them.
_BY_WORDS = {
    r"insufficient_quota": _NO_CREDIT,
    r"api_key_invalid|(invalid|incorrect|valid)[ _]api[ _]key|api key (not valid|expired)": _BAD_KEY,
    r"context[ _](length|size|window)|(prompt|input) is too long": (
        "says that the prompt is too long for the model's context. Give the model a larger context, or ask for less"
    ),
}


def lasting_cause(body: object) -> str | None:
    said = str(body).lower()
    return next((remedy for words, remedy in _BY_WORDS.items() if re.search(words, said)), None)


def rejection(status: int, body: object, key: str) -> ModelError:
    said = " ".join(_message(body).split())
    if key:
        said = said.replace(key, "…")
    quoted = f": {said[:160].rstrip('.')}" if said and not said.startswith("<") else ""
    remedy = lasting_cause(body) or _BY_STATUS.get(status, f"failed{quoted}. Try again, or choose another model")
    return ModelError(f"The model's server (HTTP {status}) {remedy}.")


def _message(body: object) -> str:
    """Servers wrap it in objects and lists."""
    while isinstance(body, dict | list) and body:
        body = body[0] if isinstance(body, list) else next(filter(None, map(body.get, _FIELDS)), "")
    return str(body or "")
