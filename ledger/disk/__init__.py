"""Reading and writing files safely, on any system."""
