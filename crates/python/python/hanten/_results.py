"""The results. Their attributes are the keys of the commands' JSON, with grids as numbers."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, fields
from decimal import Decimal
from typing import Any, NamedTuple

from hanten import _native

DIGITS: dict[str, int | None] = {str(digit): digit for digit in range(10)} | {"_": None}
# A `repr` cuts a value off after this many characters.
LONGEST_VALUE = 200


class Step(NamedTuple):
    """Presses of one button. Buttons count from 0, and `times` is negative for backwards."""

    button: int
    name: str
    times: int


@dataclass(repr=False)
class Result:
    """`str` gives what the command prints, and a notebook shows a picture."""

    _answer: _native.Answer | None = field(default=None, compare=False, kw_only=True)

    def __repr__(self) -> str:
        shown = []
        for key in fields(self):
            value = getattr(self, key.name)
            if value is not None and not key.name.startswith("_"):
                text = repr(value)
                is_long = len(text) > LONGEST_VALUE
                shown.append(f"{key.name}={text[:LONGEST_VALUE]}{'…' if is_long else ''}")
        return f"{type(self).__name__}({', '.join(shown)})"

    def __str__(self) -> str:
        return self._answer.text(False).rstrip("\n") if self._answer else repr(self)

    def _repr_svg_(self) -> str | None:
        return self._answer.svg() if self._answer else None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_answer": None}


@dataclass(repr=False)
class Solution(Result):
    """A plan, or the reason that there is none. A key that does not apply is `None`."""

    solvable: bool | None
    """`None` if a search stopped with neither a plan nor a proof that there is none."""
    count: int | None = None
    cost: int | None = None
    optimal: bool | None = None
    """Whether the count, or the cost, and the choice among ties are proven."""
    lower_bound: int | None = None
    stop: str | None = None
    presses: list[Any] | None = None
    witness: list[Any] | None = None
    """A weight for each light. No press changes the weighted sum, and the goal has another."""
    modulus: int | None = None
    searched: int | None = None
    nullity: int | None = None
    names: list[str] | None = None
    ties: int | None = None
    plans: list[list[Any]] | None = None
    _steps: list[Step] | None = field(default=None, compare=False)

    @property
    def steps(self) -> list[Step] | None:
        """The presses, in an order in which they can be made."""
        if self._steps is None and self.presses is not None:
            steps = self._answer.steps() if self._answer else None
            self._steps = list(map(Step._make, steps or steps_of(self.presses)))
        return self._steps

    def __str__(self) -> str:
        if self._answer is None or self.stop is None:
            return super().__str__()
        return f"{super().__str__()}\nNot proven ({self.stop}); lower bound {self.lower_bound}."

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_steps": self.steps}


@dataclass(repr=False)
class Level(Result):
    """A position of a proven par. `solve` reads its `board` back under the same rules."""

    board: str
    par: int
    presses: list[Any]
    steps: list[Step]
    ties: int | None = None
    greedy: bool | None = None
    chase: bool | None = None

    def __str__(self) -> str:
        return self.board


class Hardest(NamedTuple):
    """The hardest position found. It is proven the hardest if `par` meets `upper_bound`."""

    board: str
    par: int
    upper_bound: int


@dataclass(repr=False)
class Analysis(Result):
    """All positions of a shape. `by_par` is `None` if those counts are out of reach."""

    positions: int
    solvable_positions: int
    plans_each: int
    quiet: list[list[Any]]
    quiet_left_out: int
    by_par: list[int] | None
    hardest: Hardest

    def __repr__(self) -> str:
        # The report rounds the counts, which may be too long for Python to print.
        return str(self) if self._answer else f"Analysis(hardest={self.hardest!r}, …)"


@dataclass(repr=False)
class Candies(Result):
    """The fewest candies to eat, and what is then left in each box."""

    eaten: int
    remaining: list[int]


@dataclass(repr=False)
class Turns(Result):
    """The width `k`, the fewest turns, and the first cow of each turn, counted from 1."""

    k: int
    turns: int | None
    starts: list[int] | None = None
    solvable: bool = True


@dataclass(repr=False)
class Holes(Result):
    """The fewest holes or -1, their cells counted from 1, and the routes that prove the count."""

    holes: int
    cells: list[list[int]]
    routes: list[list[list[int]]]


def solution_of(answer: _native.Answer, is_row: bool = False) -> Solution:
    """The solution in `answer`. If `is_row`, the board was a flat list."""
    keys = json.loads(answer.text(True))
    keys.pop("steps", None)
    (lights, buttons), is_flat = answer.widths, is_row or answer.is_list
    if "presses" in keys:
        keys["presses"] = numbers(keys["presses"], buttons, is_flat)
    if "witness" in keys:
        keys["witness"] = numbers(keys["witness"], lights, is_flat)
    if "plans" in keys:
        keys["plans"] = [numbers(rows, buttons, is_flat) for rows in keys["plans"]]
        keys["ties"] = keys["ties"] and count_of(keys["ties"])
    return Solution(**keys, _answer=answer)


def numbers(rows: list[str], width: int, is_flat: bool) -> list[Any]:
    """A grid of the JSON as numbers, with `None` for a missing cell."""
    if width == 1 or any(" " in row for row in rows):
        grid = [[None if word == "_" else int(word) for word in row.split()] for row in rows]
    else:
        grid = [[DIGITS[digit] for digit in row] for row in rows]
    return grid[0] if is_flat else grid


def count_of(digits: str | int) -> int:
    """A count of the JSON. `int` alone refuses more than 4,300 digits."""
    return int(Decimal(digits))


def steps_of(presses: list[Any]) -> list[tuple[int, str, int]]:
    """The steps of a plan whose buttons have no names: a flat list, or a full grid."""
    if not any(isinstance(row, list) for row in presses[:1]):
        return [(at, f"button {at + 1}", times) for at, times in enumerate(presses) if times]
    return [
        (row * len(line) + col, f"row {row + 1}, column {col + 1}", times)
        for row, line in enumerate(presses)
        for col, times in enumerate(line)
        if times
    ]
