"""The grammar: from a line to the commands that it could mean. docs/prompt.md describes it for users."""
