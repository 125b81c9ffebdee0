"""Input widgets that hold one typed value each, and the form that lays them out."""
