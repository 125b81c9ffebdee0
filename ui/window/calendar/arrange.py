"""Puts things that overlap side by side."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from core.domain.time import Span


class Lane(NamedTuple):
    first: int
    width: int
    of: int


def lanes(extents: Sequence[Span]) -> list[Lane]:
    """Each run of overlapping extents shares the width, and an extent widens over lanes that are free beside it."""
    found: dict[int, Lane] = {}
    cluster: list[list[int]] = []
    for n in sorted(range(len(extents)), key=lambda n: (extents[n].start, -extents[n].end)):
        ended = [lane for lane in cluster if extents[lane[-1]].end <= extents[n].start]
        if len(ended) == len(cluster):
            found |= _widened(cluster, extents)
            cluster = [[n]]
        elif ended:
            ended[0].append(n)
        else:
            cluster.append([n])
    found |= _widened(cluster, extents)
    return [found[n] for n in range(len(extents))]


def legible(extents: Sequence[Span], least: int, length: int) -> list[Span]:
    """A short one grows down, or up where that saves it from sharing the width with what comes next."""
    grown = list(extents)
    for n, extent in enumerate(extents):
        if extent.minutes < least:
            others = [*grown[:n], *grown[n + 1 :]]
            start = min(extent.start, length - least)
            down, up = Span(start, start + least), Span(extent.end - least, extent.end)
            grown[n] = (
                up if up.start >= 0 and any(map(down.overlaps, others)) and not any(map(up.overlaps, others)) else down
            )
    return grown


def _widened(cluster: list[list[int]], extents: Sequence[Span]) -> dict[int, Lane]:
    found, count = {}, len(cluster)
    starts = [[extents[n].start for n in lane] for lane in cluster]
    for first, lane in enumerate(cluster):
        for n in lane:
            (start, end), beyond = extents[n], first + 1
            while beyond < count:
                before = bisect_left(starts[beyond], end)  # of those that start in time, the last reaches furthest
                if before and extents[cluster[beyond][before - 1]].end > start:
                    break
                beyond += 1
            found[n] = Lane(first, beyond - first, count)
    return found
