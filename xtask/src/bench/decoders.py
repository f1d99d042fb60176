"""Time one decoder on a button list of two states, for comparison in `cargo xtask bench`.

The puzzle is on standard input. Preparing the decoder is not timed. The output is one line of JSON:
the median `seconds` of a decoding, the `count` of its presses, and whether the decoder has `proven`
that no plan is shorter. Each decoder keeps its default parameters.
"""

import argparse
import json
import multiprocessing
import re
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

# Rounds are repeated for this long, since a shared core can be slow for a moment.
SECONDS = 2.0
# A decoder is killed this long after the time limit, which only HiGHS keeps by itself.
GRACE = 10.0


@dataclass
class Puzzle:
    """The state of each light, the lights of each button, and the seconds that HiGHS may take."""

    lights: list[int]
    buttons: list[list[int]]
    time_limit: float

    def wrong_lights(self) -> list[int]:
        return [light for light, state in enumerate(self.lights) if state]

    def matrix(self) -> list[list[int]]:
        rows = [[0] * len(self.buttons) for _ in self.lights]
        for button, reach in enumerate(self.buttons):
            for light in reach:
                rows[light][button] = 1
        return rows


@dataclass
class Prepared:
    """The call that is timed, and how to read from its result the pressed buttons and the proof."""

    decode: Callable[[], Any]
    read: Callable[[Any], tuple[list[int], bool]]


def pressed(presses: list[float]) -> list[int]:
    return [button for button, times in enumerate(presses) if round(times)]


def hanten(puzzle: Puzzle) -> Prepared:
    decoder = import_module("hanten").Decoder(puzzle.matrix())
    return Prepared(
        lambda: decoder.solve(puzzle.lights), lambda found: (pressed(found.presses), found.optimal)
    )


def pymatching(puzzle: Puzzle) -> Prepared:
    """A matching is exact, but takes only buttons of one or two lights."""
    numpy = import_module("numpy")
    matching = import_module("pymatching").Matching(numpy.array(puzzle.matrix(), dtype="uint8"))
    target = numpy.array(puzzle.lights, dtype="uint8")
    return Prepared(lambda: matching.decode(target), lambda found: (pressed(found.tolist()), True))


def mwpf(puzzle: Puzzle) -> Prepared:
    """It gives a lower bound, which often equals its plan."""
    library = import_module("mwpf")
    edges = [library.HyperEdge(reach, 1) for reach in puzzle.buttons]
    wiring = library.SolverInitializer(len(puzzle.lights), edges)
    solver = library.SolverSerialJointSingleHair(wiring)
    target = library.SyndromePattern(puzzle.wrong_lights())

    def decode() -> Any:
        solver.solve(target)
        found = solver.subgraph_range()
        solver.clear()
        return found

    def read(found: Any) -> tuple[list[int], bool]:
        plan, bounds = list(found[0]), found[1]
        return plan, bounds.lower.float() > len(plan) - 0.99

    return Prepared(decode, read)


def tesseract_decoder(puzzle: Puzzle) -> Prepared:
    """Its A* search has a beam, so it proves nothing."""
    tesseract = import_module("tesseract_decoder").tesseract
    lines = ["error(0.05) " + " ".join(f"D{light}" for light in reach) for reach in puzzle.buttons]
    model = import_module("stim").DetectorErrorModel("\n".join(lines))
    decoder = tesseract.TesseractConfig(dem=model).compile_decoder()
    target = import_module("numpy").array(puzzle.lights, dtype=bool)
    return Prepared(lambda: decoder.decode_to_errors(target), lambda found: (list(found), False))


def highspy(puzzle: Puzzle) -> Prepared:
    """The integer program of `cp_sat.py`."""
    library = import_module("highspy")
    solver = library.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("time_limit", puzzle.time_limit)
    presses = [solver.addBinary(obj=1) for _ in puzzle.buttons]
    for state, row in zip(puzzle.lights, puzzle.matrix(), strict=True):
        reaching = [press for press, entry in zip(presses, row, strict=True) if entry]
        cycles = solver.addIntegral(lb=0, ub=len(reaching) // 2)
        solver.addConstr(solver.qsum(reaching) - 2 * cycles == state)

    def decode() -> None:
        solver.clearSolver()
        solver.run()

    def read(_: None) -> tuple[list[int], bool]:
        plan = pressed(solver.getSolution().col_value[: len(presses)])
        return plan, solver.getModelStatus() == library.HighsModelStatus.kOptimal

    return Prepared(decode, read)


DECODERS = {each.__name__: each for each in (hanten, pymatching, mwpf, tesseract_decoder, highspy)}


def measure(decoder: str, puzzle: Puzzle) -> dict[str, float | None]:
    """The count is `None` if the plan does not solve the puzzle."""
    prepared = DECODERS[decoder](puzzle)
    times: list[float] = []
    end = time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        started = time.perf_counter()
        found = prepared.decode()
        times.append(time.perf_counter() - started)

    plan, is_proven = prepared.read(found)
    lights = puzzle.lights.copy()
    for button in plan:
        for light in puzzle.buttons[button]:
            lights[light] ^= 1
    count = None if any(lights) else len(plan)
    return {"seconds": statistics.median(times), "count": count, "proven": is_proven}


def main() -> None:
    """Decode the puzzle on standard input."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decoder", choices=DECODERS)
    parser.add_argument("--time-limit", type=float, required=True)
    args = parser.parse_args()

    text = sys.stdin.read().strip()
    lights = [int(digit) for digit in text[1 : text.index("]")]]
    buttons = [list(map(int, reach.split(","))) for reach in re.findall(r"\((.*?)\)", text)]
    with multiprocessing.Pool(1) as pool:
        job = pool.apply_async(measure, (args.decoder, Puzzle(lights, buttons, args.time_limit)))
        job.wait(args.time_limit + GRACE)
        print(json.dumps(job.get() if job.ready() else {"seconds": args.time_limit}))


if __name__ == "__main__":
    main()
