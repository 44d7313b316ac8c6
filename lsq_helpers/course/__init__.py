"""The learner's folder, JupyterLab, and running and storing a notebook."""
