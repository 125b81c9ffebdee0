"""The English rules for values."""
