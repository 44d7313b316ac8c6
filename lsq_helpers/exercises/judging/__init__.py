"""Deciding what is true of an answer. It needs only NumPy, and shows and stores nothing."""
