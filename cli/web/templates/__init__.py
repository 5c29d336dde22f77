"""The markup, styles and scripts of the live pages. They build on those of the exported page."""
