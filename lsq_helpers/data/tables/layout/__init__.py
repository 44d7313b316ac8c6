"""Second step: from rows of text to named columns of text."""
