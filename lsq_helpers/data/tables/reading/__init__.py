"""First step: from the bytes of a file to rows of text."""
