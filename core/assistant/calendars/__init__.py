"""The calendars that Dayloom reads and writes."""
