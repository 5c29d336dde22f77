"""The frame around play: sessions, scenes, notes and the passing of time."""
