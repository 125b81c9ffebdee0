"""Reads the short phrases in which a model gives values, and traces them to the user's words."""
