"""The campaign as rows, for `query` and the exports that have tables."""
