"""A study: a tree of moves from one start, with notes. Its hidden cards need not be known."""

from .setups import Setup
from .text import code_of, is_study, read_study, write_study
from .tree import Node, Study

__all__ = ["Node", "Setup", "Study", "code_of", "is_study", "read_study", "write_study"]
