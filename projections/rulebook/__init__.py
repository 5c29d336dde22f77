"""A ruleset, looked up and put into words."""
