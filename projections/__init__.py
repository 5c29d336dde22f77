"""Pure folds from entries and state to something to read. Nothing here prints."""
