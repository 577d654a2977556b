"""Long sums that are written out only if they must be.

The chance correction of 10⁵ labels is a sum over a thousand logarithms whose coefficients have
tens of thousands of digits, though its own digits take a millisecond. Such a sum enters `reals` as
one atom. It cancels against itself, Arb gives its digits and signs, and only a tie that its form
does not show needs the expansion. `measures.chance` has the main example.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any

from flint import arb, fmpq

from exactpart.arithmetic.elementary import LN2, log2, power
from exactpart.arithmetic.reals import (
    Atom,
    Number,
    Polynomial,
    Real,
    atom_power,
    divide,
    precision,
    subtotals,
    total,
)

_LEAST_BITS = 96  # enough for 15 digits, so that a sign and then the digits cost one sum


class Deferred(ABC):
    """A sum that is determined by its `data`, which are numbers in nested tuples."""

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


def expanded(x: Number) -> Number:
    """x, with each deferred sum in it written out."""
    if not isinstance(x, Real) or not x.deferred:
        return x
    sums = {atom: atom.expansion() for atom in x.deferred}
    return _substituted(x, sums)


def _substituted(x: Real, sums: dict[Deferred, Number]) -> Number:
    def factor(atom: Atom, exponent: int | Fraction) -> Number:
        if isinstance(atom.base, Deferred):
            value = sums[atom.base]
        elif isinstance(atom.base, Real) and atom.base.deferred:
            value = _applied(atom.kind, _substituted(atom.base, sums))
        else:
            return atom_power(atom, exponent)
        return power(value, fmpq(exponent.numerator, exponent.denominator))

    def summed(polynomial: Polynomial) -> Number:
        terms = (prod((factor(*p) for p in term), start=c) for term, c in polynomial.items())
        return total(subtotals(terms))

    return divide(summed(x.numerator), summed(x.denominator))


def _applied(kind: str, base: Number) -> Number:
    """The value of an atom of this kind."""
    if kind == "root":
        return base
    if kind == "exp":
        return power(fmpq(2), base)
    return log2(base) if kind == "log" else log2(base) * LN2
