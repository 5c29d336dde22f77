"""The live view: a read-only page for the phones at the table."""
