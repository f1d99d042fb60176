"""Python's values, as the texts and the lists that the native module takes."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

LIMITS = frozenset(["time_limit", "memory_limit", "threads", "any"])


def limits_of(options: Mapping[str, object]) -> dict[str, object]:
    """The limits that were given. There must be no other option."""
    for name in options.keys() - LIMITS:
        raise TypeError(f"unexpected keyword argument {name!r}")
    return {name: value for name, value in options.items() if value is not None}


def text_of(value: object) -> bytes | None:
    """The text that `value` is or names, if it is a text."""
    if isinstance(value, str):
        return value.encode()
    if isinstance(value, os.PathLike):
        return Path(value).read_bytes()
    return value if isinstance(value, bytes) else None


def plain(value: Any) -> Any:
    """`value`, with an array or a tuple as a list, and a NumPy number as a number."""
    if type(value) is list:
        return value
    if hasattr(value, "__array__"):
        return value.__array__().tolist()
    return list(value) if isinstance(value, tuple | range) else value


def list_of(value: object, what: str) -> list[Any]:
    """The items of an array."""
    items = plain(value)
    if not isinstance(items, list):
        raise TypeError(f"{what} must be a list or an array, not {type(items).__name__}")
    return items


def rows_of(value: object, what: str) -> list[list[Any]]:
    """The rows of a rectangular array that is not empty. A row may be a string of its cells."""
    rows = [
        list(row) if isinstance(row, str) else list_of(row, f"each row of {what}")
        for row in list_of(value, what)
    ]
    if not rows or not rows[0]:
        raise ValueError(f"{what} is empty")
    for row in rows:
        if len(row) != len(rows[0]):
            raise ValueError(f"{what} has rows of {len(rows[0])} and of {len(row)} entries")
    return rows


def word_of(value: object) -> str:
    """One value as text. `True` and `1.0` are `1`, and `None` is a missing cell."""
    value = plain(value)
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return "_" if value is None else str(value)


def code_of(value: object) -> str:
    """Nested arrays or a dictionary, as they would stand in code."""
    value = plain(value)
    if isinstance(value, list | set | frozenset):
        return "[" + ", ".join(map(code_of, value)) + "]"
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{code_of(key)}: {code_of(value[key])}" for key in value) + "}"
    if value is None or isinstance(value, str):
        return json.dumps(word_of(value), ensure_ascii=False)
    return word_of(value)
