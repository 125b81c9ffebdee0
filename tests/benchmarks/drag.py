"""How long the app takes to plan, and to re-plan after one drag: python -m tests.benchmarks.drag"""

import random
import statistics
import tempfile
import time
from pathlib import Path

import main
from core.assistant.changes import change
from core.assistant.items import editing
from core.assistant.plan.propose import propose
from core.assistant.settings.demo import load_demo
from core.domain.item import Item
from core.domain.state import Put
from core.domain.time import ONE_DAY, Span
from storage.home import Home
from tests.support.doubles import SetClock
from tests.support.plans import applied

TITLES = ["Write report", "Review contract", "Call supplier", "Fix bug", "Prepare slides", "Buy groceries", "Laundry"]


def todos(count, today, rng):
    for n in range(count):
        minutes = rng.choice([15, 30, 30, 45, 60, 90])
        due = today + rng.randrange(1, 14) * ONE_DAY if rng.random() < 0.3 else None
        yield Item(title=f"{rng.choice(TITLES)} {n}", min_minutes=minutes, max_minutes=minutes, due=due, created=today)


def milliseconds(work, *arguments, **options):
    began = time.process_time()
    work(*arguments, **options).moves  # noqa: B018  (the window needs them, and they are computed on demand)
    return (time.process_time() - began) * 1000


def measure(count, folder):
    rng, ctx = random.Random(count), main.build_context(Home(folder), SetClock())
    load_demo(ctx)
    change(ctx, "Add", lambda *_: map(Put, todos(count, ctx.today, rng)))
    proposal = applied(ctx, fresh=True)
    fresh, unchanged, drags = milliseconds(propose, ctx, fresh=True), milliseconds(propose, ctx), []
    for block in rng.sample(proposal.blocks[:40], 9):
        moved = Span(block.span.start + 60, block.span.end + 60)
        drags.append(milliseconds(propose, ctx, editing.pin_block(ctx, ctx.store.load(), block, moved)))
    ctx.store.close()
    drag = statistics.median(drags)
    print(
        f"{count:4} ToDos, {len(proposal.unplaced):3} left out: fresh {fresh:5.0f} ms, unchanged {unchanged:4.0f} ms,"
        f" drag median {drag:4.0f} ms ({drag / fresh:.2f} of fresh), worst {max(drags):4.0f} ms"
    )


if __name__ == "__main__":
    for count in (0, 30, 100, 300):
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, Path(scratch))
