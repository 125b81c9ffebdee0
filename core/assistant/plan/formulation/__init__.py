"""From what the user has stored to the problem whose best plan suits a person."""
