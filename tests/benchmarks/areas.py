"""How often the built-in knowledge gives the right area, work or personal, to titles that it was not written for.

    python -m tests.benchmarks.areas [FILE]

Each line of the file is "area | title", model-labelled before the first run.
Once a title has been used to improve the tables it is no longer unseen: write fresh ones.
"""

import sys
from pathlib import Path

from core.language.sense import guess

if __name__ == "__main__":
    path = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("fresh_areas.txt")
    rows = [line.split(" | ") for line in path.read_text(encoding="utf-8").splitlines()]
    for area, title in rows:
        if guess(title).area != area:
            print(f"not {area}: {title}")
    for name, areas in {"work": ["work"], "personal": ["personal"], "all": ["work", "personal"]}.items():
        found = [(area, guess(title)) for area, title in rows if area in areas]
        right = sum(one.area == area for area, one in found)
        untold = sum(one.area_basis == "default" for _, one in found)
        print(f"{name}: {right} of {len(found)} right ({right / len(found):.1%}); {untold} took the default")
