"""The campaign ledger: rules, events, corrections and storage. It knows no terminal."""
