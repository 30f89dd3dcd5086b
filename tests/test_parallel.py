"""Work that is shared between the caller and helper threads."""

import sys
import threading

import pytest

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


def test_calls_that_overlap_leave_python_as_it_was():
    usual = sys.getswitchinterval()
    first, second = in_parallel(abs, range(50)), in_parallel(abs, range(50))
    assert next(first) == next(second) == 0
    assert list(first) == list(second)
    assert sys.getswitchinterval() == usual
