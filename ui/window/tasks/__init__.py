"""The task view beside the calendar."""
