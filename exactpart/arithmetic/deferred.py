"""Long sums that are written out only if they must be.

The chance correction of 10⁵ labels is a sum over a thousand logarithms whose coefficients have
tens of thousands of digits, though its own digits take a millisecond. Such a sum enters `reals` as
one atom. It cancels against itself, Arb gives its digits and signs, and only a tie that its form
does not show needs the expansion. `measures.chance` has the main example.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from math import inf
from operator import add, mul
from typing import Any

from flint import arb, fmpq

from exactpart.arithmetic.elementary import LN2, log2, power
from exactpart.arithmetic.reals import (
    Atom,
    Monomial,
    Number,
    Polynomial,
    Real,
    as_fmpq,
    atom_power,
    divide,
    ordered_powers,
    parts,
    precision,
    subtotals,
)
from exactpart.errors import TooLarge

MAX_OPENED_TERMS = 100_000  # made in multiplying out the brackets of `series`
MAX_SEARCHED_TERMS = 5_000  # the same within a search, which may meet a tie in every case
_opened_terms = ContextVar("opened_terms", default=MAX_OPENED_TERMS)
_LEAST_BITS = 96  # enough for 15 digits, so that a sign and then the digits cost one sum


class Deferred(ABC):
    """A sum that is determined by its `data`, which are numbers in nested tuples."""

    depth = 0  # of the brackets of `series`: 1 for one with no other inside

    def __init__(self, *data: Any) -> None:
        self.data = data
        self._best = 0, arb("nan")

    @abstractmethod
    def ball(self, bits: int) -> arb:
        """A ball that contains the sum, and that should be right to about this many bits."""

    @abstractmethod
    def expansion(self) -> Number:
        """The sum written out. Raises `TooLarge` past a limit."""

    @abstractmethod
    def is_printable(self) -> bool:
        """Whether the expansion takes a moment, and at most a few hundred kilobytes as text."""

    @abstractmethod
    def text(self) -> str:
        """The sum in the words of a claim."""

    def number(self) -> Number:
        return atom_power(Atom("sum", self))

    def enclosure(self, bits: int) -> arb:
        """As `ball`, but the best one so far is kept."""
        bits = max(bits, _LEAST_BITS)
        with precision(bits):
            if self._best[0] < bits:
                self._best = bits, self.ball(bits)
            return self._best[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self.data == other.data

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.data

    def __repr__(self) -> str:
        return f"{type(self).__name__}#{self._hash}"  # a sort key, so it must be short

    @cached_property
    def _hash(self) -> int:
        return hash(self.data)


def has_brackets(x: Real) -> bool:
    return any(atom.depth for atom in x.deferred)


@contextmanager
def searching() -> Iterator[None]:
    """Give up sooner on a tie between long series."""
    token = _opened_terms.set(MAX_SEARCHED_TERMS)
    try:
        yield
    finally:
        _opened_terms.reset(token)


def expanded(x: Number) -> Number:
    """x, with each deferred sum in it written out."""
    while isinstance(x, Real) and x.deferred:
        # The outer brackets go first, since what they hold may cancel.
        depth = max(atom.depth for atom in x.deferred)
        sums = {a: a.expansion() if a.depth == depth else a.number() for a in x.deferred}
        x = _substituted(x, sums)
    return x


def _substituted(x: Real, sums: dict[Deferred, Number]) -> Number:
    limit = _opened_terms.get() if has_brackets(x) else inf

    def factors(term: Monomial) -> Iterator[Number]:
        for atom, exponent in ordered_powers(term):
            if isinstance(atom.base, Deferred):
                value = sums[atom.base]
            elif isinstance(atom.base, Real) and atom.base.deferred:
                value = _applied(atom.kind, _substituted(atom.base, sums))
            else:
                yield atom_power(atom, exponent)
                continue
            if atom.kind == "sum" and exponent > 1:  # a factor at a time, to keep the limit
                yield from [value] * int(exponent)
            else:
                yield power(value, as_fmpq(exponent))

    def summed(polynomial: Polynomial) -> Number:
        terms = (_folded(mul, c, factors(term), limit) for term, c in polynomial.items())
        return _folded(add, fmpq(0), subtotals(terms), limit)

    return divide(summed(x.numerator), summed(x.denominator))


def _folded(
    operation: Callable[[Any, Any], Number], result: Number, numbers: Iterable[Number], limit: float
) -> Number:
    terms = 0
    for x in numbers:
        result = operation(result, x)
        terms += sum(map(len, parts(result)))
        if terms > limit:
            raise TooLarge(f"multiplying out a sum or a product would make over {limit:,} terms")
    return result


def _applied(kind: str, base: Number) -> Number:
    """The value of an atom of this kind."""
    if kind == "root":
        return base
    if kind == "exp":
        return power(fmpq(2), base)
    return log2(base) if kind == "log" else log2(base) * LN2
