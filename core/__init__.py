"""Everything that Dayloom decides. It reaches the outside only through `core.ports`."""
