"""Changes the plan, or answers a question about it, from plain words."""

from core.assistant.refine.turn import ask, interpret, is_request

__all__ = ["ask", "interpret", "is_request"]
