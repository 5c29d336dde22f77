"""The `pbta` command: its commands, their rendering, the prompt and the live view."""
