"""What opens right of the calendar: changes, what will not fit, the conversation and search."""
