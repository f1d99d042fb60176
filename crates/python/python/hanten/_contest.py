"""The five contest problems. Each takes the judge's input as a text, or its values."""

from __future__ import annotations

import json
import operator
from typing import TYPE_CHECKING

from hanten import _native
from hanten._results import Candies, Holes, Solution, Turns, solution_of
from hanten._values import limits_of, list_of, rows_of, text_of, word_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from hanten._types import Array, Limits, Text

FACINGS = {"0": "F", "1": "B"}


def boxes_and_candies(boxes: Text | Array, x: int | None = None) -> Candies:
    """Eats the fewest candies, so that no two neighbouring `boxes` hold more than `x`.

    >>> boxes_and_candies([2, 2, 2], x=3)
    Candies(eaten=1, remaining=[2, 1, 2])
    """
    text = text_of(boxes)
    if (text is None) == (x is None):
        raise ValueError("give the boxes and `x`, or the judge's input alone")
    if text is None:
        counts = list_of(boxes, "the boxes")
        text = f"{len(counts)} {word_of(x)}\n{' '.join(map(word_of, counts))}".encode()
    answer = _native.contest("boxes_and_candies", text, {}, None)
    return Candies(**json.loads(answer.text(True)), _answer=answer)


def face_the_right_way(cows: Text | Array, k: int | None = None) -> Turns:
    """Turns all `cows` forward in the fewest turns of `k` cows. Without `k`, it chooses the best.

    A cow is `F` or `B`. In a list, `True` or 1 is also a cow that faces backward.

    >>> face_the_right_way("BBFBFBB")
    Turns(k=3, turns=3, starts=[1, 3, 5], solvable=True)
    """
    if k is not None and not 1 <= operator.index(k) < 2**32:
        raise ValueError("`k` must be a number of cows, from 1 up")
    text = text_of(cows)
    if text is None:
        words = [word_of(cow) for cow in list_of(cows, "the cows")]
        text = "\n".join([str(len(words)), *(FACINGS.get(word, word) for word in words)]).encode()
    answer = _native.contest("face_the_right_way", text, {}, k)
    return Turns(**json.loads(answer.text(True)), _answer=answer)


def afforestation(trees: Text | Array, **limits: Unpack[Limits]) -> Solution:
    """Puts a tree in every cell, with the fewest toggles of a whole row and column.

    >>> afforestation([[0, 1], [1, 1]]).presses
    [[1, 1], [1, 0]]
    """
    return solution_of(_native.contest("afforestation", grid(trees), limits_of(limits), None))


def fliptile(black: Text | Array, **limits: Unpack[Limits]) -> Solution:
    """Makes every tile white, with the fewest flips of a tile and its neighbours.

    >>> fliptile([[1, 0, 0, 0, 1]]).presses
    [[0, 1, 1, 0, 1]]
    """
    return solution_of(_native.contest("fliptile", grid(black), limits_of(limits), None))


def block_the_block_puzzle(board: Text | Array) -> Holes:
    """Digs the fewest holes that keep a rolling block from its goal.

    >>> block_the_block_puzzle(["b..$", "....", "HHHH", "HHHH"]).holes
    2
    """
    text = text_of(board)
    if text is None:
        rows = ["".join(map(word_of, row)) for row in rows_of(board, "the board")]
        text = "\n".join([str(len(rows)), *rows]).encode()
    answer = _native.contest("block_the_block_puzzle", text, {}, None)
    return Holes(**json.loads(answer.text(True)), _answer=answer)


def grid(cells: Text | Array) -> bytes:
    """The judge's input for a grid of zeros and ones."""
    if (text := text_of(cells)) is not None:
        return text
    rows = rows_of(cells, "the grid")
    lines = (" ".join(map(word_of, row)) for row in rows)
    return "\n".join([f"{len(rows)} {len(rows[0])}", *lines]).encode()
