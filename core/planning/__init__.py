"""From a problem to a verified plan, and the reasons behind it."""
