"""Paths as people type them."""

from pathlib import Path


def typed_path(text: str | Path) -> Path:
    """A leading "~" is a home folder if it names one, and else part of the name, as in a shell."""
    try:
        return Path(text).expanduser()
    except RuntimeError:
        return Path(text)
