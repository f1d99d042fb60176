"""Lights Out from Python, against the installed command and against playing by hand."""

import itertools
import json
import pickle
import random
import shlex
import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import hanten

TESTDATA = Path(__file__).parents[3] / "testdata"
COMMAND = Path(sysconfig.get_path("scripts")) / "lights-out"
FILES = {"graph", "buttons", "goal_board", "costs", "locked"}


def fewest(board, reaches, states=2):
    """The least of the shortest plans, by trying them all. `board` and the plan are flat."""
    for plan in sorted(itertools.product(range(states), repeat=len(reaches)), key=sum):
        after = list(board)
        for times, reach in zip(plan, reaches):
            for light in reach:
                after[light] += times
        if all(state % states == 0 for state in after):
            return list(plan)
    return None


@pytest.mark.parametrize("rows, cols, states", [(1, 5, 2), (3, 3, 2), (4, 1, 3), (2, 3, 3)])
def test_arrays_get_the_plan_of_a_brute_force(rows, cols, states):
    cells = list(itertools.product(range(rows), range(cols)))
    reaches = [
        [at for at, (r, c) in enumerate(cells) if abs(r - row) + abs(c - col) <= 1]
        for row, col in cells
    ]
    for seed in range(10):
        board = np.random.default_rng(seed).integers(states, size=(rows, cols))
        plan = fewest(board.ravel(), reaches, states)
        for form in (
            board,
            board.tolist(),
            board.astype(float),
            list(board),
            np.asfortranarray(board),
        ):
            solution = hanten.solve(form, states=states)
            assert solution.solvable == (plan is not None)
            assert solution.presses == (plan and np.reshape(plan, (rows, cols)).tolist())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("case", sorted(TESTDATA.glob("lights-out/**/*.in")), ids=lambda c: c.stem)
def test_a_text_gets_the_answer_of_the_command(case):
    file = case.with_suffix(".args")
    words = shlex.split(file.read_text(encoding="utf-8")) if file.exists() else []
    options = {}
    for word in words:
        if word.startswith("--"):
            name, _, value = word[2:].partition("=")
            name = name.replace("-", "_")
        else:
            value = word
        options[name] = case.parent / value if name in FILES else value or True
    ran = subprocess.run(
        [COMMAND, "--json", *words],
        input=case.read_bytes(),
        cwd=case.parent,
        capture_output=True,
        check=True,
    )
    solutions = hanten.solve(None if "fill" in options else case, **options)
    solutions = solutions if "batch" in options else [solutions]
    for solution, line in zip(solutions, ran.stdout.splitlines(), strict=True):
        for key, expected in json.loads(line).items():
            found = getattr(solution, key)
            if key in ("presses", "witness", "plans"):
                assert digits(found) == digits(expected)
            elif key == "steps":
                assert [step._asdict() for step in found] == expected
            else:
                assert found == expected
        assert ElementTree.fromstring(solution._repr_svg_()).tag.endswith("svg")


def digits(value):
    return [symbol for symbol in str(value) if symbol.isdigit()]


def test_plans_have_the_shape_of_the_board():
    assert hanten.solve([1, 1, 1]).presses == [0, 1, 0]
    assert hanten.solve(["110", "100"]).presses == [[1, 0, 0], [0, 0, 0]]
    assert hanten.solve([[1, None], [1, 0]]).presses == [[1, None], [0, 0]]
    assert hanten.solve([["#", "#"], ["#", "."]]).presses == [[1, 0], [0, 0]]
    assert hanten.solve(np.array([[True, True], [True, False]])).presses == [[1, 0], [0, 0]]
    assert hanten.solve("[.##] (0) (1,2)").presses == [0, 1]
    assert hanten.solve([[1]], states=26).presses == [[25]]
    assert hanten.solve(" 1 1\n1 1 1\n 1 1", pattern="hex").presses == [[0, 0], [0, 1, 0], [0, 0]]


def test_options_may_be_values():
    assert hanten.solve([9, 9], labels=[12, 3, 6, 9]).count == 1
    assert hanten.solve(["red", "red"], labels=["red", "amber", "green"], goal="green").count == 2
    assert hanten.solve([[3, 3]], states=3, symbols="123").count == 1
    assert hanten.solve([[0, 0, 0]], goal=[[1, "?", 0]]).presses == [[1, 0, 0]]
    assert hanten.solve([[1, 1]], costs=[[2, 3]]).presses == [[1, 0]]
    assert hanten.solve([[1, 1]], locked=np.array([[False, True]])).presses == [[1, 0]]
    assert hanten.solve([[1, 0]], pattern=[[1, 0, 0]]).presses == [[0, 1]]
    assert hanten.solve([1, 4], buttons=[[1, 0], [0, -2]], states=[4, 6]).presses == [3, 2]
    assert hanten.solve([14], buttons=[[12], [11]], states=26).presses == [1, 0]
    assert hanten.solve([1, 1, 1], graph={0: [1], 1: [0, 2], 2: [1]}).presses == [0, 1, 0]
    assert hanten.solve([1, 1, 1], graph=np.eye(3, k=1) + np.eye(3, k=-1)).presses == [0, 1, 0]
    assert hanten.solve(fill="on", shape=(5, 5), all=True).ties == 4


@pytest.mark.parametrize("directed", [False, True])
def test_a_networkx_graph_keeps_the_order_of_its_nodes(directed):
    for seed in range(20):
        names = random.Random(seed).sample(["b", 10, 2, (0, 1), 'a "c"', "x=1", "#"], 7)
        graph = nx.gnp_random_graph(7, 0.3, seed, directed)
        board = [random.Random(seed + node).randrange(2) for node in graph]
        plan = fewest(board, [[node, *graph[node]] for node in graph])
        graph = nx.relabel_nodes(graph, dict(enumerate(names)))
        solution = hanten.solve(board, graph=graph)
        assert (solution.presses, solution.names) == (plan, [str(name) for name in names])
        assert hanten.solve(dict(reversed(list(zip(names, board)))), graph=graph) == solution


@pytest.mark.parametrize(
    "board, options, message",
    [
        ("012", {}, "line 1, column 3.*\n(.*\n)*  try: states=3"),
        ([[0, 10]], {}, r"board\[0\]\[1\] is 10"),
        ([[0, -1]], {}, "is -1"),
        ([[0.5]], {}, "whole number"),
        (np.zeros((2, 2, 2)), {}, "whole number"),
        (np.zeros((2, 2, 1)), {}, "whole number"),
        ([[1, 0], [1]], {}, "rows of 2 and of 1"),
        ([], {}, "empty"),
        (None, {}, "give a board"),
        ([1, 0, 0, 1], {"shape": (2, 2)}, "that shape"),
        ([[1, 0], [0, 1]], {"pattern": "hex"}, "as a text"),
        ("11", {"states": 1}, "for `states`"),
        ("11", {"torus": "no"}, "True or False"),
        ("11", {"time_limit": float("nan")}, "seconds"),
        ("11", {"threads": 0}, "from 1 up"),
        ("11", {"graph": "A B", "torus": True}, "does not go with `torus`"),
        ({"a": 1}, {"graph": nx.path_graph("ab")}, "each node"),
        ([1, 1], {"graph": nx.Graph([(1, "1")])}, "same name"),
    ],
)
def test_bad_input_raises_a_value_error(board, options, message):
    with pytest.raises(ValueError, match=message):
        hanten.solve(board, **options)


@pytest.mark.parametrize("name", ["colours", "par"])
def test_an_unknown_keyword_is_refused(name):
    with pytest.raises(TypeError, match=name):
        hanten.solve("11", **{name: 3})


def test_doubts_are_warnings_at_the_callers_line():
    with pytest.warns(UserWarning, match='shape="3x3"') as square:
        hanten.solve("110100000")
    with pytest.warns(UserWarning, match="weights") as weights:
        hanten.solve(graph=nx.karate_club_graph(), fill="on")
    with pytest.warns(UserWarning, match="fewer levels") as few:
        assert hanten.levels(shape=2, par=9) == []
    assert {caught[0].filename for caught in (square, weights, few)} == {__file__}


def test_results_print_draw_and_pickle():
    solution = hanten.solve([1, 1], graph=nx.Graph([("<b>", "&")]))
    assert str(solution) == "1\n01"
    assert "<b>" in "".join(ElementTree.fromstring(solution._repr_svg_()).itertext())
    copy = pickle.loads(pickle.dumps(solution))
    assert (copy, copy.steps) == (solution, [(1, "&", 1)])
    stopped = hanten.solve(fill="on", shape=123, time_limit=0)
    assert (stopped.optimal, stopped.stop) == (False, "time_limit")
    assert "Not proven" in str(stopped)
    assert len(repr(stopped)) < 500


def test_levels_and_analyses():
    for level in hanten.levels(shape=(5, 5), par="3..15", seed=7, unique=False):
        solution = hanten.solve(level.board, all=True)
        assert (solution.count, solution.presses) == (level.par, level.presses)
        assert (solution.ties, solution.steps) == (level.ties, level.steps)
    # OEIS A079873.
    analysis = hanten.analyze(shape=5)
    assert (analysis.by_par[:4], len(analysis.quiet)) == ([1, 25, 300, 2300], 2)
    assert hanten.analyze(shape=(1, 20_001), time_limit=0.1).positions == 2**20_001


def test_every_setting_has_a_type():
    from hanten import _native, _types

    typed = {"batch", *_types.SolveOptions.__annotations__, *_types.LevelOptions.__annotations__}
    assert typed - _types.Limits.__annotations__.keys() == {row[0] for row in _native.settings()}
