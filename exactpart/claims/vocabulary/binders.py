"""Sums, products, means, extremes and quantifiers: each takes a generator, or a range of numbers.

Every term is evaluated, and one that is undefined makes the whole undefined. So the order of a
range never matters. Where it can, `unlisted` finds the value without going through the terms.
"""

import builtins
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from operator import add, mul
from typing import Any, Protocol, TypeVar, overload

from flint import fmpq

from exactpart.arithmetic.reals import Number, by_value, divide
from exactpart.arithmetic.series import product_of, sum_of
from exactpart.claims.cost import Work
from exactpart.claims.judge import Scope
from exactpart.claims.terms import Term, operate
from exactpart.claims.tracing import traced_generator
from exactpart.claims.tree import Node, Unlisted
from exactpart.claims.unlisted import matchings, relabellings, tallies
from exactpart.claims.unlisted.tallies import Tally
from exactpart.claims.vocabulary import numbers
from exactpart.claims.vocabulary.logic import all_of, any_of
from exactpart.claims.words import Numbers, Public, Truths, exported, primitive
from exactpart.errors import Undefined

Item = TypeVar("Item")


def _counted(of_terms: Callable[[Any], Any], *, weighted: bool = False) -> Unlisted:
    """The quick way for a binder that needs only the distinct terms, or these with their counts."""

    def quickly(scope: Scope, terms: Node) -> Any:
        if (counts := tallies.tally(scope, terms)) is None:
            return None
        return of_terms(counts if weighted else [value for value, _ in counts])

    return quickly


def _weighted_sum(counts: Tally) -> Number:
    return sum_of(value * count for value, count in counts)


def _weighted_mean(counts: Tally) -> Number:
    whole = builtins.sum(count for _, count in _not_empty(counts, "mean"))
    return _weighted_sum(counts) * fmpq(1, whole)


def _smallest(terms: Numbers) -> Number:
    return builtins.min(_not_empty(terms, "minimum"), key=by_value)


def _largest(terms: Numbers) -> Number:
    return builtins.max(_not_empty(terms, "maximum"), key=by_value)


def _not_empty(terms: Sequence[Item], what: str) -> Sequence[Item]:
    if not terms:
        raise Undefined(f"the {what} of no terms is undefined")
    return terms


def _either(first: Unlisted, second: Unlisted) -> Unlisted:
    def quickly(scope: Scope, terms: Node) -> Any:
        found = first(scope, terms)
        return second(scope, terms) if found is None else found

    return quickly


@primitive(name="sum", work=Work(4, 1.1), unlisted=_counted(_weighted_sum, weighted=True))
def _sum(terms: Numbers) -> Number:
    return sum_of(terms)


@primitive(name="prod", work=Work(1, 1.1))
def _product(terms: Numbers) -> Number:
    return product_of(terms)


@primitive(
    name="mean",
    work=Work(10, 1.3),
    unlisted=_either(relabellings.mean, _counted(_weighted_mean, weighted=True)),
)
def _mean(terms: Numbers) -> Number:
    return divide(sum_of(_not_empty(terms, "mean")), fmpq(len(terms)))


@primitive(name="min", work=Work(3, 1.5), unlisted=_either(matchings.minimum, _counted(_smallest)))
def _least(terms: Numbers) -> Number:
    return _smallest(terms)


@primitive(name="max", work=Work(2, 1.6), unlisted=_either(matchings.maximum, _counted(_largest)))
def _greatest(terms: Numbers) -> Number:
    return _largest(terms)


@primitive(name="all", work=Work(1, 1), unlisted=_counted(builtins.all))
def _all(claims: Truths) -> bool:
    return builtins.all(claims)


@primitive(name="any", work=Work(1, 1), unlisted=_counted(builtins.any))
def _any(claims: Truths) -> bool:
    return builtins.any(claims)


# What Python calls. Each takes a range or a generator of a claim, or items of Python's own.


class Binder(Protocol):
    @overload
    def __call__(self, terms: Term | Iterable[Term], /, *more: Any) -> Term: ...
    @overload
    def __call__(self, *terms: Any, **options: Any) -> Any: ...


_binder: Callable[[Any], Binder] = exported


@_binder
def sum(terms: Any, start: Any = None) -> Any:
    """The sum of a generator; 0 if it is empty. On Python's own values it is Python's sum.

    >>> from exactpart import blocks_of, size, variables
    >>> sum(size(S) ** 2 for S in blocks_of(variables("p")))
    sum(size(S) ** 2 for S in blocks_of(p))
    >>> sum(size(S) ** 2 for S in blocks_of("12|345"))
    13
    """
    if not isinstance(terms := _gathered(terms), list):
        terms = [_word("sum", terms)]
    if start is None and _has_term(terms):
        return reduce(add, terms)
    return builtins.sum(terms, 0 if start is None else start)


@_binder
def prod(terms: Any) -> Any:
    """The product of a generator; 1 if it is empty."""
    if not isinstance(terms := _gathered(terms), list):
        return _word("prod", terms)
    return reduce(mul, terms) if _has_term(terms) else _product(terms)


@_binder
def mean(terms: Any) -> Any:
    """The mean of a generator, over all its terms at once; undefined if it is empty.

    >>> mean(k for k in range(1, 5))
    5/2
    """
    if not isinstance(terms := _gathered(terms), list):
        return _word("mean", terms)
    return sum(terms) / len(terms) if _has_term(terms) else _mean(terms)


@_binder
def min(*terms: Any) -> Any:
    """The least of some numbers, of a generator, or of ``sizes(p)``; undefined if none."""
    return _extreme("min", numbers.min, terms)


@_binder
def max(*terms: Any) -> Any:
    """The greatest of some numbers, of a generator, or of ``sizes(p)``; undefined if none."""
    return _extreme("max", numbers.max, terms)


@_binder
def all(claims: Any) -> Any:
    """Whether every claim of a generator holds; undefined if any one is.

    On Python's own values it is Python's all, which stops at the first that is false.
    """
    if not isinstance(claims := _gathered(claims, decisive=False), list):
        return _word("all", claims)
    return all_of(*claims) if _has_term(claims) else builtins.all(claims)


@_binder
def any(claims: Any) -> Any:
    """Whether some claim of a generator holds; undefined if any one is.

    On Python's own values it is Python's any, which stops at the first that is true.
    """
    if not isinstance(claims := _gathered(claims, decisive=True), list):
        return _word("any", claims)
    return any_of(*claims) if _has_term(claims) else builtins.any(claims)


def _extreme(name: str, of_numbers: Public, given: tuple[Any, ...]) -> Any:
    if len(given) != 1:
        return of_numbers(*given)
    if not isinstance(terms := _gathered(given[0]), list):
        return _word(name, terms)
    if not _has_term(terms):
        return of_numbers(terms)
    return of_numbers(*terms) if len(terms) > 1 else terms[0]


def _gathered(terms: Any, decisive: bool | None = None) -> Any:
    if isinstance(terms, str) and decisive is None:
        return terms  # to be refused: its characters are not numbers
    # Python also loops over what has only subscripts, such as a SymPy matrix.
    can_loop = isinstance(terms, Iterable) or hasattr(terms, "__getitem__")
    return traced_generator(terms, decisive) if can_loop and not isinstance(terms, Term) else terms


def _word(name: str, terms: Any) -> Term:
    return Term(operate(name, terms))


def _has_term(items: list[Any]) -> bool:
    return builtins.any(isinstance(item, Term) for item in items)
