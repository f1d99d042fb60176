"""Exact solvers for Lights Out, flip puzzles and grid cuts.

>>> solve([[1, 1, 0], [1, 0, 0], [0, 0, 0]]).presses
[[1, 0, 0], [0, 0, 0], [0, 0, 0]]
"""

from hanten import _native
from hanten._contest import (
    afforestation,
    block_the_block_puzzle,
    boxes_and_candies,
    face_the_right_way,
    fliptile,
)
from hanten._decoder import Decoder
from hanten._lights import analyze, levels, solve
from hanten._results import Analysis, Candies, Hardest, Holes, Level, Solution, Step, Turns

__version__ = _native.VERSION
__all__ = [
    "Analysis",
    "Candies",
    "Decoder",
    "Hardest",
    "Holes",
    "Level",
    "Solution",
    "Step",
    "Turns",
    "afforestation",
    "analyze",
    "block_the_block_puzzle",
    "boxes_and_candies",
    "face_the_right_way",
    "fliptile",
    "levels",
    "solve",
]
