"""Looking through the history: the log and its filters, `find` and `why`."""
