"""Finding hand-ins, and the names of those who sent them, in files and pasted text."""
