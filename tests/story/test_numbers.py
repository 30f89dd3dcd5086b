import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from visualizer.story.numbers import as_shown, decimals_for, number, telling


def read(text):
    return float(text.replace("−", "-"))


@given(st.floats(1e-30, 1e9), st.sampled_from([-1, 1]), st.integers(-3, 5))
def test_a_number_keeps_its_sign_and_two_digits(size, sign, decimals):
    text = number(sign * size, telling(sign * size, decimals))
    assert read(text) == pytest.approx(sign * size, rel=0.053, abs=0)
    assert read(text) == pytest.approx(as_shown(np.array(sign * size), decimals), rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("column", "first"),
    [
        ([2006, 2010, 1999], "2006"),
        ([0.41, 0.3, 0.25], "0.41"),
        ([1.7e12, 1.7e12 + 3.6e6, 1.7e12 + 7.2e6], "1700000000000"),
        ([1e-13, 2e-13], "1.00e−13"),
        ([1000.0123, 1000.0156, 1000.0191], "1000.0123"),
    ],
)
def test_a_column_gets_the_digits_in_which_its_values_differ(column, first):
    assert number(column[0], decimals_for(np.array(column, float))) == first
