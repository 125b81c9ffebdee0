"""Trip planning by agents that backtrack."""
