"""The types of the arguments. NumPy, SciPy and networkx are known only by their methods."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias, TypedDict


class HasArray(Protocol):
    """An array of NumPy, or of a library like it."""

    def __array__(self) -> Any: ...


class Sparse(Protocol):
    """A sparse matrix of SciPy."""

    def tocoo(self) -> Any: ...


class Network(Protocol):
    """A graph of networkx."""

    def adjacency(self) -> Any: ...


Array: TypeAlias = Sequence[Any] | HasArray
# A string is the text itself. A path names a file that holds it.
Text: TypeAlias = str | bytes | os.PathLike[str]
Board: TypeAlias = Text | Array | Mapping[Any, Any]


class Limits(TypedDict, total=False):
    """The limits of a search. The time is in seconds, and the memory in megabytes."""

    time_limit: float | None
    memory_limit: int | None
    threads: int | None
    any: bool


class Rules(Limits, total=False):
    """The options of `lights-out` that describe a puzzle."""

    states: int | str | Array | None
    labels: str | Array | None
    no_wrap: bool
    counters: bool
    pattern: str | Array | None
    torus: bool
    buttons: Text | Array | None
    graph: Board | Network | Sparse | None
    subtract: bool
    two_way: bool
    lit_only: bool
    locked: Text | Array | None
    costs: Text | Array | None
    goal: int | Board | None
    goal_symbol: str | int | None
    goal_board: Board | None
    symbols: str | Array | None
    shape: str | int | tuple[int, int] | None


class SolveOptions(Rules, total=False):
    """The options of `solve`, but for `batch`."""

    fill: str | int | None
    steps: bool
    all: bool


class LevelOptions(Rules, total=False):
    """The options of `levels`."""

    par: int | str | range
    count: int | None
    seed: int | None
    skip: int | None
    symmetric: bool
    unique: bool
    no_shortcut: bool
