"""How often the hybrid engine, with no model, gives an odd start or length to activities it was not written for.

    python -m tests.benchmarks.common_sense [FILE]

Each line of the file is "sensible starts | sensible minutes | title", model-labelled before the first run.
Once a title has been used to improve the tables it is no longer unseen: write fresh ones.
"""

import datetime as dt
import random
import sys
from collections import Counter
from pathlib import Path
from zoneinfo import ZoneInfo

from core.domain.problem import Fixed, Problem, Task
from core.domain.time import Span, clock_span
from core.domain.watch import Watch
from core.evaluation.day_metrics import findings, percentages
from core.evaluation.day_users import Sensible, User
from core.language.sense import guess
from core.planning.engines import run_engine

ZONE, DAY = ZoneInfo("Europe/Berlin"), dt.date(2027, 3, 9)
DAYS, TASKS_A_DAY = 200, 6


def clocks(text):
    return clock_span(DAY, *map(dt.time.fromisoformat, text.split("-")), ZONE)


def labels(path):
    rows = (line.split(" | ") for line in path.read_text(encoding="utf-8").splitlines())
    return {title: Sensible(clocks(starts), Span(*map(int, minutes.split("-")))) for starts, minutes, title in rows}


def user(rng, labelled):
    hours = rng.sample(range(9, 17), 2)
    fixed = tuple(Fixed(id=str(hour), title="Meeting", span=clocks(f"{hour:02}:00-{hour + 1}:00")) for hour in hours)
    titles = rng.sample(sorted(labelled), TASKS_A_DAY)
    tasks = tuple(Task(id=title, title=title) for title in titles)
    problem = Problem(zone=ZONE, horizon=clocks("06:00-23:00"), fixed=fixed, tasks=tasks)
    return User(problem, {title: labelled[title] for title in titles})


def report(name, labelled):
    rng, found = random.Random(0), []
    for one in (user(rng, labelled) for _ in range(DAYS)):
        found += findings(one, run_engine("hybrid", one.problem, guess, None, Watch()))
    shares = percentages(found)
    print(f"{name}: {len(labelled)} titles,", {key: shares[key] for key in ("CO", "odd_start", "odd_duration")})


if __name__ == "__main__":
    everything = labels(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("fresh_activities.txt"))
    print(dict(Counter(guess(title).basis for title in everything)))
    report("all", everything)
    report("not known by name", {title: one for title, one in everything.items() if guess(title).basis != "known"})
