"""The commands, one file a topic. `cli.registry` finds them by their decorators."""
