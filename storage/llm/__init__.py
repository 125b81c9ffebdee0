"""The `LanguageModel` port, over the OpenAI API."""
