"""The day and week views."""
