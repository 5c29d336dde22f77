"""View data as lines of terminal text."""
