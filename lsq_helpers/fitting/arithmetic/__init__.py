"""Number work that knows nothing of fits: 32 digits, safe lengths and QR."""
