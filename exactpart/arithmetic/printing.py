"""Exact numbers as text. FLINT prints the integers, since Python stops at 4,300 digits."""

from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flint import arb, fmpq, fmpz

from exactpart.arithmetic.deferred import Deferred, expanded
from exactpart.arithmetic.reals import (
    MAX_DEFERRED_BITS,
    ONE,
    Atom,
    Monomial,
    Number,
    Polynomial,
    Real,
    as_fmpq,
    enclosure,
    monomial_order,
    parts,
    sign,
)
from exactpart.errors import Uncertified

DIGITS = 6
MAX_EXACT_LENGTH = 72


def exact_text(x: Number | int, *, bits: bool = False) -> str:
    """x in a spelling that both our parser and SymPy read; with `bits`, as ``log2(3)``.

    A deferred sum that is too long to write out stays a word, which only our parser knows.

    >>> from exactpart.arithmetic.elementary import log2
    >>> exact_text(log2(fmpq(3, 2))), exact_text(log2(fmpq(3, 2)), bits=True)
    ('-1 + log(3)/log(2)', '-1 + log2(3)')
    """
    if isinstance(x, Real) and all(part.is_printable() for part in x.deferred):
        x = expanded(x)
    if not isinstance(x, Real):
        return str(fmpq(x))
    if x.denominator == ONE:
        return _polynomial_text(x.numerator, bits)
    turn = sign(Real(x.denominator))  # so that what is divided by is positive
    above, below = (_polynomial_text({m: c * turn for m, c in p.items()}, bits) for p in parts(x))
    return f"{above if above.isdigit() else f'({above})'}/({below})"


def _polynomial_text(polynomial: Polynomial, bits: bool) -> str:
    text = ""
    for term in sorted(polynomial, key=monomial_order):
        factor = polynomial[term]
        size, atoms = str(abs(factor)), _monomial_text(term, bits)
        product = size if not atoms else atoms if size == "1" else f"{size}*{atoms}"
        text += (" - " if factor < 0 else " + ") + product
    return text.removeprefix(" + ") if text.startswith(" + ") else "-" + text[3:]


@lru_cache(maxsize=1 << 12)
def _monomial_text(term: Monomial, bits: bool) -> str:
    return "*".join(sorted(_atom_text(atom, power, bits) for atom, power in term))


def _atom_text(atom: Atom, power: int | Fraction, bits: bool) -> str:
    base = atom.base.text() if isinstance(atom.base, Deferred) else exact_text(atom.base, bits=bits)
    if atom.kind == "root" and power == Fraction(1, 2):
        return f"sqrt({base})"
    text = {
        "root": base,
        "sum": base,
        "log": f"log2({base})" if bits else f"log({base})/log(2)",
        "exp": f"2**({base})",
        "ln": f"log({base})",
    }[atom.kind]
    if power == 1:
        return text
    exponent = str(as_fmpq(power))
    return "**".join(part if part.isdigit() else f"({part})" for part in (text, exponent))


def sympy_text(expression: Any) -> str:
    """As ``str`` of a SymPy expression, however long its integers are."""
    from sympy.printing.str import StrPrinter

    class Printer(StrPrinter):  # type: ignore[misc]
        def _print_Rational(self, x: Any) -> str:
            return str(fmpq(x.p, x.q))

        _print_Integer = _print_Rational

    return str(Printer().doprint(expression))


def decimal_text(x: Number, digits: int = 15) -> str:
    """x correctly rounded to this many significant digits; a tie goes to the even digit.

    >>> decimal_text(fmpq(2, 3), 4), decimal_text(fmpq(1, 2), 4), decimal_text(fmpq(1, 10**9), 2)
    ('0.6667', '0.5000', '1.0e-9')
    """
    if not isinstance(x, Real):
        return _rounded(x, digits) if x else "0"
    for extra in (32, 96, 256, 1024, 4096, 65536):
        if extra > MAX_DEFERRED_BITS and x.deferred:
            return decimal_text(x.at_a_tie(), digits)
        ball = enclosure(x, 10 * digits // 3 + extra)
        if ball.is_finite() and not ball.contains(0):
            middle, radius = _dyadic(ball.mid()), _dyadic(ball.rad())
            if (text := _rounded(middle - radius, digits)) == _rounded(middle + radius, digits):
                return text
        elif extra > 256 and x.sign == 0:
            return "0"
    raise Uncertified("a number is too close to a tie for its digits to be certified")


def short_text(x: Number, length: int = MAX_EXACT_LENGTH) -> str | None:
    """The exact spelling, if it has at most this many characters."""
    if isinstance(x, Real) and x.deferred:
        return None
    factors = [factor for polynomial in parts(x) for factor in polynomial.values()]
    if len(factors) > length or any(factor.height_bits() > 4 * length for factor in factors):
        return None
    text = exact_text(x, bits=True)
    return text if len(text) <= length else None


def rounded(x: Number, digits: int = DIGITS) -> str:
    """As `decimal_text`, but digits that cannot be certified are reported in words."""
    try:
        return decimal_text(x, digits)
    except Uncertified:
        return "(digits not certified)"


def count_text(count: int) -> str:
    """A count with commas, or rounded if it is long."""
    return f"{count:,}" if count < 10**15 else f"about {rounded(fmpq(count), 2)}"


def _dyadic(point: arb) -> fmpq:
    mantissa, exponent = point.man_exp()
    return mantissa * fmpq(2) ** int(exponent)


def _rounded(x: fmpq, digits: int) -> str:
    # Keep a few digits more than needed, and a last one that says whether anything follows.
    shift = digits + 3 - (x.p.bit_length() - x.q.bit_length()) * 30103 // 100000
    scaled = abs(x) * fmpq(10) ** shift
    kept = fmpz(10) * scaled.floor() + (scaled.q != 1)
    context = Context(prec=digits, rounding=ROUND_HALF_EVEN, Emin=-(10**17), Emax=10**17)
    return format(context.plus(Decimal(f"{sign(x) * kept}e{-shift - 1}")), "g")
