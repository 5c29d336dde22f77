"""Everything that is written to a terminal, and the one way out to it."""
