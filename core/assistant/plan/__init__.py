"""From what is stored to a proposed plan, its reasons, and applying it."""
