"""Step 3: what the caller gets back, and how it is shown. Start at results.py."""
