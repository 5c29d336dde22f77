"""The commands, one file a topic. `cli.registry` lists them."""
