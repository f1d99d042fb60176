from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias, final

__all__ = ["VERSION", "Answer", "Prepared", "analyze", "contest", "levels", "settings", "solve"]

VERSION: str

# A text, rows of cells or nothing; the settings; a graph's names and neighbours; and the limits.
_Request: TypeAlias = tuple[
    bytes | list[list[Any]] | None,
    dict[str, bytes],
    tuple[list[str], list[list[int]]] | None,
    dict[str, object],
]

@final
class Answer:
    @property
    def widths(self) -> tuple[int, int]: ...
    @property
    def is_list(self) -> bool: ...
    def text(self, as_json: bool) -> str: ...
    def svg(self) -> str | None: ...
    def steps(self) -> list[tuple[int, str, int]] | None: ...

@final
class Prepared:
    def __new__(
        cls,
        size: tuple[int, int],
        entries: tuple[Sequence[int], Sequence[int], Sequence[object]],
        modulus: int,
        costs: Sequence[object] | None,
    ) -> Prepared: ...
    def solve(
        self, targets: Sequence[Sequence[object]], limits: Mapping[str, object]
    ) -> list[dict[str, Any]]: ...

def settings() -> list[tuple[str, str, bool]]: ...
def solve(request: _Request) -> list[Answer]: ...
def levels(request: _Request) -> tuple[Answer, list[Answer]]: ...
def analyze(request: _Request) -> Answer: ...
def contest(
    problem: str, input: bytes, limits: Mapping[str, object], width: int | None
) -> Answer: ...
