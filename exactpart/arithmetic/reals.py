"""Irrational numbers as rational functions of logarithms and roots, with certified signs.

A `Number` is a FLINT rational or a `Real`, and is a rational whenever its form shows it to be one.
Every rewriting here is an identity, so a form that is zero is the number zero. Any other sign
comes from Arb balls at rising precision. `elementary` makes the logarithms and roots, and
`deferred` the long sums that are not written out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, cmp_to_key, lru_cache
from math import lcm
from threading import RLock
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from flint import arb, ctx, fmpq, fmpz

from exactpart.errors import TooLarge, Uncertified, Undefined

if TYPE_CHECKING:
    from exactpart.arithmetic.deferred import Deferred

MAX_BITS = 16_000_000
MAX_TERM_PRODUCTS = 1_000_000
MAX_SHORT_TERMS = 1_000  # a denominator keeps its roots, if clearing them would make more
MAX_DEFERRED_BITS = 1024  # past this, a tie is likelier than not, and needs the expansion
_MAX_RATIONALISED_DEGREE = 100


class Atom(NamedTuple):
    """A real that is not taken further apart.

    ``root``: the base itself, which is positive; it bears an exponent between 0 and 1.
    ``log``: the base's logarithm in bits. ``exp``: 2 to the base. ``ln``: its natural logarithm.
    ``sum``: the value of a deferred sum.
    """

    kind: Literal["root", "log", "exp", "ln", "sum"]
    base: int | Real | Deferred


Monomial: TypeAlias = frozenset[tuple[Atom, int | Fraction]]
Polynomial: TypeAlias = dict[Monomial, fmpq]

UNIT: Monomial = frozenset()
ONE: Polynomial = {UNIT: fmpq(1)}


class Real:
    """A quotient of two polynomials in atoms. ``==`` compares forms; `sign` compares values."""

    def __init__(self, numerator: Polynomial, denominator: Polynomial = ONE) -> None:
        self.numerator = numerator
        self.denominator = denominator

    def __add__(self, other: Number | int) -> Number:
        return total((self, fmpq(other) if isinstance(other, int) else other))

    def __mul__(self, other: Number | int) -> Number:
        if not isinstance(other, Real) and other:  # the form stays normal
            scaled = {term: factor * other for term, factor in self.numerator.items()}
            return Real(scaled, self.denominator)
        above, below = parts(other)
        return quotient(_product(self.numerator, above), _product(self.denominator, below))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Real:
        return Real({term: -factor for term, factor in self.numerator.items()}, self.denominator)

    def __sub__(self, other: Number | int) -> Number:
        return self + -other

    def __rsub__(self, other: Number | int) -> Number:
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Real) and parts(self) == parts(other)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Real], tuple[Polynomial, Polynomial]]:
        return Real, parts(self)  # without the cached hash, which differs between processes

    def __repr__(self) -> str:
        return "/".join(
            str(sorted((monomial_order(term), str(factor)) for term, factor in polynomial.items()))
            for polynomial in parts(self)
        ).replace("'", "")  # or each level of nested roots would double the escapes

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset((term, c.p, c.q) for term, c in self.numerator.items()))

    @cached_property
    def deferred(self) -> frozenset[Deferred]:
        """The deferred sums in the number, at any depth."""
        found: set[Deferred] = set()
        for term in (*self.numerator, *self.denominator):
            for (_, base), _ in term:
                if not isinstance(base, int):
                    found.update(base.deferred if isinstance(base, Real) else (base,))
        return frozenset(found)

    @cached_property
    def sign(self) -> int:
        """-1 or 1, from the first enclosure that leaves out zero; 0 if the expansion is zero."""
        height = max(factor.height_bits() for factor in self.numerator.values())
        for bits in (64, 256, 1024, 4096, 16384 + 2 * height):
            if bits > MAX_DEFERRED_BITS and self.deferred:
                return sign(self.at_a_tie())
            ball = enclosure(self, bits)
            if ball > 0:
                return 1
            if ball < 0:
                return -1
        raise Uncertified("a number is too close to zero for its sign to be certified")

    def at_a_tie(self) -> Number:
        """The number with its deferred sums written out, for when no ball will decide."""
        from exactpart.arithmetic.deferred import expanded

        try:
            return expanded(self)
        except TooLarge as error:
            raise Uncertified(f"a tie cannot be certified: {error}") from None


Number: TypeAlias = fmpq | Real


def approximation(x: Number) -> float:
    """A float close to x, to guide a search or to draw. Nothing may rest on it."""
    return float(enclosure(x, 96).mid())


def sign(x: Number) -> int:
    """-1, 0 or 1."""
    return x.sign if isinstance(x, Real) else (x > 0) - (x < 0)


def as_fmpq(exponent: int | Fraction) -> fmpq:
    return fmpq(exponent.numerator, exponent.denominator)


def as_integer(x: Number) -> int | None:
    """x, if its value is an integer. Its form need not show that."""
    if not isinstance(x, Real):
        return int(x.p) if x.q == 1 else None
    nearby = nearby_integer(x)
    return int(nearby.p) if sign(x - nearby) == 0 else None


def nearby_integer(x: Real) -> fmpq:
    """An integer that is less than 1 from x, and is x itself if that is one."""
    for bits in (64, 1024, 16384, 262144):
        ball = enclosure(x, bits)
        if ball.rad() < 0.25:
            mantissa, exponent = ball.mid().man_exp()
            return fmpq((mantissa * fmpq(2) ** exponent + fmpq(1, 2)).floor())
    raise Uncertified("a number is too large for its whole part to be certified")


by_value = cmp_to_key(lambda x, y: sign(x - y))  # type: ignore[operator]


def parts(x: Number | int) -> tuple[Polynomial, Polynomial]:
    """The numerator and the denominator."""
    if isinstance(x, Real):
        return x.numerator, x.denominator
    return ({UNIT: fmpq(x)} if x else {}), ONE


def total(numbers: Iterable[Number]) -> Number:
    """A sum, in time linear in its terms where they share a denominator."""
    above: Polynomial = {}
    below = ONE
    for number in numbers:
        numerator, denominator = parts(number)
        if denominator is not below and denominator != below:
            above, numerator = _product(above, denominator), _product(numerator, below)
            below = _product(below, denominator)
        for term, factor in numerator.items():
            above[term] = above[term] + factor if term in above else factor
    return quotient({term: factor for term, factor in above.items() if factor}, below)


def subtotals(numbers: Iterable[Number]) -> list[Number]:
    """The sum of those that share each denominator, so that a `total` takes it only once."""
    alike: dict[Real | None, list[Number]] = defaultdict(list)
    for x in numbers:
        below = x.denominator if isinstance(x, Real) else ONE
        alike[None if below == ONE else Real(below)].append(x)
    return list(map(total, alike.values()))


def product(factors: Sequence[Number]) -> Number:
    """By halves, since a running product would take time that grows as the square of its length."""
    if len(factors) < 2:
        return factors[0] if factors else fmpq(1)
    half = len(factors) // 2
    return bounded(product(factors[:half]) * product(factors[half:]))


def divide(x: Number, y: Number) -> Number:
    """x / y, once y is known not to be zero."""
    if sign(y) == 0:
        raise Undefined(f"{'0/0' if x == 0 else 'division by zero'} is undefined")
    if not isinstance(y, Real):
        return x * (1 / y)
    above, below = parts(x)
    return quotient(_product(above, y.denominator), _product(below, y.numerator))


def bounded(x: Number) -> Number:
    """x, unless its coefficients are so long that repeated products would fill the memory."""
    factors = [*x.numerator.values(), *x.denominator.values()] if isinstance(x, Real) else [x]
    if max(map(fmpq.height_bits, factors)) > MAX_BITS:
        raise TooLarge(f"a product or a quotient would have more than {MAX_BITS:,} bits")
    return x


def atom_power(atom: Atom, exponent: int | Fraction = 1) -> Number:
    """An atom to a power; a root's exponent lies strictly between 0 and 1."""
    return Real({frozenset({(atom, exponent)}): fmpq(1)})


def quotient(above: Polynomial, below: Polynomial = ONE) -> Number:
    """The normal form of above / below, where below is not zero."""
    if not above:
        return fmpq(0)
    if below is not ONE:
        conjugate = _conjugate(below)
        if conjugate and (len(conjugate) == 1 or len(conjugate) * len(above) <= MAX_SHORT_TERMS):
            above, below = _product(above, conjugate), _product(below, conjugate)
        if len(below) == 1:
            above, below = _cancelled(above, below)
        leading = min(below, key=monomial_order)
        scale = {UNIT: 1 / below[leading]}
        above, below = _product(above, scale), _product(below, scale)
        if leading in above and above == _product(below, {UNIT: above[leading]}):
            return above[leading]
        if below != ONE:
            return Real(above, below)
    return above[UNIT] if len(above) == 1 and UNIT in above else Real(above)


def _cancelled(*polynomials: Polynomial) -> list[Polynomial]:
    """The polynomials, divided by the positive powers of atoms that all their terms share."""
    powers = [dict(term) for polynomial in polynomials for term in polynomial]
    shared = {atom: max(0, min(other.get(atom, 0) for other in powers)) for atom in powers[-1]}

    def reduced(term: Monomial) -> Monomial:
        return frozenset((atom, left) for atom, e in term if (left := e - shared.get(atom, 0)))

    return [{reduced(term): x for term, x in polynomial.items()} for polynomial in polynomials]


def _conjugate(below: Polynomial) -> Polynomial | None:
    """A non-zero factor that clears the roots from a denominator m or a + b·m, if it has one."""
    terms = [term for term in below if term]
    if len(terms) != 1:
        return None
    term = terms[0]
    if UNIT not in below:
        roots = frozenset((atom, 1 - power) for atom, power in term if atom.kind == "root")
        return {roots: fmpq(1)} if roots else None
    if not all(atom.kind == "root" and is_small_prime(atom.base) for atom, _ in term):
        return None
    degree = lcm(*(power.denominator for _, power in term))
    if degree > _MAX_RATIONALISED_DEGREE:
        return None
    # (1 - x)(1 + x + ... + x^(degree-1)) is rational, and is not zero since x is irrational.
    ratio, power, series = {term: -below[term] / below[UNIT]}, ONE, {}
    for _ in range(degree):
        series.update(power)
        power = _product(power, ratio)
    return series


def is_rationalised(x: Real) -> bool:
    """False if roots were left in the denominator only because x is long."""
    return x.denominator is ONE or _conjugate(x.denominator) is None


def is_small_prime(base: object) -> bool:
    return isinstance(base, int) and base < 2**64 and bool(fmpz(base).is_prime())


def _product(left: Polynomial, right: Polynomial) -> Polynomial:
    if left is ONE and right is ONE:
        return ONE
    if len(right) == 1 and UNIT in right:
        return {term: factor * right[UNIT] for term, factor in left.items()}
    if len(left) * len(right) > MAX_TERM_PRODUCTS:
        raise TooLarge("a product of sums of logarithms or roots has too many terms")
    result: Polynomial = {}
    for first, x in left.items():
        for second, y in right.items():
            for term, z in _monomial_product(first, second).items():
                result[term] = result.get(term, 0) + x * y * z
    return {term: factor for term, factor in result.items() if factor}


@lru_cache(maxsize=1 << 16)
def _monomial_product(first: Monomial, second: Monomial) -> Polynomial:
    powers = dict(first)
    carried = ONE
    for atom, power in second:
        powers[atom] = powers.get(atom, 0) + power
        if atom.kind == "root" and powers[atom] >= 1:
            powers[atom] -= 1
            assert isinstance(atom.base, int | Real)
            carried = _product(carried, parts(atom.base)[0])
    result = {frozenset(item for item in powers.items() if item[1]): fmpq(1)}
    return result if carried is ONE else _product(result, carried)


@lru_cache(maxsize=1 << 16)
def monomial_order(term: Monomial) -> tuple[tuple[str, int, str, int | Fraction], ...]:
    """A sort key that is the same in every run."""
    bases = (str(fmpz(a.base)) if isinstance(a.base, int) else repr(a.base) for a, _ in term)
    return tuple(
        sorted((a.kind, len(base), base, e) for (a, e), base in zip(term, bases, strict=True))
    )


def ordered_powers(term: Monomial) -> list[tuple[Atom, int | Fraction]]:
    """Each atom with its exponent, in an order that is the same in every run."""
    return sorted(term, key=lambda pair: monomial_order(frozenset({pair})))


_PRECISION_LOCK = RLock()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    """Compute balls with this many bits. Threads take turns, since FLINT has one precision."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


def enclosure(x: Number, bits: int) -> arb:
    """A ball that contains x, computed with this many bits."""
    with precision(bits):
        if not isinstance(x, Real):
            return arb(x)
        above = _polynomial_enclosure(x.numerator, bits)
        return above if x.denominator is ONE else above / _polynomial_enclosure(x.denominator, bits)


def _polynomial_enclosure(polynomial: Polynomial, bits: int) -> arb:
    return sum([_monomial_enclosure(term, bits) * x for term, x in polynomial.items()], arb(0))


@lru_cache(maxsize=1 << 16)
def _monomial_enclosure(term: Monomial, bits: int) -> arb:
    result = arb(1)
    for (kind, base), power in term:
        if isinstance(base, int):
            ball = arb(base)
        else:
            ball = enclosure(base, bits) if isinstance(base, Real) else base.enclosure(bits)
        if kind == "exp":
            ball = arb(2) ** ball
        elif kind in ("log", "ln"):
            ball = ball.log() if kind == "ln" else ball.log() / arb.const_log2()
        result *= ball if power == 1 else ball ** as_fmpq(power)
    return result
