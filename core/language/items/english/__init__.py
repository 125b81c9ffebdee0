"""The English phrases of an item, by topic."""
