"""What stands after undo, redo and fix, and how those are worked out."""
