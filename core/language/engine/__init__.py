"""The parser that every reader of words runs on."""
