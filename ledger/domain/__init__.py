"""What a campaign is made of: entries, events and commands, and the state that they come to."""
