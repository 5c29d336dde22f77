"""Bringing in what other programs have stored."""
