"""Example campaigns as play scripts, and a homebrew game."""
