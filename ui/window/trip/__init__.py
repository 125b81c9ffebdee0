"""The "Plan a trip" dialog."""
