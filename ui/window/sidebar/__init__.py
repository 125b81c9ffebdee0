"""What stands left of the calendar: the Now card, the lists and the small month."""
