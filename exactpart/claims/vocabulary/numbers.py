"""Arithmetic and order. Python's min, max and abs are words here, so the built-ins are renamed."""

import builtins
from collections.abc import Callable

from flint import fmpq

from exactpart.arithmetic import elementary
from exactpart.arithmetic.reals import Number, bounded, by_value, divide, sign
from exactpart.arithmetic.series import power_of
from exactpart.claims.cost import Work
from exactpart.claims.words import NumberTerm, Sizes, definition, primitive
from exactpart.errors import Undefined


@primitive(name="+")
def _add(x: Number, y: Number) -> Number:
    return x + y


@primitive(name="-")
def _subtract(x: Number, y: Number) -> Number:
    return x - y


@primitive(name="*")
def _multiply(x: Number, y: Number) -> Number:
    return bounded(x * y)


@primitive(name="/", defined_if="y != 0")
def _divide(x: Number, y: Number) -> Number:
    return bounded(divide(x, y))


@primitive(name="**", work=Work(6))
def _power(x: Number, y: Number) -> Number:
    return power_of(x, y)


@primitive(name="negative")
def _negative(x: Number) -> Number:
    return -x


@primitive(name="call", work=Work(4))
def _call(function: Callable[[Number], Number], x: Number) -> Number:
    return function(x)


def _order(name: str, signs: tuple[int, ...]) -> None:
    @primitive(name=name)
    def compare(x: Number, y: Number) -> bool:
        return sign(x - y) in signs


_order("<", (-1,))
_order("<=", (-1, 0))
_order(">", (1,))
_order(">=", (0, 1))


@primitive(defined_if="x > 0", work=Work(4))
def log2(x: Number) -> Number:
    """The logarithm in bits, as a sum over primes.

    >>> log2(12)
    log(3)/log(2) + 2
    """
    return elementary.log2(x)


@primitive(defined_if="x > 0", work=Work(5))
def log(x: Number) -> Number:
    """The natural logarithm."""
    return elementary.log2(x) * elementary.LN2


@definition
def sqrt(x: NumberTerm) -> NumberTerm:
    """The square root; undefined below zero."""
    return x ** fmpq(1, 2)


@primitive
def abs(x: Number) -> Number:
    """The absolute value; of a matrix, entry by entry."""
    return x * sign(x)


@primitive
def min(x: Number, y: Number, *rest: Number) -> Number:
    """The least of some numbers."""
    return builtins.min(x, y, *rest, key=by_value)


@primitive
def max(x: Number, y: Number, *rest: Number) -> Number:
    """The greatest of some numbers."""
    return builtins.max(x, y, *rest, key=by_value)


@primitive(work=Work(4))
def entry(sizes: Sizes, place: int) -> Number:
    """``sizes(p)[j]``, ``x[i]`` or ``M[i, j]``, counting from 0."""
    if not -len(sizes) <= place < len(sizes):
        raise Undefined(f"there is no entry {place} among {len(sizes)} sizes")
    return sizes[place]
