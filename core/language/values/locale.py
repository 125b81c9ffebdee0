"""The order in which the user's locale writes a date in digits."""

import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

DateOrder = Literal["dmy", "mdy", "ymd"]

# By name, because the C library knows only the locales that are installed. All other countries put the day first.
_COUNTRIES: dict[DateOrder, str] = {"mdy": "US AS GU MH MP PA PH PR UM VI", "ymd": "CA CN HU IR JP KP KR LT MN TW"}
_HOME_COUNTRIES = {"en": "US", "fa": "IR", "hu": "HU", "ja": "JP", "ko": "KR", "lt": "LT", "mn": "MN", "zh": "CN"}
_NAME = re.compile(r"([a-z]{2,3})(?:[_-][A-Z][a-z]{3})?(?:[_-]([A-Z]{2}|\d{3}))?\b")


def date_order() -> DateOrder | None:
    """None in the C locale. The system's setting outranks LANG, which only a terminal sets on Windows and macOS."""
    if name := os.environ.get("LC_ALL") or os.environ.get("LC_TIME"):
        return _of_name(name)
    return _system_order() or _of_name(os.environ.get("LANG", ""))


def _of_name(name: str) -> DateOrder | None:
    """Such as en_GB.UTF-8, zh-Hans_CN, or macOS's en_US@rg=gbzzzz for a region of its own."""
    if not (found := _NAME.match(name)):
        return None
    country = name.partition("rg=")[2][:2].upper() or found[2] or _HOME_COUNTRIES.get(found[1])
    return next((order for order, countries in _COUNTRIES.items() if country in countries.split()), "dmy")


def _of_pattern(pattern: str) -> DateOrder | None:
    """Such as dd/MM/yyyy."""
    orders: dict[str, DateOrder] = {"d": "dmy", "M": "mdy", "y": "ymd"}
    return next((orders[letter] for letter in pattern if letter in orders), None)


@cache
def _system_order() -> DateOrder | None:
    with suppress(OSError, ValueError):
        if sys.platform == "win32":
            import winreg

            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Control Panel\International") as key:
                return _of_pattern(winreg.QueryValueEx(key, "sShortDate")[0])
        if sys.platform == "darwin":
            import plistlib

            chosen = plistlib.loads((Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes())
            short = chosen.get("AppleICUDateFormatStrings", {}).get("1", "")
            return _of_pattern(short) or _of_name(chosen.get("AppleLocale", ""))
    return None
