"""Dice: how they are written and thrown, and how a total is read."""
