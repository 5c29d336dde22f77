"""Bringing a game in from Foundry VTT and its PbtA system. Its files are only ever data: nothing is run."""
