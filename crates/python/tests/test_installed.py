"""The contest problems, the commands, Ctrl-C and the manual."""

import _thread
import doctest
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import numpy as np
import pytest

import hanten

ROOT = Path(__file__).parents[3]
SCRIPTS = sysconfig.get_path("scripts")
PROBLEMS = [folder.name for folder in (ROOT / "testdata").iterdir() if folder.is_dir()]


def run(*words, **options):
    environment = os.environ | {"PATH": SCRIPTS + os.pathsep + os.environ["PATH"]}
    return subprocess.run(
        words, env=environment, capture_output=True, text=True, check=False, **options
    )


@pytest.mark.parametrize("problem", PROBLEMS)
def test_each_function_and_command_gives_the_judges_output(problem):
    solve = hanten.solve if problem == "lights-out" else getattr(hanten, problem.replace("-", "_"))
    case = ROOT / "testdata" / problem / "showcase.in"
    expected = case.with_suffix(".out").read_text().strip()
    assert str(solve(case.read_text())) == expected
    assert solve(case)._repr_svg_().startswith("<svg")
    assert run(problem, case).stdout.strip() == expected


def test_contest_values():
    assert hanten.face_the_right_way(np.array([True, True, False]), k=2).starts == [1]
    assert hanten.face_the_right_way(["B", "F"], k=2).solvable is False
    assert hanten.boxes_and_candies(np.array([10**18, 10**18]), x=1).eaten == 2 * 10**18 - 1
    assert hanten.fliptile(np.array([[1.0, 0.0]])).witness == [[1, 1]]
    for bad in [[10]], [[1, 0], [1]], [[0.5]]:
        with pytest.raises(ValueError):
            hanten.fliptile(bad)


def test_the_commands_test_a_solution(tmp_path):
    (tmp_path / "mine.py").write_text("print('IMPOSSIBLE')")
    for verb in "stress", "judge":
        ran = run("fliptile", verb, "mine.py", cwd=tmp_path)
        assert (ran.returncode, "Wrong answer" in ran.stdout) == (1, True)


def test_no_other_package_is_needed():
    script = "import sys, hanten; hanten.solve([[1]]); print(*sys.modules)"
    loaded = run(sys.executable, "-c", script).stdout.split()
    assert "hanten" in loaded
    assert not {"numpy", "scipy", "networkx", "typing_extensions"} & set(loaded)


def hard_targets(**limits):
    rng = np.random.default_rng(1)
    decoder = hanten.Decoder(rng.integers(2, size=(150, 300)))
    return decoder.solve_many(rng.integers(2, size=(50, 150)), **limits)


@pytest.mark.parametrize(
    "search", [lambda **limits: hanten.solve(fill="on", shape=123, **limits), hard_targets]
)
def test_ctrl_c_interrupts_a_search(search):
    # The timer's thread runs only if the search has released the GIL. An interrupt that waited for
    # the end of the search would be raised too, so the search must also be seen to end early.
    watchdog = threading.Timer(60, os._exit, [1])
    watchdog.start()
    # A job in the background of a shell starts with Ctrl-C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(time_limit=3600)
    watchdog.cancel()


def test_the_manual_and_the_docstrings_show_real_results():
    manual = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    modules = [hanten, hanten._lights, hanten._decoder, hanten._contest]
    for results in [manual, *map(doctest.testmod, modules)]:
        assert (results.failed, results.attempted > 0) == (0, True)
