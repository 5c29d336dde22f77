"""Goals: trees of requirements joined by "and" or "or", and the moves that work on them."""
