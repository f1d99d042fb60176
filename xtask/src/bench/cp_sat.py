"""Solve a Lights Out puzzle with OR-Tools CP-SAT, for comparison in `cargo xtask bench`.

The model is the textbook integer program. Each button is pressed 0 to K - 1 times. For each
light, its state plus the presses that reach it is a multiple of K. The sum of the presses is
minimised. The solver keeps its default parameters, apart from its time limit and its threads.

The puzzle on standard input is a button list, or a picture of digits. The output is one line of
JSON: `seconds` for solving alone, and `fewest`, which is null unless the minimum is proven.
With `--counters`, each line is a list whose presses must add up to its `{...}` exactly, and the
output has the sums over all lines.
"""

import argparse
import json
import re
import sys
import time
from dataclasses import dataclass

from ortools.sat.python import cp_model

PATTERNS = {
    "plus": [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)],
    "square": [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1)],
}


@dataclass
class Puzzle:
    """The state of each light, and the lights that each button changes."""

    lights: list[int]
    buttons: list[set[int]]


def read_button_list(text: str) -> Puzzle:
    """Read `[0110] (3) (1,3)`."""
    lights = [int(digit) for digit in text[1 : text.index("]")]]
    buttons = []
    for button in re.findall(r"\((.*?)\)", text):
        buttons.append({int(light) for light in re.findall(r"\d+", button)})
    return Puzzle(lights, buttons)


def read_picture(text: str, pattern: str, is_torus: bool) -> Puzzle:
    """Read rows of digits. Each cell is a light and a button."""
    lines = text.split()
    rows = len(lines)
    cols = len(lines[0])
    buttons = []
    for cell in range(rows * cols):
        reach = set()
        for down, right in PATTERNS[pattern]:
            row = cell // cols + down
            col = cell % cols + right
            if is_torus or (0 <= row < rows and 0 <= col < cols):
                reach.add(row % rows * cols + col % cols)
        buttons.append(reach)
    return Puzzle([int(digit) for digit in "".join(lines)], buttons)


def build_model(puzzle: Puzzle, states: int) -> cp_model.CpModel:
    """State the puzzle as an integer program."""
    model = cp_model.CpModel()
    presses = [model.new_int_var(0, states - 1, "") for _ in puzzle.buttons]
    for light, state in enumerate(puzzle.lights):
        reaching = [
            press for press, reach in zip(presses, puzzle.buttons, strict=True) if light in reach
        ]
        most = state + len(reaching) * (states - 1)
        cycles = model.new_int_var(0, most // states, "")
        model.add(state + sum(reaching) == states * cycles)
    model.minimize(sum(presses))
    return model


def build_counters_model(line: str) -> cp_model.CpModel:
    """State one list of counters as an integer program."""
    numbers = [int(number) for number in line[line.index("{") + 1 : -1].split(",")]
    buttons = read_button_list(re.sub("[.#]", "0", line)).buttons
    model = cp_model.CpModel()
    presses = [model.new_int_var(0, max(numbers), "") for _ in buttons]
    for counter, number in enumerate(numbers):
        pairs = zip(presses, buttons, strict=True)
        model.add(sum(press for press, reach in pairs if counter in reach) == number)
    model.minimize(sum(presses))
    return model


def main() -> None:
    """Solve the puzzle on standard input."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--states", type=int, default=2)
    parser.add_argument("--pattern", choices=PATTERNS, default="plus")
    parser.add_argument("--torus", action="store_true")
    parser.add_argument("--counters", action="store_true")
    parser.add_argument("--batch", action="store_true")
    parser.add_argument("--time-limit", type=float, required=True)
    parser.add_argument("--threads", type=int, required=True)
    args = parser.parse_args()

    text = sys.stdin.read().strip()
    if args.counters:
        models = [build_counters_model(line) for line in text.splitlines()]
    elif text.startswith("["):
        models = [build_model(read_button_list(text), args.states)]
    else:
        models = [build_model(read_picture(text, args.pattern, args.torus), args.states)]

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = args.time_limit
    solver.parameters.num_workers = args.threads
    seconds = 0.0
    minima = []
    for model in models:
        started = time.perf_counter()
        status = solver.solve(model)
        seconds += time.perf_counter() - started
        if status in (cp_model.INFEASIBLE, cp_model.MODEL_INVALID):
            sys.exit(f"CP-SAT ended with {solver.status_name(status)}")
        if status == cp_model.OPTIMAL:
            minima.append(round(solver.objective_value))

    fewest = sum(minima) if len(minima) == len(models) else None
    print(json.dumps({"seconds": seconds, "fewest": fewest}))


if __name__ == "__main__":
    main()
