"""The manager: from a request in ordinary English to typed requirements."""
