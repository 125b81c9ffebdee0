"""Adding and editing events, habits, ToDos and rules."""
