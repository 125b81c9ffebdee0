"""`dayloom settings`"""

import json
from argparse import Namespace
from dataclasses import replace

from core.assistant.context import Context
from core.domain.settings import BUILT_IN_HOURS
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    settings = commands.group("settings", "show or change the settings and the named hours", _show)
    change = settings.add("set", "set fields, such as gap_minutes=5", _set)
    change.add_argument("assignments", nargs="+", metavar="FIELD=VALUE", help="an empty value restores the default")
    hours = settings.add("hours", "define named hours; without shifts, remove them", _hours)
    hours.add_argument("name", metavar="NAME", help="work, personal, awake, or a name of your own")
    hours.add_argument("shifts", nargs="*", metavar="SHIFT", help='such as "MO-FR 09:00-17:30" or "SA 22:00-06:00"')


def _show(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.fields import as_json, editable

    settings = ctx.store.load().settings
    document = as_json(settings)
    lines = [f"{name} = {json.dumps(document[name], ensure_ascii=False)}" for name in editable(settings)]
    for name, shifts in settings.hours.items():
        lines.append(f"hours {name}: " + ", ".join(f"{s.weekday} {s.start:%H:%M}-{s.end:%H:%M}" for s in shifts))
    return Output("\n".join(lines), document)


def _set(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.fields import read_fields
    from core.assistant.settings.general import change_settings

    warnings = change_settings(ctx, read_fields(ctx.store.load().settings, args.assignments))
    return replace(_show(ctx, args), warnings=warnings)


def _hours(ctx: Context, args: Namespace) -> Output:
    from core.assistant.items.fields import read_shifts
    from core.assistant.settings.general import change_settings, hours_name

    settings = ctx.store.load().settings
    name = hours_name(settings, args.name)
    hours = settings.hours | {name: read_shifts(args.shifts)}
    if not args.shifts and name not in BUILT_IN_HOURS:
        del hours[name]
    change_settings(ctx, {"hours": hours})
    return _show(ctx, args)
