"""The exact agents. Each owns some constraints, and meets them or says who can."""
