"""Making a move: its roll, its effects, and the choices that it leaves."""
