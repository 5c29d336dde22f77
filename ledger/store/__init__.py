"""The campaign file. Only this package imports eventsourcing."""
