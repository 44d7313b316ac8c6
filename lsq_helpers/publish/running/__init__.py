"""Running the lessons for their outputs, or finding those of an earlier run."""
