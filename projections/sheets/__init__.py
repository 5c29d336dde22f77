"""What is known of each character, place and goal, as it now stands."""
