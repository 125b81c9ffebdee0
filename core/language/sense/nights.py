"""Whether a title is sleep, or something that one sleeps through."""

import re
from functools import cache, lru_cache

from core.domain.resources import read_table


@lru_cache(maxsize=8192)
def is_sleep(title: str) -> bool:
    return _says("sleep", title)


def keeps_awake(title: str) -> bool:
    """For something that takes the night."""
    return not is_sleep(title) and (_says("awake", title) or not _says("restful", title))


def _says(name: str, title: str) -> bool:
    return bool(_patterns()[name].search(title.strip().casefold()))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {name: re.compile(text) for name, text in read_table("activities/nights.toml").items()}
