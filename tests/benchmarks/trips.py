"""CPU time of a trip from its words to its timed itinerary, by length, on synthetic queries."""

import time
from collections import defaultdict
from statistics import median

from core.domain.watch import Watch
from core.evaluation.trips_synthetic import synthetic_queries
from core.trips.engines import plan_from_words, with_times


def main():
    seconds = defaultdict(list)
    for words, shortlist, meant in synthetic_queries(60):
        began = time.process_time()
        with_times(plan_from_words("backtrack", words, shortlist, meant.first, None, Watch()), shortlist, Watch())
        seconds[meant.days].append(time.process_time() - began)
    shortest = median(seconds[min(seconds)])
    for days, taken in sorted(seconds.items()):
        print(f"{days} days: median {1000 * median(taken):.0f} ms, {median(taken) / shortest:.1f} times the shortest")


if __name__ == "__main__":
    main()
