"""Proposing an entry, and working out what it does to those before it."""
