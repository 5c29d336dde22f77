"""The history told as a story, for the recap and the exports."""
