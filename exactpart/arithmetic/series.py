"""Sums and products of many numbers, which are multiplied out only if that is short work.

A product of k sums such as 1 + log₂ 3 can have 2^k terms, and so can the common denominator of k
quotients. Where it would be long, each factor, or each reciprocal of a denominator, stays in its
brackets as one atom. Like terms still cancel, whatever their order.

>>> from exactpart.arithmetic.elementary import log2
>>> from exactpart.arithmetic.printing import decimal_text
>>> factors = [1 + log2(fmpq(j)) for j in range(1, 101)]
>>> decimal_text(product_of(factors), 6), product_of(factors) - product_of(factors[::-1])
('1.13224e+78', 0)
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import comb, prod
from zlib import crc32

from flint import arb, fmpq

from exactpart.arithmetic.deferred import Deferred, expanded
from exactpart.arithmetic.printing import exact_text
from exactpart.arithmetic.reals import (
    ONE,
    Number,
    Polynomial,
    Real,
    enclosure,
    parts,
    product,
    quotient,
    subtotals,
    total,
)
from exactpart.errors import TooLarge

MAX_TIE_PRODUCTS = 20_000  # of two terms; a search may meet a tie in every case
_FEW_PRODUCTS = 500
_FEW_FACTORS = 3


def sum_of(terms: Iterable[Number]) -> Number:
    """As `total`, for terms that may have many different denominators."""
    quotients = subtotals(terms)
    if len(quotients) == 1:
        return quotients[0]
    if _is_long_product([parts(x)[1] for x in quotients]):
        quotients = [quotient(above) * _reciprocal(below) for above, below in map(parts, quotients)]
    return total(quotients)


def product_of(factors: Sequence[Number]) -> Number:
    """As `product`, for factors that may be many different sums."""
    if 0 in factors:
        return fmpq(0)
    if _is_long_product([part for x in factors if isinstance(x, Real) for part in parts(x)]):
        factors = [Bracket(x).number() if isinstance(x, Real) else x for x in factors]
    return product(factors)


def require_short_tie(x: Real) -> None:
    """Raises `TooLarge` if the brackets in x are too many to multiply out at a tie."""
    contents = [atom.content for atom in x.deferred if isinstance(atom, Bracket)]
    if _is_long_product([part for inner in contents for part in parts(inner)], MAX_TIE_PRODUCTS):
        raise TooLarge("a sum or product of many logarithms or roots is too long to multiply out")


class Bracket(Deferred):
    """A number that is kept whole."""

    def __init__(self, content: Real) -> None:
        super().__init__(content)
        self.content = content

    def ball(self, bits: int) -> arb:
        return enclosure(self.content, bits)

    def expansion(self) -> Number:
        return expanded(self.content)

    def is_printable(self) -> bool:
        return False  # it is multiplying out its neighbours that takes long

    def text(self) -> str:
        return f"({exact_text(self.content)})"

    @cached_property
    def _hash(self) -> int:
        return crc32(repr(self.content).encode())  # Python's own differs between runs


def _reciprocal(denominator: Polynomial) -> Number:
    return fmpq(1) if denominator == ONE else Bracket(Real(ONE, denominator)).number()


def _is_long_product(polynomials: Sequence[Polynomial], limit: int = _FEW_PRODUCTS) -> bool:
    """By an estimate of its terms, each of which meets each of the sums."""
    sums = [polynomial for polynomial in polynomials if len(polynomial) > 1]
    if len(sums) <= _FEW_FACTORS:
        return False
    if len(sums) > limit:
        return True
    powers = {pair for polynomial in sums for term in polynomial for pair in term}
    roots = {(atom, power.denominator) for atom, power in powers if atom.kind == "root"}
    others = {atom for atom, _ in powers if atom.kind != "root"}
    degree = sum(max(sum(abs(e.numerator) for _, e in term) for term in x) for x in sums)
    monomials = prod(order for _, order in roots) * comb(degree + len(others), len(others))
    return len(sums) * min(prod(map(len, sums)), monomials) > limit
