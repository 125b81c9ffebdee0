"""`dayloom mcp`: serves the planner to an assistant, or shows how to connect one."""

from argparse import Namespace

from core.assistant import api
from core.assistant.api import Context
from ui.cli.output import Commands, Output
from ui.mcp.clients import setups


def register(commands: Commands) -> None:
    parser = commands.add("mcp", "serve the Model Context Protocol on standard input and output", _mcp)
    parser.add_argument("--read-only", action="store_true", help="offer no tool that changes anything")
    clients = list(setups(["dayloom"], False))
    parser.add_argument("--setup", choices=clients, help="print the lines that connect this client, and serve nothing")
    parser.set_defaults(stores_nothing=True, serves=True)


def _mcp(ctx: Context, args: Namespace) -> Output:
    if args.setup:
        setup = setups(api.own_command(ctx), args.read_only)[args.setup]
        return Output(f"{setup.where}\n\n{setup.lines}", setup._asdict())
    from ui.mcp.server import serve

    serve(ctx, args.read_only)
    return Output("")
