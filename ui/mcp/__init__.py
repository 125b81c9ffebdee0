"""The Model Context Protocol server. Only `server` loads the SDK."""
