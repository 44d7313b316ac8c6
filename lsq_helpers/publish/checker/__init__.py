"""The checker that the site carries: Python for the browser, the lessons' names, and scripts."""
