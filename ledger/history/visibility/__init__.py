"""Who sees what.

A user's words reach the players only from an entry that is open now, in its present wording, about something
that they know. `fold` builds the players' state, and `screen` reads the entries against it.
"""
