"""Which words are for a model, what its short phrases mean, and whether the user's words give those values."""
