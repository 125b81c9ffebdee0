"""What a language model makes of words that the grammar cannot read. It only ever suggests."""
