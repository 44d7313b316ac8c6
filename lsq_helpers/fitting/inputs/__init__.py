"""Step 1: turn the arguments into a `Problem`, or say what is wrong. Start at checks.py."""
