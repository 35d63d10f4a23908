"""Settles positions: winnable with a line, lost with a proof, or undecided."""

from .searching import COMPILED, Verdict
from .solving import DEFAULT_BUDGET, Solution, solve, solve_steps, verdict_of, verdict_steps

__all__ = [
    "COMPILED",
    "DEFAULT_BUDGET",
    "Solution",
    "Verdict",
    "solve",
    "solve_steps",
    "verdict_of",
    "verdict_steps",
]
