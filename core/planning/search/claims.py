"""Time that something not yet placed would like to have. Others may take it, at a price."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from core.domain.problem import Claim


class Claims:
    def __init__(self, day: Callable[[int], int], claims: Iterable[Claim] = ()) -> None:
        self._day = day
        self._by_day: dict[int, list[Claim]] = defaultdict(list)
        self.add(claims)

    def __bool__(self) -> bool:
        return bool(self._by_day)

    def add(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            for day in self._days(*claim.span):
                self._by_day[day].append(claim)

    def remove(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            for day in self._days(*claim.span):
                self._by_day[day].remove(claim)

    def within(self, start: int, end: int) -> list[Claim]:
        found = (claim for day in self._days(start, end) for claim in self._by_day.get(day, ()))
        return list({id(claim): claim for claim in found if claim.span.start < end and start < claim.span.end}.values())

    def _days(self, start: int, end: int) -> range:
        return range(self._day(start), self._day(end - 1) + 1)
