"""Changes the plan, or answers a question about it, from plain words."""

from core.assistant.chat.dialogue import ask, interpret, is_request, running_late

__all__ = ["ask", "interpret", "is_request", "running_late"]
