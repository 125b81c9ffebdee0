"""`dayloom data`"""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from core.domain.paths import typed_path
from ui.cli.output import Commands, Output


def register(commands: Commands) -> None:
    data = commands.group("data", "list the backups, export all data as JSON, or restore either", _backups)
    data.add("backups", "list the backups", _backups)
    data.add("export", "write all of your data to one JSON file", _export).add_argument("file", metavar="FILE")
    restore = data.add("restore", "replace all data with an export or a backup; undo takes it back", _restore)
    restore.add_argument("file", metavar="FILE")


def _backups(ctx: Context, args: Namespace) -> Output:
    found = api.backups(ctx)
    text = "\n".join(f"{one.made:%Y-%m-%d %H:%M}  {one.path}" for one in found)
    data = [{"path": str(one.path), "made": one.made.isoformat(), "occasion": one.occasion} for one in found]
    return Output(text or "No backups yet. One is made before the first change of each day.", data)


def _export(ctx: Context, args: Namespace) -> Output:
    api.export_data(ctx, typed_path(args.file))
    return Output(
        f"Wrote all data to {args.file}. It holds your feed addresses, so keep it private.", {"file": args.file}
    )


def _restore(ctx: Context, args: Namespace) -> Output:
    warnings = api.restore(ctx, typed_path(args.file))
    return Output(f"Restored {args.file}. `dayloom undo` takes this back.", {"file": args.file}, warnings)
