"""The plan as one .ics file."""

from dataclasses import dataclass
from pathlib import Path

from core.assistant.calendars.publish import publish_local
from core.assistant.context import Context


@dataclass(frozen=True)
class Exported:
    entries: int
    warnings: list[str]


def export(ctx: Context, path: Path) -> Exported:
    """What the local calendar holds, once it is in step: the applied blocks and the user's own events."""
    path = ctx.outlets.export_path(path, ctx.state.sources.values())
    warnings = publish_local(ctx)
    return Exported(ctx.outlets.export(path), warnings)
