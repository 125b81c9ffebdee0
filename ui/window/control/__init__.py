"""Joins the views to the use cases. Imported after the first paint, because those are slow to load."""
