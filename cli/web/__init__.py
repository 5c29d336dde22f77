"""The table in a browser: a read-only live view, and the seats from which everyone plays."""
