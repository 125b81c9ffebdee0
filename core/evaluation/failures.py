"""A model's failures during a bench, in words."""

from collections import Counter
from collections.abc import Sequence


def failure_notes(engine: str, failures: Sequence[str], sample: str) -> list[str]:
    """One for each cause, the commonest first."""
    causes = Counter(failures).most_common()
    return [f"{engine}: the model failed for {count} of {sample}. {cause}" for cause, count in causes]
