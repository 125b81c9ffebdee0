"""What Dayloom does unasked."""
