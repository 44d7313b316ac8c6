"""Lessons that have run, as the pieces of HTML that pages and decks share."""
