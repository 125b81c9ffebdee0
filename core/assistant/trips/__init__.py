"""Planning a trip, and putting it on the calendar."""
