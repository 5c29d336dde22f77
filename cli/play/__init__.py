"""Lines of play: reading them, the shorthand, scripts and the prompt."""
