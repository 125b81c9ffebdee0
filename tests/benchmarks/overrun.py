"""Absorbing an overrun in the network, beside planning again by search: python -m tests.benchmarks.overrun"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import main
from core.assistant.changes import change
from core.assistant.plan.absorb import absorbed
from core.assistant.plan.delays import delay
from core.assistant.plan.propose import propose
from core.assistant.settings.demo import load_demo
from core.domain.state import Put
from core.domain.time import to_moment
from storage.home import Home
from tests.benchmarks.drag import todos
from tests.support.doubles import SetClock
from tests.support.plans import applied

OVERRUN = 15


def timed(work, *arguments):
    began = time.process_time()
    result = work(*arguments)
    return result, (time.process_time() - began) * 1000


def measure(count, folder):
    ctx = main.build_context(Home(folder), SetClock())
    load_demo(ctx)
    change(ctx, "Add", lambda *_: map(Put, todos(count, ctx.today, random.Random(count))))
    rows, blocks = [], [block for block in applied(ctx, fresh=True).blocks if block.span.start > ctx.minute][:12]
    for block in blocks:
        ctx.clock.set(f"{to_moment(block.span.end - 1, ctx.zone):%Y-%m-%dT%H:%M}")
        standing = applied(ctx)
        edits = delay(ctx, ctx.state, standing, OVERRUN, block.span).edits
        found, network = timed(absorbed, ctx, standing, edits)
        rows += [(network, timed(propose, ctx, edits)[1])] if found else []
    ctx.store.close()
    network, replan = map(statistics.median, zip(*rows, strict=True))
    print(
        f"{count:4} ToDos, {len(rows):2} of {len(blocks)} absorbed:"
        f" network {network:5.1f} ms, re-plan {replan:4.0f} ms ({network / replan:.2f})"
    )


if __name__ == "__main__":
    for count in (30, 100, 300):
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, Path(scratch))
