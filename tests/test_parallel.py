"""Work that is shared between the caller and helper threads."""

import sys
import threading

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from visualizer.parallel import HELPERS, SPARE, in_parallel


def test_the_caller_works_while_the_helpers_are_stuck_and_results_keep_their_order():
    caller, helped = threading.current_thread(), threading.Event()

    def square(number):
        if threading.current_thread() is caller:
            helped.set()
        assert helped.wait(30)
        return number**2

    assert list(in_parallel(square, range(100))) == [number**2 for number in range(100)]


def test_only_a_few_items_are_in_hand_at_once():
    taken = []
    items = (taken.append(number) or number for number in range(500))
    ahead = [len(taken) - number for number in in_parallel(abs, items)]
    assert max(ahead) <= 2 * (HELPERS + SPARE) + 1


def test_an_error_reaches_the_caller_and_python_is_left_as_it_was():
    usual = sys.getswitchinterval()
    with pytest.raises(ZeroDivisionError):
        list(in_parallel(lambda number: 1 / number, range(-20, 20)))
    assert sys.getswitchinterval() == usual


def test_numpy_keeps_to_one_thread_meanwhile_and_then_gets_its_own_back(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)

    def threads(matrix):
        assert matrix @ matrix == 1
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        usual = threads(np.eye(1))
        assert all(found <= {1} for found in in_parallel(threads, [np.eye(1)] * 3))
        assert threads(np.eye(1)) == usual


def test_calls_that_overlap_leave_python_as_it_was():
    usual = sys.getswitchinterval()
    first, second = in_parallel(abs, range(50)), in_parallel(abs, range(50))
    assert next(first) == next(second) == 0
    assert list(first) == list(second)
    assert sys.getswitchinterval() == usual
