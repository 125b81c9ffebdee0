"""From plain words to an item. `reader.read` is the way in."""
