"""The cheapest x with Ax = b modulo K, for any matrix."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from hanten import _native
from hanten._results import Solution
from hanten._values import limits_of, list_of, rows_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Unpack

    from hanten._types import Array, HasArray, Limits, Sparse


class Decoder:
    """A matrix that is prepared once, for any number of targets.

    The matrix has a row for each light and a column for each button. It may be nested lists, a
    NumPy array or a SciPy sparse matrix. Its entries, and those of a target, are whole numbers that
    count modulo `modulus`. A cost is a whole number from 1 to 1,000 for each column.

    >>> Decoder([[1, 1, 0], [0, 1, 1]]).solve([1, 1]).presses
    [0, 1, 0]
    """

    def __init__(
        self, matrix: Array | Sparse, modulus: int = 2, costs: Array | None = None
    ) -> None:
        self.shape, entries = entries_of(matrix)
        self.modulus = modulus
        weights = None if costs is None else list_of(costs, "`costs`")
        self._arguments = (self.shape, entries, modulus, weights)
        self._prepared = _native.Prepared(*self._arguments)

    def solve(self, target: Array, **limits: Unpack[Limits]) -> Solution:
        """The cheapest x with `matrix @ x == target`, and of those the least in reading order."""
        return self.solve_many([target], **limits)[0]

    def solve_many(
        self, targets: Iterable[Array] | HasArray, **limits: Unpack[Limits]
    ) -> list[Solution]:
        """Solves each target, on all cores. The time limit is for each of them."""
        each: Any = targets.__array__() if hasattr(targets, "__array__") else targets
        lists = [list_of(target, "a target") for target in each]
        return [Solution(**keys) for keys in self._prepared.solve(lists, limits_of(limits))]

    def __repr__(self) -> str:
        return f"Decoder({self.shape[0]} lights, {self.shape[1]} buttons, modulus={self.modulus})"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_prepared": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _prepared=_native.Prepared(*state["_arguments"]))


def entries_of(matrix: Any) -> tuple[tuple[int, int], tuple[list[int], list[int], list[Any]]]:
    """The size of `matrix`, and the rows, columns and amounts of its entries that are not 0."""
    if len(getattr(matrix, "shape", (0, 0))) != 2:
        raise ValueError("the matrix must have two dimensions")
    if hasattr(matrix, "tocoo"):
        sparse = matrix.tocoo()
        return sparse.shape, (sparse.row.tolist(), sparse.col.tolist(), sparse.data.tolist())
    if hasattr(matrix, "__array__"):
        array = matrix.__array__()
        rows, cols = (array != 0).nonzero()
        return array.shape, (rows.tolist(), cols.tolist(), array[rows, cols].tolist())
    lines = rows_of(matrix, "the matrix")
    rows, cols, amounts = [], [], []
    for row, line in enumerate(lines):
        for col, amount in enumerate(line):
            if amount != 0:
                rows.append(row)
                cols.append(col)
                amounts.append(amount)
    return (len(lines), len(lines[0])), (rows, cols, amounts)
