"""The judge: how good any one move is, from what the player has seen."""

from .judgement import Judgement, judge, judge_steps

__all__ = ["Judgement", "judge", "judge_steps"]
