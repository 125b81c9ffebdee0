"""Reads and writes calendars. Each kind is one module with a `Backend`, and `backend.KINDS` lists them."""
