"""What the patterns in resources/values/english/times.toml mean."""

from contextlib import suppress

from core.domain.errors import InvalidInput
from core.domain.time import zone_named
from core.language.engine.tokens import Token
from core.language.values.clocks import Clock


def _run_together(digits: str) -> Clock | None:
    """930 or 1430."""
    if len(digits) not in (3, 4) or int(digits[:-2]) > 23 or int(digits[-2:]) > 59 or int(digits[-2:]) % 5:
        return None
    return Clock(int(digits[:-2]), int(digits[-2:]), full=digits.startswith("0"))


def _offset(minutes: int, clock: Clock) -> Clock | None:
    return clock._replace(minute=minutes) if clock.minute == 0 and -30 <= minutes < 60 else None


def _zone_of_city(first: Token, second: Token | None) -> str | None:
    city = "_".join(word.text.capitalize() for word in (first, second) if word)
    for region in ("America", "Europe", "Asia", "Australia", "Africa", "Pacific") if city.isascii() else ():
        with suppress(InvalidInput):
            return zone_named(f"{region}/{city}").key
    return None


MEANINGS: dict[str, object] = {
    "spoken_minutes": lambda n: n if 10 <= n < 60 else None,
    "spoken_clock": lambda hour, minute: Clock(hour, minute) if hour < 24 and hour != 20 else None,
    "digit_hour": lambda digits: (
        Clock(int(digits), full=digits[0] == "0") if len(digits) <= 2 else _run_together(digits)
    ),
    "spelled_hour": lambda hour: Clock(hour) if hour <= 12 else None,
    "hundred_hours": lambda hour: Clock(hour, full=True) if hour < 24 else None,
    "hour_within": Clock.within,
    "offset": _offset,
    "minutes_to": lambda minutes, clock: _offset(-minutes, clock),
    "with_half": lambda clock, half: clock._replace(half=half, full=False),
    "spaced_clock": lambda hour, minute, half: Clock(hour, minute, half) if hour <= 12 else None,
    "run_together": lambda n, half: Clock(n // 100, n % 100, half) if 100 <= n < 1300 else None,
    "as_am": lambda clock: clock.within("am"),
    "as_pm": lambda clock: clock.within("pm"),
    "half_past_in_half": lambda clock, half: _offset(30, clock.within(half)),
    "clock_with_h": lambda hour, minute: Clock(hour, minute, full=True) if 8 < hour < 24 else None,
    "as_full": lambda clock: clock._replace(full=True) if clock.hour >= 7 else None,
    "bare_hour": lambda clock: clock if clock.hour <= 24 else None,
    "half_past_clock": lambda clock: _offset(30, clock),
    "hour_with_h": lambda hour, minute: Clock(hour, minute or 0, full=True) if hour > 6 else None,
    "zone_of_city": _zone_of_city,
}
