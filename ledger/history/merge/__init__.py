"""Bringing what was recorded in another copy of a campaign into this one."""
