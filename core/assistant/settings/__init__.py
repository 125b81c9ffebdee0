"""Settings, the first run, and the user's data as a whole."""
