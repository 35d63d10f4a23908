"""The teacher's desk: the Class page, the student's page, and the server of `porch class`.

`student` and `teacher` run in the visitor's browser. `server`, `roll` and `ledger` run on the
teacher's computer, and only for a live class.
"""
