"""From plain words to an item. `reader.read` is the way in; each language has one table of rules."""
