"""Step 2: from a `Problem` to a `Solution`. Start at careful_qr.py."""
