"""Fetches calendars from files, folders, feeds and CalDAV servers."""
