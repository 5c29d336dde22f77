"""Are my dice cursed? Results against exact odds, and a test of the dice themselves."""

from projections.luck.tally import Luck, LuckTally, luck

__all__ = ["Luck", "LuckTally", "luck"]
