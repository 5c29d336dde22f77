"""The account of one entry, from which every view of the history starts."""
