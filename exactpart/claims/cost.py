"""The one cost model: how much work a term takes to evaluate.

Every budget of the search and of discovery is in this work. A unit is about a microsecond, but it
is a count and no clock is read, so a command does the same on every machine. It decides how far a
search goes, and never what a verdict says. tools/calibration measures every figure.

Each word declares its `Work`. A term costs the sum over its distinct subterms, since the judge
computes each once. What mentions a bound variable is computed for each element of its range:

>>> from exactpart.claims.parser import parse
>>> plain = parse("rand(p, q) >= 0")
>>> bound = parse("all(rand(p, q) >= 0 for q in all_partitions(n))")
>>> 20 < cost(bound, 5) / cost(plain, 5) < 70  # there are 52 partitions of 5 objects
True

What no term shows beforehand, that its numbers grow long, `value_work` charges afterwards.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from exactpart.arithmetic.reals import Real
from exactpart.claims.axes import axes
from exactpart.claims.judge import Case, Scope
from exactpart.claims.sorts import PARTITIONS, Range, Sort
from exactpart.claims.tree import Apply, Lambda, Node, Var
from exactpart.errors import ExactpartError
from exactpart.partitions.objects import numbered

SECOND = 1_000_000

# One case at a time.
BUILDING = 100  # to draw or change the value of one variable, or to record one case
PLAIN_CASE = 100  # about what the judge takes for a short claim on a few objects
GIVING_UP = 50_000  # a value that turns out too large, or a sign that is left uncertified

# Arrays of cases.
ARRAY_CALL = 20  # to begin on one term
ARRAY_ENTRY = 0.008  # one pass of NumPy over one case
LOOKUP = 2  # to find a value that was computed before
OPERATION = 14  # one step of arithmetic, and giving its result a code
PHI_VALUE = 56  # a function Φ at one share
JUDGE_CALL = 40  # to take one case out of an array, for the judge
NUMBERING = 12  # for each partition, to find what relabelling does to it
UNMEASURED_CASE = 5  # a guess for a whole claim, until some size has been swept

_SHORT_BITS, _FEW_TERMS, _FEW_ATOMS = 2_000, 100, 10
_DEFERRED = 150  # to make and enclose one part of a number that is not written out
_ENDLESS = 10**12  # elements of a range: more than any budget, and small enough for floats


class Size(NamedTuple):
    """How large a case is."""

    n: int
    groups: int  # of each partition


@dataclass(frozen=True)
class Work:
    """What one call of a word takes once its arguments are known: ``fixed + rate * steps``.

    The steps are a product of powers. ``Work(20, 0.5, n=2, groups=1)`` is 20 + n²·groups / 2.
    """

    fixed: float
    rate: float = 0
    n: float = 0
    groups: float = 0
    entries: float = 0  # of the largest matrix that it takes or gives
    length: Callable[[Apply, Size], float] | None = None  # of its range; the last factor
    fuzzy: "Work | None" = None  # in place of this one, if an argument is a fuzzy partition
    setup: "Work | None" = None  # once for each n, after which the word remembers


_PLAIN_SORTS = (Sort.NUMBER, Sort.TRUTH, Sort.OBJECT)
ARITHMETIC = Work(3)  # of a word on those sorts that declares nothing
UNKNOWN = Work(100, 10, n=1)  # of any other, such as a user's Python function


@lru_cache(maxsize=1 << 12)
def cost(term: Node, n: int, groups: int | None = None) -> int:
    """The judge's work on one case with n objects. By default its partitions have a few groups."""
    return round(_cost(term, _size(n, groups)))


def case_cost(term: Node, case: Case) -> int:
    """The same for a case at hand, by the mean number of groups of the term's partitions."""
    groups = [case.values[x].groups for x in term.free if x.sort in PARTITIONS]
    return cost(term, case.n, ceil(sum(groups) / len(groups)) if groups else None)


@lru_cache(maxsize=1 << 12)
def setup_cost(term: Node, n: int) -> int:
    """The further work on the first case with n objects."""
    setups = ((x, declared_work(x).setup) for x in _computed(term))
    return round(sum(_call(x, work, _size(n, None)) for x, work in setups if work))


@lru_cache(maxsize=1 << 12)
def runs_over_partitions(term: Node) -> bool:
    """Whether the judge lists partitions, so that its work grows faster than any power of n."""
    functions = (x for node in _computed(term) for x in node.children if isinstance(x, Lambda))
    return any(x.variable.sort in PARTITIONS for x in functions)


def listing_cost(term: Node, n: int) -> int:
    """The cost of such a term, and 0 for any other: those need no bound on n."""
    return cost(term, n) if runs_over_partitions(term) else 0


def _size(n: int, groups: int | None) -> Size:
    return Size(n, groups or min(n + 1, 4))


@lru_cache(maxsize=1 << 14)
def _cost(term: Node, size: Size, bound: Var | None = None) -> float:
    """Of the subterms that mention the bound variable, if there is one; the others are shared."""
    total = 0.0
    for node in _computed(term):
        if node.free <= term.free and (bound is None or bound in node.free):
            total += _call(node, declared_work(node), size)
            for function in node.children:
                if isinstance(function, Lambda):
                    total += length(node, size) * _cost(function.body, size, function.variable)
    return total


def _computed(term: Node) -> Iterator[Apply]:
    """The distinct subterms that the judge computes. It enters a definition with no shortcut."""
    seen, stack = set(), [term]
    while stack:
        if (node := stack.pop()) in seen:
            continue
        seen.add(node)
        if isinstance(node, Apply) and node.word.compute is None and node.expansion:
            stack.append(node.expansion)
            continue
        if isinstance(node, Apply):
            yield node
        stack.extend(node.children)


def declared_work(node: Apply) -> Work:
    work = node.word.work
    if work is None:
        plain = all(x.sort in _PLAIN_SORTS for x in (node, *node.args))
        return ARITHMETIC if plain and not node.word.opaque else UNKNOWN
    return work.fuzzy if work.fuzzy and any(x.sort is Sort.FUZZY for x in node.args) else work


def length(node: Node, size: Size) -> float:
    """How many elements a range has, or a word runs over.

    A word that declares no length runs over the ranges that it is given, as ``for`` does.
    """
    if not isinstance(node, Apply):
        return 1
    if node.word.compute is None and node.expansion:
        return length(node.expansion, size)
    if declared := declared_work(node).length:
        return min(declared(node, size), _ENDLESS)
    return prod(length(x, size) for x in node.args if isinstance(x.sort, Range))


def likely_value(count: Node, size: Size) -> int | None:
    """A whole number that a length depends on, if n alone gives it with little work."""
    if not count.free and _cost(count, size) < BUILDING:
        with suppress(ExactpartError):
            value = Scope(Case(numbered(size.n))).value(count)
            return int(value.floor()) if isinstance(value, fmpq) else None
    return None


def steps(node: Apply, work: Work, size: Size) -> float:
    """What the rate is multiplied by."""
    entries = largest_matrix(node, size)
    powers: float = size.n**work.n * size.groups**work.groups * entries**work.entries
    return powers * length(node, size)


def largest_matrix(node: Apply, size: Size) -> int:
    """The most entries of a matrix that the word takes or gives."""

    def entries(matrix: Node) -> int:
        return prod(size.n if axis.kind == "objects" else size.groups for axis in axes(matrix))

    return max((entries(x) for x in (node, *node.args) if x.sort is Sort.MATRIX), default=1)


def _call(node: Apply, work: Work, size: Size) -> float:
    return work.fixed + work.rate * steps(node, work, size) if work.rate else work.fixed


def value_work(value: object) -> int:
    """The further work of a value that is irrational or long. It is 0 for a short rational."""
    if isinstance(value, fmpq):
        bits: int = value.height_bits()
        return bits // 8 if bits > _SHORT_BITS else 0
    if isinstance(value, Real):
        terms = len(value.numerator) + len(value.denominator)
        term, coefficient = next(iter(value.numerator.items()))
        rate = value_work(coefficient) + (3 if terms <= _FEW_TERMS else 200)
        if len(term) > _FEW_ATOMS:  # at a tie, a long product is rebuilt a factor at a time
            rate += len(term) ** 2
        return terms * rate + _DEFERRED * len(value.deferred)
    if isinstance(value, fmpq_mat):
        rows, columns = value.nrows(), value.ncols()
        corners = value[0, 0], value[rows - 1, columns - 1]
        return 2 * rows * columns * max(map(value_work, corners))
    return 0
