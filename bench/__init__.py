"""The benchmark: `python -m bench`. docs/internals/performance.md gives its method."""
