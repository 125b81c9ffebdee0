"""What the patterns in resources/values/english/lengths.toml mean."""

_MINUTES_IN_M = range(5, 241)  # "2m" and "500m" are metres

MEANINGS: dict[str, object] = {
    "plus_ones": lambda tens, ones: tens + (ones or 0),
    "hundreds": lambda hundreds, rest: 100 * (hundreds or 1) + (rest or 0),
    "tenths": lambda whole, tenths: whole + tenths / 10,
    "one_half": 0.5,
    "one_quarter": 0.25,
    "three_quarters": 0.75,
    "round": round,
    "minutes_in_m": lambda minutes: minutes if minutes in _MINUTES_IN_M else None,
    "in_hours": lambda hours: round(60 * hours),
    "run_together_length": lambda hours, minutes: 60 * hours + minutes if minutes < 60 else None,
    "hours_and_bare_minutes": lambda hours, more: 60 * hours + more if more in range(10, 60, 5) else None,
    "hours_and_fraction": lambda hours, part: round(60 * ((hours or 1) + part)),
    "clock_as_length": lambda clock: 60 * clock.hour + clock.minute if clock.hour < 7 else None,
    "pair": lambda least, most: (least, most),
    "range_in_unit": lambda least, most, unit: (round(least * unit), round(most * unit)) if least < most else None,
    "hour_or_two": (60, 120),
}
