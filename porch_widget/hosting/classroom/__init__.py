"""The Class page, the student's page, and the server of `porch class`.

The modules named for a page run in the visitor's browser. `server`, `live_class` and `class_file`
run on the teacher's computer, and only for a live class.
"""
