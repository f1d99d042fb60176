"""Lights Out and its variants."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Literal, overload

from hanten import _native
from hanten._request import FOR_LEVELS, FOR_SOLVING, is_flat, request
from hanten._results import Analysis, Hardest, Level, Solution, Step, count_of, numbers, solution_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from hanten._types import Board, LevelOptions, Rules, SolveOptions


@overload
def solve(
    board: Board | None = None, *, batch: Literal[False] = False, **options: Unpack[SolveOptions]
) -> Solution: ...
@overload
def solve(
    board: Board | None = None, *, batch: Literal[True], **options: Unpack[SolveOptions]
) -> list[Solution]: ...
def solve(
    board: Board | None = None, *, batch: bool = False, **options: Unpack[SolveOptions]
) -> Solution | list[Solution]:
    """Finds the fewest presses that take `board` to its goal, or a witness that none do.

    The board is a text, nested lists or an array. The options are those of the command
    `lights-out`, with `_` for `-`. With `batch`, each puzzle of a text gets a solution.

    >>> solve("22/20", states=3).presses
    [[1, 0], [0, 0]]
    """
    asked = request(board, {**options, "batch": batch}, FOR_LEVELS)
    is_row = isinstance(asked[0], list) and is_flat(board)
    solutions = [solution_of(answer, is_row) for answer in _native.solve(asked)]
    return solutions if batch else solutions[0]


def levels(board: Board | None = None, **options: Unpack[LevelOptions]) -> list[Level]:
    """Makes levels of a proven par. The shape is that of `board`, or comes from the options.

    >>> [level.par for level in levels(shape=(5, 5), par=range(3, 6))]
    [3, 4, 5]
    """
    pack, answers = _native.levels(request(board, options, FOR_SOLVING))
    made = []
    for line, answer in zip(pack.text(True).splitlines(), answers, strict=True):
        keys: dict[str, Any] = json.loads(line)
        keys["presses"] = numbers(keys["presses"], pack.widths[1], pack.is_list)
        keys["steps"] = [Step(*step) for step in answer.steps() or []]
        keys["ties"] = count_of(keys["ties"]) if "ties" in keys else None
        made.append(Level(**keys, _answer=answer))
    return made


def analyze(board: Board | None = None, **options: Unpack[Rules]) -> Analysis:
    """Counts the positions of a shape by par, and looks for the hardest.

    >>> analyze(shape=(5, 5)).hardest.par
    15
    """
    answer = _native.analyze(request(board, options, FOR_SOLVING | FOR_LEVELS))
    keys = json.loads(answer.text(True))
    return Analysis(
        positions=count_of(keys["positions"]),
        solvable_positions=count_of(keys["solvable_positions"]),
        plans_each=count_of(keys["plans_each"]),
        quiet=[numbers(rows, answer.widths[1], answer.is_list) for rows in keys["quiet"]],
        quiet_left_out=keys.get("quiet_left_out", 0),
        by_par=keys["by_par"] and [count_of(count) for count in keys["by_par"]],
        hardest=Hardest(**keys["hardest"]),
        _answer=answer,
    )
