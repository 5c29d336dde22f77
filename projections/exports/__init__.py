"""A campaign in the forms that people read and other tools open."""
