from zoneinfo import ZoneInfo

from core.domain.plan import Plan
from core.domain.problem import Fixed, Problem, Task
from core.domain.time import Span
from core.evaluation.day_metrics import findings, percentages
from core.evaluation.day_users import Sensible, User, synthetic_user


def test_each_metric_counts_its_own_faults():
    tasks = (
        Task(id="short", title="", min_minutes=30, after=("event",)),
        Task(id="late", title="", max_minutes=60, windows=(Span(0, 300),), after=("event",)),
        Task(id="lost", title="", min_minutes=30),
    )
    fixed = (Fixed(id="event", title="", span=Span(100, 160)),)
    sensible = {"short": Sensible(Span(0, 50), None), "late": Sensible(Span(400, 400), Span(10, 60))}
    user = User(Problem(zone=ZoneInfo("UTC"), horizon=Span(0, 999), fixed=fixed, tasks=tasks), sensible)
    plan = Plan(spans={"event": (Span(100, 160),), "short": (Span(150, 170),), "late": (Span(400, 460),)})
    assert percentages(findings(user, plan)) == {
        **{"CO": 75, "NO": 33.33, "DC": 50, "OC": 50, "SEC": 66.67, "mean": 55},
        **{"odd_duration": 0, "odd_start": 50, "odd_mean": 25},
    }


def test_users_are_seeded_and_of_the_papers_size():
    problems = [synthetic_user(number).problem for number in range(20)]
    assert problems[3] == synthetic_user(3).problem != problems[4]
    assert {len(problem.fixed) + len(problem.tasks) for problem in problems} <= {9, 10}
