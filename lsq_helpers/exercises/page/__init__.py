"""What runs inside the site's pages, where there is NumPy and no notebook."""
