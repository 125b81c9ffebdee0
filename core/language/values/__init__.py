"""Dates, clocks, lengths, numbers and money, read in one way for every caller."""
