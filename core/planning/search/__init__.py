"""Finds the best plan that a bounded amount of work allows. Nothing here reads a clock."""
