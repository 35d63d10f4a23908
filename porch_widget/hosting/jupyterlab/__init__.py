"""`porch`: JupyterLab, open on a table, with the extensions that it needs."""
