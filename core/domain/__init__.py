"""Frozen, typed values that every layer shares."""
