"""The engines of Human-Centered Planning that use a language model."""
