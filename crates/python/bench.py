"""Times the installed package, and prints the seconds as JSON. `cargo xtask bench` runs it."""

import json
import random
import statistics
import timeit
from collections.abc import Callable

import hanten


def seconds(work: Callable[[], object], calls: int) -> float:
    """The median time of one call."""
    return statistics.median(timeit.repeat(work, number=calls, repeat=9)) / calls


def main() -> None:
    board = [[1] * 5 for _ in range(5)]
    dice = random.Random(1)
    matrix = [[dice.randrange(2) for _ in range(100)] for _ in range(80)]
    targets = [[dice.randrange(2) for _ in range(80)] for _ in range(1000)]
    decoder = hanten.Decoder(matrix)
    times = {
        "solve": seconds(lambda: hanten.solve(board), 2000),
        "many": seconds(lambda: decoder.solve_many(targets), 1),
        "one_thread": seconds(lambda: decoder.solve_many(targets, threads=1), 1),
    }
    print(json.dumps(times))


if __name__ == "__main__":
    main()
