"""A board and its keyword arguments, as one request for the native module."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import Any

from hanten import _native
from hanten._values import LIMITS, code_of, list_of, plain, rows_of, text_of, word_of

TAKES = {name: takes for name, takes, _ in _native.settings()}
FOR_LEVELS = frozenset(name for name, _, is_for_levels in _native.settings() if is_for_levels)
FOR_SOLVING = frozenset(["fill", "batch", "steps", "all", "any"])
# What stands between the items of an array that is given for each of these options.
SEPARATORS = {"states": ",", "labels": ",", "symbols": "", "shape": "x"}


def request(board: object, options: Mapping[str, Any], refused: frozenset[str]) -> _native._Request:
    """The request for a verb that does not take the `refused` options."""
    network = options.get("graph")
    nodes = list(network) if network is not None and hasattr(network, "adjacency") else None
    values, limits, graph = {}, {}, None
    for name, value in options.items():
        if name in refused or not (name in TAKES or name in LIMITS):
            raise TypeError(f"unexpected keyword argument {name!r}")
        if value is None:
            continue
        if name in LIMITS:
            limits[name] = value
        elif name == "graph" and nodes is not None:
            graph = adjacency(value)
        elif TAKES[name] != "nothing":
            values[name.replace("_", "-")] = setting(name, by_node(value, nodes))
        elif not isinstance(plain(value), bool):
            raise ValueError(f"`{name}` must be True or False")
        elif value:
            values[name.replace("_", "-")] = b""
    return cells(by_node(board, nodes), "labels" in values), values, graph, limits


def cells(board: Any, has_labels: bool) -> bytes | list[list[Any]] | None:
    """A board as a text, or as rows of cells."""
    if board is None or (text := text_of(board)) is not None:
        return None if board is None else text
    if isinstance(board, Mapping):
        return named(board)
    items = list_of(board, "the board")
    if items and not has_labels and all(isinstance(item, str) for item in items):
        # Each string may be a row or a cell, as in the text of such a list.
        return code_of(items).encode()
    return rows_of([items] if is_flat(items) else items, "the board")


def is_flat(array: object) -> bool:
    """Whether `array` is one row of cells."""
    items = plain(array)
    return isinstance(items, list) and not any(isinstance(plain(item), list) for item in items[:1])


def named(states: Mapping[Any, Any]) -> bytes:
    """The state of each light, as in `outer=2 inner=5`."""
    return " ".join(f"{name}={word_of(state)}" for name, state in states.items()).encode()


def setting(name: str, value: Any) -> bytes:
    """The value of an option, as the command line would get it."""
    if (text := text_of(value)) is not None:
        return text
    if name == "par" and isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}".encode()
    if name.startswith("goal") and isinstance(value, Mapping):
        return named(value)
    if name == "graph" and hasattr(value, "tocoo"):
        value = value.toarray()
    value = plain(value)
    if isinstance(value, list) and name in SEPARATORS:
        words = [word_of(item) for item in value]
        if name == "labels" and any("," in word for word in words):
            raise ValueError("a label can't have a comma")
        return SEPARATORS[name].join(words).encode()
    if isinstance(value, list) and name == "pattern":
        return "/".join("".join(map(word_of, row)) for row in rows_of(value, name)).encode()
    if isinstance(value, list) and name in ("buttons", "costs"):
        rows = [value] if is_flat(value) else value
        lines = ["\t".join(map(word_of, row)) for row in rows_of(rows, f"`{name}`")]
        if name == "buttons":
            # Alone on its line, `12` would be two amounts. With a sign, it is one.
            lines = ["+" + line if line.isdigit() else line for line in lines]
        return "\n".join(lines).encode()
    return code_of(value).encode()


def adjacency(network: Any) -> tuple[list[str], list[list[int]]]:
    """The names and the neighbours of a networkx graph, in the order of its nodes."""
    weights = (weight for _, _, weight in network.edges(data="weight", default=1))
    if network.is_multigraph() or any(weight != 1 for weight in weights):
        message = "weights and repeated edges are unused: a press changes each light by one step"
        warnings.warn(f"`graph`: {message}", stacklevel=4)
    numbers = {node: number for number, node in enumerate(network)}
    neighbours = [[numbers[other] for other in network[node]] for node in network]
    return [str(node) for node in network], neighbours


def by_node(value: Any, nodes: list[Any] | None) -> Any:
    """`value`, with a dictionary of a graph's `nodes` as a list in their order."""
    if nodes is None or not isinstance(value, Mapping):
        return value
    for node in value.keys() ^ nodes:
        raise ValueError(f"give one value for each node of the graph; see {node!r}")
    return [value[node] for node in nodes]
