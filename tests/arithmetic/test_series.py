"""Long sums and products have the value of their terms, and take no time to multiply out."""

import pickle
import subprocess
import sys

import pytest
import sympy
from sympy import log, sqrt

import exactpart as ep
from exactpart.arithmetic.conversion import number
from exactpart.arithmetic.deferred import searching
from exactpart.arithmetic.printing import exact_text
from exactpart.arithmetic.unexpanded import Unexpanded
from exactpart.errors import Uncertified, Undefined

TERMS = {
    "1 + log2(j)": lambda j: 1 + log(j, 2),
    "log2(j) - 7/2": lambda j: log(j, 2) - sympy.Rational(7, 2),
    "j / (1 + log2(j))": lambda j: j / (1 + log(j, 2)),
    "sqrt(1 + log2(ceil(j / 2)))": lambda j: sqrt(1 + log((j + 1) // 2, 2)),
    "(7 - log2(ceil(j / 2)))**(2/3)": lambda j: sympy.cbrt(7 - log((j + 1) // 2, 2)) ** 2,
    "log2(j + 2) / (sqrt(j) + sqrt(j + 3))": lambda j: log(j + 2, 2) / (sqrt(j) + sqrt(j + 3)),
}
BINDERS = {"sum": sum, "prod": sympy.prod, "mean": lambda xs: sum(xs) / len(xs)}
DISCOUNTS = "sum(1 / log2(j + 1) for j in range(1, n + 1))"


@pytest.mark.parametrize("n", [3, 9, 14, 120])
@pytest.mark.parametrize("binder", BINDERS)
@pytest.mark.parametrize("term", TERMS)
def test_digits_are_sympys(term, binder, n):
    value = ep.evaluate(f"{binder}({term} for j in range(1, n + 1))", n=n)
    expected = BINDERS[binder]([TERMS[term](j).evalf(60) for j in range(1, n + 1)])
    assert abs(value.evalf(40) / expected - 1) < 1e-35


def test_a_short_sum_is_written_out_and_a_long_one_is_not():
    assert ep.evaluate(DISCOUNTS, n=3).equals(sympy.Rational(3, 2) + log(2) / log(3))
    assert isinstance(ep.evaluate(DISCOUNTS, n=2000), Unexpanded)


def test_a_long_value_survives_its_text_a_pickle_and_its_expansion():
    value = ep.evaluate(DISCOUNTS, n=19)
    assert isinstance(value, Unexpanded) and pickle.loads(pickle.dumps(value)) == value
    text = exact_text(number(value))
    for other in value.doit(), ep.evaluate(text, n=1), sympy.sympify(text):
        assert abs(other.evalf(40) - value.evalf(40)) < 1e-35


def test_the_text_is_the_same_in_every_run(monkeypatch):
    program = (
        "import exactpart as ep; from exactpart.arithmetic.printing import exact_text;"
        f"print(exact_text(ep.evaluate({DISCOUNTS!r}, n=30).form))"
    )
    texts = set()
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        texts.add(subprocess.check_output([sys.executable, "-c", program]))
    assert len(texts) == 1


@pytest.mark.parametrize("binder", BINDERS)
def test_the_order_of_the_terms_does_not_matter(binder):
    upwards = f"{binder}(j / (1 + log2(j)) for j in range(1, n + 1))"
    downwards = upwards.replace("1, n + 1", "n, 0, -1")
    assert ep.evaluate(f"{upwards} - {downwards}", n=200) == 0


@pytest.mark.parametrize("n", [11, 24])
@pytest.mark.parametrize(
    "identity",
    [
        "prod(2 + 2*log2(j) J) == 2**n * prod(1 + log2(j) J)",
        "prod(1 / (1 + log2(j)) J) * prod(1 + log2(j) J) == 1",
        "prod(log2(j + 2) / log2(j + 1) J) == log2(n + 2)",
        "log2(prod((log2(j) - 7/2)**2 J)) == 2 * sum(log2(abs(log2(j) - 7/2)) J)",
        "sum(1 / (1 + log2(j)) J) + sum(log2(j) / (1 + log2(j)) J) == n",
        "sum(1 / log2(j + 1) J)**2 == sum(1 / log2(j + 1) J) * sum(1 / log2(j + 1) J)",
        "sum(1 / (sqrt(j) + sqrt(j + 1)) J) == sqrt(n + 1) - 1",
    ],
)
def test_ties_are_settled(identity, n):
    assert ep.evaluate(identity.replace("J", "for j in range(1, n + 1)"), n=n)


@pytest.mark.parametrize("n", [20, 110, 1500])
def test_equal_roots_in_a_product_do_not_multiply_their_sums_out(n):
    product, roots = (f"prod({f}(1 + log2(j)) for j in range(1, n + 1))" for f in ("", "sqrt"))
    with searching():
        assert ep.evaluate(f"sqrt({product}) == {roots}", n=n)
        assert ep.evaluate(f"{product} == {roots}**2", n=n)


def test_a_search_gives_up_a_long_tie_but_not_a_near_tie():
    left, right = "sum(1 / (sqrt(j) + sqrt(j + 1)) for j in range(1, n + 1))", "sqrt(n + 1) - 1"
    assert isinstance(ep.evaluate(left, n=16), Unexpanded)
    with searching():
        assert ep.evaluate(f"{left} == {right}", n=16)
        assert ep.evaluate(f"{left} < {right} + 1/10**80", n=100)
        with pytest.raises(Uncertified, match="would make over 5,000 terms"):
            ep.evaluate(f"{left} == {right}", n=100)


def test_a_tie_does_not_hide_a_small_counterexample():
    claim = "prod(log2(j + 2) / log2(j + 1) for j in range(1, 21)) < log2(22) + H(p)"
    result = ep.check(claim, proof=False)
    assert (result.verdict, result.n) == ("refuted", 1)


def test_a_search_passes_sums_that_would_have_millions_of_terms():
    result = ep.check(f"{DISCOUNTS} < 12", proof=False)
    total = least = 0
    while total < 12:
        least += 1
        total += 1 / log(least + 1, 2).evalf(30)
    assert result.verdict == "refuted" and result.n == least


def test_an_integer_in_disguise_is_an_integer():
    one = "prod(sqrt(j + 1) + e * sqrt(j) for j in range(1, 12) for e in range(-1, 2, 2))"
    assert ep.evaluate(f"binomial(5, 2 * {one})", n=1) == 10
    assert ep.evaluate(f"sum(j for j in range(4 * {one}))", n=1) == 6
    assert ep.evaluate(f"(-2) ** (3 * {one})", n=1) == -8
    for term in f"factorial({one} + 1/10**100)", f"(-2) ** ({one} / 2)":
        with pytest.raises(Undefined):
            ep.evaluate(term, n=1)


@pytest.mark.parametrize("term", ["factorial({})", "(-2) ** ({})"])
def test_what_may_be_an_integer_is_not_called_undefined(term):
    with pytest.raises(Uncertified):
        ep.evaluate(term.format("sqrt(3 + 2*sqrt(2)) - sqrt(2)"), n=1)


@pytest.mark.parametrize("term", ["factorial({})", "(-2) ** ({})"])
def test_a_large_irrational_is_no_integer(term):
    with pytest.raises(Undefined):
        ep.evaluate(term.format("sqrt(2) * 10**100"), n=1)


def test_a_power_of_a_long_sum():
    expected = sum(1 / log(j + 1, 2).evalf(40) for j in range(1, 1001))
    assert abs(ep.evaluate(f"{DISCOUNTS}**3", n=1000).evalf(35) - expected**3) < 1e-20


def test_roots_and_logarithms_of_a_long_sum():
    expected = sum(1 / log(j + 1, 2).evalf(40) for j in range(1, 1001))
    value = ep.evaluate(f"sqrt({DISCOUNTS}) + log2({DISCOUNTS})", n=1000)
    assert abs(value.evalf(30) - sqrt(expected) - log(expected, 2).evalf(40)) < 1e-25
