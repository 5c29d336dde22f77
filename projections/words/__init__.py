"""Phrases and marks that every projection spells alike."""
