"""Goods: getting them, carrying them and parting with them."""
