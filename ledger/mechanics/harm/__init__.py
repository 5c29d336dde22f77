"""Dealing, taking and healing harm, in each of the styles that a ruleset can choose."""
