"""ToDos that live in another app too: task files, and the task lists of calendars."""
