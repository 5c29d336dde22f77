"""From a request, as one seat typed it, to the command that it may give."""
