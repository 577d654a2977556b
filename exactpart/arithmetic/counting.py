"""Whole parts, and the numbers that count subsets, permutations and partitions."""

from functools import lru_cache
from math import log2

from flint import fmpq, fmpz

from exactpart.arithmetic.elementary import MAX_POWER_BITS
from exactpart.arithmetic.reals import Number, Real, bounded, nearby_integer, sign
from exactpart.errors import TooLarge, Undefined

MAX_FACTORIAL = 200_000
MAX_BELL = 30_000
MAX_STIRLING_WORK = 2 * 10**9  # its k terms, times their bits
MAX_BINOMIAL_FACTORS = 1_000  # unless the upper number is an integer


def floor(x: Number) -> fmpq:
    """The greatest integer that is at most x.

    >>> from exactpart.arithmetic.elementary import log2
    >>> floor(log2(fmpq(2**100 - 1))), floor(fmpq(-1, 2))
    (99, -1)
    """
    if not isinstance(x, Real):
        return fmpq(x.floor())
    nearby = nearby_integer(x)
    return nearby if sign(x - nearby) >= 0 else nearby - 1


def binomial(x: Number, k: int) -> Number:
    """x·(x − 1)···(x − k + 1) / k!, and 0 for a negative k."""
    if k < 0:
        return fmpq(0)
    if isinstance(x, fmpq) and x.q == 1:
        return _whole_binomial(int(x.p), k)
    if k > MAX_BINOMIAL_FACTORS:
        raise TooLarge(
            f"in binomial(x, k), k may be {MAX_BINOMIAL_FACTORS:,} at most unless x is an integer"
        )
    result: Number = fmpq(1)
    for i in range(k):
        result = bounded(result * (x - i) * fmpq(1, i + 1))
    return result


def _whole_binomial(n: int, k: int) -> fmpq:
    if n < 0:
        return fmpq(-1) ** (k % 2) * _whole_binomial(k - n - 1, k)
    if k > n:
        return fmpq(0)
    k = min(k, n - k)
    if k and min(n, k * (2 + (n // k).bit_length())) > MAX_POWER_BITS:
        raise TooLarge(f"a binomial coefficient would have more than {MAX_POWER_BITS:,} bits")
    if n < 2**63:
        return fmpq(fmpz.bin_uiui(n, k))
    return fmpq(fmpz(n - k + 1).rising(k)) / factorial(k)


def factorial(k: int) -> fmpq:
    _require_count(k, "factorial", MAX_FACTORIAL)
    return fmpq(fmpz(1).rising(k))


@lru_cache(maxsize=64)
def bell(n: int) -> fmpq:
    """The number of partitions of n objects."""
    _require_count(n, "bell", MAX_BELL)
    return fmpq(fmpz.bell_number(n))


@lru_cache(maxsize=64)
def stirling2(n: int, k: int) -> fmpq:
    """The number of partitions of n objects into k blocks."""
    if n < 0 or k < 0:
        raise Undefined("stirling2 is undefined on negative numbers")
    if k >= n or k <= 1:
        return fmpq(int(k == n or k == 1 < n))
    if n > MAX_POWER_BITS or n * log2(k) > min(MAX_POWER_BITS, MAX_STIRLING_WORK / k):
        raise TooLarge(
            f"stirling2(n, k) is a sum of k terms of n·log2(k) bits, and may have "
            f"{MAX_POWER_BITS:,} bits in each and {MAX_STIRLING_WORK:,} in all"
        )
    return fmpq(fmpz.stirling_s2(n, k))


def _require_count(k: int, name: str, limit: int) -> None:
    if k < 0:
        raise Undefined(f"{name} is undefined on negative numbers")
    if k > limit:
        raise TooLarge(f"the argument of {name} may be {limit:,} at most")
