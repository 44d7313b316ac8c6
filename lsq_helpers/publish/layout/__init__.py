"""Laying lessons out as the site's pages and decks."""
