"""The widgets: each a thin anywidget round a scene. One front end draws them all."""
