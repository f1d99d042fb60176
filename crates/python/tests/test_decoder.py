"""The decoder, against trying every x."""

import itertools
import pickle

import numpy as np
import pytest
from scipy import sparse

import hanten


@pytest.mark.parametrize("modulus, cols", [(2, 9), (3, 6), (4, 5), (12, 3), (300, 2)])
@pytest.mark.parametrize("has_costs", [False, True])
def test_every_form_of_a_matrix_gives_the_cheapest_x(modulus, cols, has_costs):
    rng = np.random.default_rng(modulus)
    matrix = rng.integers(-modulus, modulus, size=(4, cols))
    matrix[3] = matrix[0] + matrix[1]
    costs = rng.integers(1, 10, size=cols) if has_costs else None
    every = np.array(list(itertools.product(range(modulus), repeat=cols)))
    prices = every.sum(axis=1) if costs is None else every @ costs
    reached = every @ matrix.T % modulus
    targets = np.vstack([rng.choice(every, 6) @ matrix.T, rng.integers(modulus, size=(6, 4))])
    for form in matrix, matrix.tolist(), sparse.csr_array(matrix), sparse.coo_matrix(matrix * 1.0):
        decoder = hanten.Decoder(form, modulus=modulus, costs=costs)
        solutions = decoder.solve_many(targets)
        assert solutions == [decoder.solve(target, threads=1) for target in targets]
        for target, solution in zip(targets, solutions, strict=True):
            (plans,) = (reached == target % modulus).all(axis=1).nonzero()
            if len(plans) == 0:
                assert not (solution.witness @ matrix % modulus).any()
                assert solution.witness @ target % modulus != 0
                continue
            best = plans[prices[plans].argmin()]
            assert (solution.presses, solution.optimal) == (every[best].tolist(), True)
            assert solution.lower_bound == prices[best]
            assert sum(step.times for step in solution.steps) == solution.count


def test_a_decoder_can_be_pickled_and_may_be_empty():
    assert pickle.loads(pickle.dumps(hanten.Decoder([[2]], 5))).solve([1]).presses == [3]
    assert hanten.Decoder([[1]]).solve_many([]) == []
    assert hanten.Decoder(np.zeros((0, 2))).solve([]).presses == [0, 0]
    assert hanten.Decoder(np.zeros((1, 0))).solve([1]).witness == [1]


@pytest.mark.parametrize(
    "arguments, target, message",
    [
        (([[1, 0], [1]],), [0, 0], "rows of 2 and of 1"),
        ((np.ones(3),), [0], "two dimensions"),
        (([[0.5]],), [0], "whole number"),
        (([[2**70]],), [0], "whole number"),
        ((np.array([[np.nan]]),), [0], "whole number"),
        (([[1]], 1), [0], "modulus"),
        (([[1]], 65538), [0], "modulus"),
        (([[1]], 2, [65537]), [0], "from 1 to 1000"),
        (([[1]], 2, [1.5]), [0], "whole number"),
        (([[1]], 2, [1, 1]), [0], "one cost for each"),
        (([[1]],), [0, 0], "expected 1 values, found 2"),
    ],
)
def test_bad_input_raises_a_value_error(arguments, target, message):
    with pytest.raises(ValueError, match=message):
        hanten.Decoder(*arguments).solve(target)
