"""What a seat has before it, and what it can do now."""
