"""From words to typed values: grammar, common sense and the model client."""
