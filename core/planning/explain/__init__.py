"""Why a task is where it is, why it moved, and why it was left out."""

from core.planning.explain.conflict import fitting_minutes, smallest_conflict
from core.planning.explain.placement import allowed_spans, why_here, why_moved

__all__ = ["allowed_spans", "fitting_minutes", "smallest_conflict", "why_here", "why_moved"]
