"""The table's own rules: its ruleset, its settings and the moves that it writes."""
