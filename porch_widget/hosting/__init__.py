"""Where people meet the widgets: JupyterLab, Voila, the static site and a live class."""
