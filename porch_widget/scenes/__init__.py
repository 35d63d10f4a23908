"""What the widgets show and do, with no anywidget: a stage, and the scenes that it holds."""
