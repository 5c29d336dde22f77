"""From a line of play to the commands that it means: at the prompt, in a script or on a page."""
