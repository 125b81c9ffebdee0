"""The calendars that Dayloom writes: a vdir, one .ics file, and CalDAV."""
