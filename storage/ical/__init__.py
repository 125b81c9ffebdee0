"""Reads iCalendar as real programs write it.

An import is one quick pass over the text: `scan` finds the components, `events` and `todos` repair them, and `copy`
groups them by UID into series with date bounds. Only the series near the wanted dates ever reach `expand`.
"""
