"""Reading the shortlist: tables as people save or paste them, and TravelPlanner options."""
