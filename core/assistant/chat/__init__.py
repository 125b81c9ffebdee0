"""Changes the plan, or answers a question about it, from plain words."""
