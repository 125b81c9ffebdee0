"""Failures that a person can act on. Each message names the cause and, where there is one, the remedy."""


class DayloomError(Exception):
    """Shown to the user as it is, without a traceback."""


class InvalidInput(DayloomError):
    """What the user typed or supplied cannot be used."""


class SourceError(DayloomError):
    """A calendar could not be fetched or read."""


class OutletError(DayloomError):
    """A calendar could not be written."""


class ServerBusy(SourceError, OutletError):
    """A calendar's server timed out, or asked to be left alone. It is worth trying again after `seconds`."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class StorageError(DayloomError):
    """Dayloom's own files could not be read or written."""


class ModelError(DayloomError):
    """The language model was unreachable, refused, or gave no usable answer."""


class CutOff(ModelError):
    """The reply reached its limit. `text` is as far as it got."""

    def __init__(self, text: str, while_thinking: bool = False) -> None:
        super().__init__("The model's reply was cut off. Try again, or choose another model.")
        self.text = text
        self.while_thinking = while_thinking


class StaleState(DayloomError):
    """A result was computed from a state that has changed since."""


class Cancelled(DayloomError):
    """The user stopped the work. Nothing was changed."""
