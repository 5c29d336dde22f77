"""The verified copies that are kept, unasked, in the user's data folder."""
