from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalreport.documents import numbers
from evalreport.results.estimates import Estimate


def estimate(metric, value, lower=None, upper=None, **about):
    return Estimate(model="m", metric=metric, value=value, lower=lower, upper=upper, **about)


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (estimate("specificity", 5 / 6, 0.43649, 0.96995), "83.3% (43.6 to 97.0)"),
        (estimate("auroc", 23 / 24), "0.958"),
        (estimate("sensitivity", 1, 0.5101, 1), "100.0% (51.0 to 100.0)"),
        (estimate("sensitivity", 0.9996, 0.9971, 0.99999999), "99.96% (99.7 to >99.9999)"),
        (estimate("prevalence", 1 / 5000, 0.00011, 0.00036), "0.020% (0.011 to 0.036)"),
        (estimate("prevalence", 1e-9), "<0.0001%"),
        (estimate("auroc", 0.99996), "0.99996"),
        (estimate("accuracy", 0.76598, 0.76589, 0.76607), "76.60% (76.59 to 76.61)"),
        (estimate("npv", 0.999922, 0.999920, 0.999924), "99.9922% (99.9920 to 99.9924)"),
        (estimate("ppv", 1 / 16), "6.3%"),
        (estimate("ppv", 0.021, -0.0001, 0.04, versus="other"), "+2.1\N{NO-BREAK SPACE}points (−0.01 to +4.0)"),
        (estimate("calibration_intercept", -0.00001), "0.000"),
        (estimate("lr_positive", None, 3.456), "— (at least 3.46)"),
        (estimate("total_cost", 1234567.8), "1,234,568"),
        (estimate("cost_per_case", 0.00123), "0.0012"),
        (estimate("tp", 1372), "1,372"),
        (estimate("ppv", None), "—"),
    ],
)
def test_a_figure_reads_as_expected(figure, text):
    assert str(numbers.show(figure)) == text


def test_rounding_keeps_a_figure_on_its_side_of_a_goal():
    assert str(numbers.show(estimate("sensitivity", 0.9, 0.84996, 0.95), goals=[0.85])) == "90.0% (84.996 to 95.0)"
    assert numbers.value(0.80004, "auroc", [0.8]) == "0.80004"
    assert numbers.value(0.9 + 0.8 - 1, "youden", [0.7]) == "0.700"


@given(st.integers(0, 10**7), st.integers(0, 10**7), st.integers(1, 999))
def test_a_printed_share_is_on_the_same_side_of_every_landmark(hits, misses, per_mille):
    share, goal = hits / (hits + misses or 1), per_mille / 1000
    text = numbers.value(share, "sensitivity", [goal]).removesuffix("%")
    printed = float(text.lstrip("<>")) / 100
    assert printed == pytest.approx(share, abs=0.00050001)
    for landmark in (0, goal, 1):
        gap = round(printed - landmark, 14)
        assert (gap > 0, gap < 0) == (share > landmark, share < landmark)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_an_exact_threshold_reads_back_as_the_same_number(number):
    assert float(numbers.exact(number).replace(",", "").replace("−", "-")) == number


def test_a_threshold_whose_decimals_never_end_is_a_fraction():
    thresholds = (1 / 6, 1 / 5001, -4 / 3, 0.125, 0.1667, 0.1 + 0.2, 1e15 + 1)
    assert [numbers.to_apply(number) for number in thresholds] == [
        *("1/6", "1/5,001", "−4/3", "0.125", "0.1667", "0.30000000000000004", "1,000,000,000,000,001")
    ]


@given(st.floats(allow_nan=False, allow_infinity=False) | st.fractions(-9, 9, max_denominator=9999).map(float))
def test_a_threshold_to_apply_works_out_as_the_same_number(number):
    assert float(Fraction(numbers.to_apply(number).replace(",", "").replace("−", "-"))) == number


def test_other_numbers():
    assert [numbers.p_value(p) for p in (0.0004, 0.04996, 0.25, 1)] == ["<0.001", "0.04996", "0.25", "1.00"]
    assert [numbers.count(n) for n in (1372.0, 593.64, 0.004)] == ["1,372", "593.6", "0.004"]
    assert [numbers.threshold(t) for t in (0.2, 1 / 11, 123456.78)] == ["0.2", "0.09091", "123,456.8"]
    assert numbers.goal(0.07, "ppv") == "7%"


def test_a_span_of_days_says_each_part_once():
    assert numbers.days(date(2026, 11, 2), date(2026, 11, 9)) == "2 to 9 November 2026"
    assert numbers.days(date(2026, 11, 2), date(2026, 12, 27)) == "2 November to 27 December 2026"
    assert numbers.days(date(2026, 11, 2), date(2027, 1, 2)) == "2 November 2026 to 2 January 2027"
