"""`porch site`: the dashboard and the lessons as plain files, with Python run in the browser."""
