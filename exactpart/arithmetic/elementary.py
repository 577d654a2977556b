"""Logarithms and powers of exact numbers, taken prime by prime so that equal values meet."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import lcm

from flint import fmpq, fmpq_mpoly_ctx, fmpz

from exactpart.arithmetic.reals import (
    UNIT,
    Atom,
    Monomial,
    Number,
    Polynomial,
    Real,
    as_fmpq,
    as_integer,
    atom_power,
    divide,
    enclosure,
    monomial_order,
    ordered_powers,
    parts,
    product,
    quotient,
    sign,
)
from exactpart.errors import TooLarge, Undefined

MAX_POWER_BITS = 4_000_000
MAX_IRRATIONAL_POWER = 1_000
MAX_POWER_PRODUCTS = 50_000  # of two terms, in multiplying out one power
_MAX_FACTORED_SUMS = 16  # deferred ones; a long series has thousands
_MAX_FACTORED_DEGREE = 64
_MAX_TESTED_BITS = 4096  # past this, a test for primality takes too long

LN2 = atom_power(Atom("ln", 2))


def log2(x: Number) -> Number:
    """The logarithm in bits.

    >>> log2(fmpq(6)) - log2(fmpq(3))
    1
    """
    if sign(x) <= 0:
        raise Undefined("the logarithm of a number that is not positive is undefined")
    return _log2(x) if isinstance(x, Real) else _log2(int(x.p), int(x.q))  # FLINT's hash is slow


@lru_cache(maxsize=1 << 16)
def _log2(above: int | Real, below: int = 1) -> Number:
    primes = _primes(above if isinstance(above, Real) else fmpq(above, below))
    terms: Polynomial = {}
    for base, exponent in primes:
        term = _logarithm(base)
        terms[term] = terms[term] + as_fmpq(exponent) if term in terms else as_fmpq(exponent)
    return quotient({term: factor for term, factor in terms.items() if factor})


def weighted_log2(weights: Iterable[tuple[int, int | fmpz]], divisor: int | fmpz) -> Number:
    """Σ weight·log₂ k / divisor, over some pairs of a positive integer k and its weight.

    >>> weighted_log2([(12, 1), (3, -1)], 4)
    1/2
    """
    by_prime: dict[int, int | fmpz] = {}
    for number, weight in weights:
        for prime, times in _integer_primes(number):
            by_prime[prime] = by_prime.get(prime, 0) + weight * times
    return quotient({_logarithm(p): fmpq(x, divisor) for p, x in by_prime.items() if x})


def _logarithm(base: int | Real) -> Monomial:
    return UNIT if base == 2 else frozenset({(Atom("log", base), 1)})


def power(x: Number, y: Number) -> Number:
    """x to the y, over the reals.

    >>> power(fmpq(8), fmpq(1, 2)) * power(fmpq(2), fmpq(1, 2)), power(fmpq(2), log2(fmpq(3)))
    (4, 3)
    """
    if isinstance(y, fmpq) and y.q == 1:
        return _whole_power(x, int(y.p))
    if sign(x) == 0 and sign(y) > 0:
        return x
    if sign(x) <= 0:
        if (whole := as_integer(y)) is None:
            raise Undefined("a fractional power of a number that is not positive is undefined")
        return _whole_power(x, whole)
    if isinstance(y, Real):
        return _two_to_the(y * log2(x))
    above, below = (x, 1) if isinstance(x, Real) else (int(x.p), int(x.q))  # FLINT's hash is slow
    return _fractional_power(above, below, Fraction(int(y.p), int(y.q)))


@lru_cache(maxsize=1 << 12)
def _fractional_power(above: int | Real, below: int, exponent: Fraction) -> Number:
    x = above if isinstance(above, Real) else fmpq(above, below)
    return product([_root(base, exponent * times) for base, times in _primes(x)])


def _whole_power(x: Number, exponent: int) -> Number:
    if exponent < 0:
        return _whole_power(divide(fmpq(1), x), -exponent)
    if isinstance(x, fmpq):
        if x.height_bits() <= 1:
            return x ** (exponent and 2 + exponent % 2)
        if x.height_bits() * exponent > MAX_POWER_BITS:
            raise TooLarge(f"a power would have more than {MAX_POWER_BITS:,} bits")
        return x**exponent
    if exponent > MAX_IRRATIONAL_POWER:
        raise TooLarge(f"an irrational number's exponent may be {MAX_IRRATIONAL_POWER:,} at most")
    factors = [factor for polynomial in parts(x) for factor in polynomial.values()]
    if max(map(fmpq.height_bits, factors)) * exponent > MAX_POWER_BITS:
        raise TooLarge(f"a power would have more than {MAX_POWER_BITS:,} bits")
    result: Number = x if exponent else fmpq(1)
    products = 0
    for _ in range(exponent - 1):
        if products > MAX_POWER_PRODUCTS:
            raise TooLarge("a power of a sum of logarithms or roots has too many terms")
        products += sum(map(len, parts(result))) * len(factors)
        result *= x
    return result


def _root(base: int | Real, exponent: Fraction) -> Number:
    whole, rest = divmod(exponent, 1)
    result = _whole_power(fmpq(base) if isinstance(base, int) else base, whole)
    return result * atom_power(Atom("root", base), rest) if rest else result


def _two_to_the(y: Number) -> Number:
    if not abs(enclosure(y, 64)) < MAX_POWER_BITS:
        raise TooLarge(f"a power would have more than {MAX_POWER_BITS:,} bits")
    above, below = parts(y)
    factors = []
    for term, factor in above.items():
        unit = quotient({term: fmpq(1)}, below)
        match list(term):
            case _ if isinstance(unit, fmpq):
                factors.append(power(fmpq(2), unit * factor))
            case [(Atom("log", int() | Real() as base), 1)] if UNIT in below and len(below) == 1:
                factors.append(power(fmpq(base) if isinstance(base, int) else base, factor))
            case _:
                exponent = Fraction(int(factor.p), int(factor.q))
                factors.append(atom_power(Atom("exp", unit), exponent))
    return product(factors)


def _primes(x: Number) -> Iterator[tuple[int | Real, int | Fraction]]:
    """A positive number as a product of powers of primes and of positive irreducible sums."""
    if isinstance(x, fmpq):
        yield from _integer_primes(int(x.p))
        yield from ((prime, -times) for prime, times in _integer_primes(int(x.q)))
        return
    for polynomial, direction in zip(parts(x), (1, -1), strict=True):
        for factor, times in _polynomial_factors(polynomial):
            positive = factor * sign(factor)
            if isinstance(positive, fmpq):
                yield from ((base, e * times * direction) for base, e in _primes(positive))
            else:
                yield positive, times * direction


@lru_cache(maxsize=1 << 16)
def _integer_primes(number: int) -> list[tuple[int, int]]:
    # A huge cofactor may stay composite. That can leave a tie uncertified, but never wrong.
    whole = fmpz(number)
    if number.bit_length() > _MAX_TESTED_BITS:
        factors = whole.factor(trial_limit=3512)  # the primes below 2**15, as in the other branch
    else:
        factors = whole.factor() if number < 2**100 else whole.factor_smooth(15, 0)
    return [(int(prime), times) for prime, times in factors]


def _evident_factors(polynomial: Polynomial) -> Iterator[tuple[Number, int | Fraction]]:
    """As `_polynomial_factors`, but only a single term is taken apart."""
    if len(polynomial) > 1:
        yield quotient(polynomial), 1
        return
    [(term, coefficient)] = polynomial.items()
    yield coefficient, 1
    for pair in ordered_powers(term):
        yield from _polynomial_factors({frozenset({pair}): fmpq(1)})


def _polynomial_factors(polynomial: Polynomial) -> Iterator[tuple[Number, int | Fraction]]:
    """Factors whose absolute values, to these powers, multiply to the polynomial's."""
    atoms = sorted(
        {atom for term in polynomial for atom, _ in term},
        key=lambda atom: monomial_order(frozenset({(atom, 1)})),
    )
    if sum(atom.kind == "sum" for atom in atoms) > _MAX_FACTORED_SUMS:
        yield from _evident_factors(polynomial)
        return
    rows = [[dict(term).get(atom, 0) for atom in atoms] for term in polynomial]
    steps = [lcm(*(power.denominator for power in column)) for column in zip(*rows, strict=True)]
    powers = [tuple(int(e * step) for e, step in zip(row, steps, strict=True)) for row in rows]
    if not atoms or not all(0 <= e <= _MAX_FACTORED_DEGREE for row in powers for e in row):
        yield quotient(polynomial), 1
        return
    ring = fmpq_mpoly_ctx.get(("x", len(atoms)))
    content, factors = ring.from_dict(dict(zip(powers, polynomial.values(), strict=True))).factor()
    yield content, 1
    for factor, times in factors:
        terms: Polynomial = {
            frozenset(
                (atom, Fraction(int(e), step))
                for atom, e, step in zip(atoms, row, steps, strict=True)
                if e
            ): coefficient
            for row, coefficient in factor.terms()
        }
        match [list(term) for term in terms]:
            case [[(Atom("root", int() | Real() as base), exponent)]]:
                yield (fmpq(base) if isinstance(base, int) else base), exponent * times
            case _:
                yield quotient(terms), times
