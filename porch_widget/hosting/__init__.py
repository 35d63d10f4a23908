"""The servers that `porch` starts: JupyterLab for one player, and Voila for a class."""
