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
from fractions import Fraction
from functools import cached_property
from math import comb, prod
from zlib import crc32

from flint import arb, fmpq

from exactpart.arithmetic.deferred import Deferred, has_brackets
from exactpart.arithmetic.elementary import power
from exactpart.arithmetic.printing import exact_text
from exactpart.arithmetic.reals import (
    ONE,
    Atom,
    Number,
    Polynomial,
    Real,
    as_fmpq,
    atom_power,
    divide,
    enclosure,
    monomial_order,
    parts,
    product,
    quotient,
    subtotals,
    total,
)

_FEW_FACTORS, _FEW_TERMS, _FEW_PRODUCTS = 3, 8, 500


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
    if not _is_long_product([part for x in factors if isinstance(x, Real) for part in parts(x)]):
        return product(factors)
    above, below = zip(*map(parts, factors), strict=True)
    return divide(product([*map(_bracketed, above)]), product([*map(_bracketed, below)]))


def power_of(x: Number, y: Number) -> Number:
    """As `power`, but a sum of brackets is not multiplied out either."""
    if isinstance(x, Real) and has_brackets(x):
        x = divide(*map(_bracketed, parts(x)))
    return power(x, y)


class Bracket(Deferred):
    """A number that is kept whole."""

    def __init__(self, content: Real) -> None:
        super().__init__(content)
        self.content = content
        self.depth = 1 + max((atom.depth for atom in content.deferred), default=0)

    def ball(self, bits: int) -> arb:
        return enclosure(self.content, bits)

    def expansion(self) -> Number:
        return self.content

    def is_printable(self) -> bool:
        return False  # it is multiplying out its neighbours that takes long

    def text(self) -> str:
        return f"({exact_text(self.content)})"

    @cached_property
    def _hash(self) -> int:
        return crc32(repr(self.content).encode())  # Python's own differs between runs


def _bracketed(polynomial: Polynomial) -> Number:
    """A sum as one term. Its first coefficient stays outside, so that multiples of it cancel."""
    if len(polynomial) == 1:
        [(term, coefficient)] = polynomial.items()
        return product([_bracketed_power(atom, exponent) for atom, exponent in term]) * coefficient
    first = polynomial[min(polynomial, key=monomial_order)]
    return Bracket(Real({term: x / first for term, x in polynomial.items()})).number() * first


def _bracketed_power(atom: Atom, exponent: int | Fraction) -> Number:
    """A sum under a root is bracketed too, since a product or a power may bring it out."""
    if radicand := _sum_under_root(atom):
        return power(_bracketed(radicand), as_fmpq(exponent))
    return atom_power(atom, exponent)


def _sum_under_root(atom: Atom) -> Polynomial | None:
    if atom.kind == "root" and isinstance(atom.base, Real) and len(atom.base.numerator) > 1:
        return atom.base.numerator
    return None


def _reciprocal(denominator: Polynomial) -> Number:
    return fmpq(1) if denominator == ONE else Bracket(Real(ONE, denominator)).number()


def _is_long_product(polynomials: Sequence[Polynomial]) -> bool:
    """By an estimate: each term of the product may have met each of the factors."""
    sums = [polynomial for polynomial in polynomials if len(polynomial) > 1]
    atoms = (atom for x in polynomials if len(x) == 1 for term in x for atom, _ in term)
    sums += filter(None, map(_sum_under_root, atoms))
    if len(sums) <= _FEW_FACTORS:
        return False
    terms = min(prod(map(len, sums)), _possible_monomials(sums))
    return terms > _FEW_TERMS and terms * len(sums) > _FEW_PRODUCTS


def _possible_monomials(factors: Sequence[Polynomial]) -> int:
    """A root of order k has only k powers. The other atoms share the degree of the product."""
    powers = {pair for polynomial in factors for term in polynomial for pair in term}
    roots = {(atom, exponent.denominator) for atom, exponent in powers if atom.kind == "root"}
    others = {atom for atom, _ in powers if atom.kind != "root"}
    degree = sum(max(sum(abs(e.numerator) for _, e in term) for term in x) for x in factors)
    return prod(order for _, order in roots) * comb(degree + len(others), len(others))
