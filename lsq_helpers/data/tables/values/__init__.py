"""Last step: from columns of text to numbers, dates and labels."""
