"""A term in a whole array of cases at once, with the same answers as the judge.

`sweep` asks it; it asks `rules` about single words, and the judge about all else. An exact value is
a code in the `codebook`, so the values of a term are an array of integers.

>>> from exactpart.claims.parser import parse
>>> from exactpart.exhaustive.spaces import space
>>> term, codebook = parse("2 * blocks(p & q)"), Codebook()
>>> (pairs,) = space(term).arrays(2)
>>> [codebook.values[code] for code in Evaluator(pairs, codebook).exact(term)]
[2, 4, 4, 4]

The first of these ways that applies gives a term's codes:

1. It has fewer variables than the cases: look it up in a *tabulation*, which is an evaluator on
   the distinct values of those variables. So d(p, q) is computed for pairs, not for triples.
   So is a slow term in `two_arguments`, such as a user's f(p & r, q & r).
2. It is a constant, or a definition: evaluate it once, or evaluate what it stands for.
3. Its word has a rule on arrays, as the `binders` over blocks do.
4. It combines numbers: apply the word once to each distinct tuple of the arguments' codes.
5. Call the judge, once for each kind of case that the term can tell apart.
"""

from __future__ import annotations

from functools import lru_cache, partial
from typing import Any

import numpy as np

from exactpart.arithmetic.integers import Array
from exactpart.claims.cost import (
    ARRAY_CALL,
    ARRAY_ENTRY,
    JUDGE_CALL,
    LOOKUP,
    OPERATION,
    case_cost,
    cost,
    value_work,
)
from exactpart.claims.judge import Case, Scope
from exactpart.claims.sorts import Sort
from exactpart.claims.structure import is_combination
from exactpart.claims.tree import Apply, Node, Var, substitute, walk
from exactpart.exhaustive import balls, rules
from exactpart.exhaustive.balls import Balls
from exactpart.exhaustive.binders import Blocks
from exactpart.exhaustive.case_arrays import CaseArray, standard_variable
from exactpart.exhaustive.codebook import UNCERTIFIED, UNDEFINED, Codebook, truthful
from exactpart.exhaustive.distinct import distinct
from exactpart.exhaustive.two_arguments import in_two_arguments

_MISSING = -1


class Evaluator:
    """Evaluates terms on one array of cases, each distinct subterm once."""

    def __init__(self, cases: CaseArray, codebook: Codebook) -> None:
        self.cases, self.codebook = cases, codebook
        self._origin: tuple[Evaluator, Array] | None = None  # what these cases were taken from
        self._codes: dict[Node, Array] = {}
        self._partial_codes: dict[Node, Array] = {}  # of a tabulation, `_MISSING` until asked for
        self._balls: dict[Node, Balls] = {}
        self._gaps: dict[Node, Balls] = {}
        self._projections: dict[tuple[Node, ...], tuple[CaseArray, Array] | None] = {}

    @classmethod
    def tabulation(cls, cases: CaseArray, codebook: Codebook) -> Evaluator:
        """The evaluator of these cases that all users of the codebook share."""
        if cases not in codebook.tabulations:
            codebook.tabulations[cases] = cls(cases, codebook)
        shared: Evaluator = codebook.tabulations[cases]
        return shared

    def on(self, cases: CaseArray) -> Evaluator:
        """An evaluator of other cases, with the same codes."""
        return Evaluator(cases, self.codebook)

    def take(self, rows: Array) -> Evaluator:
        """Some of the cases, given in increasing order."""
        if len(rows) == len(self.cases):
            return self
        some = self.on(self.cases.take(rows))
        some._origin = self, rows
        return some

    def spend(self, passes: float) -> None:
        """Count the work of so many passes over the cases."""
        self.codebook.work += ARRAY_CALL + passes * ARRAY_ENTRY * len(self.cases)

    def exact(self, term: Node) -> Array:
        """The code of the term's value in each case."""
        if term not in self._codes:
            self.spend(1)
            inherited = self._inherited(term)
            self._codes[term] = self._exact(term) if inherited is None else inherited
        return self._codes[term]

    def _inherited(self, term: Node) -> Array | None:
        if term in self._codes or self._origin is None:
            return self._codes.get(term)
        origin, rows = self._origin
        codes = origin._inherited(term)
        return None if codes is None else codes.take(rows)

    def _exact(self, term: Node) -> Array:
        if term.free and (tabulated := self._tabulated(term)):
            table, renamed, rows = tabulated
            return table._exact_at(renamed, rows)
        # A connective goes to its rule even if it is constant: only that tells VACUOUS from TRUE.
        if not term.free and not (isinstance(term, Apply) and term.word.lazy):
            return np.full(len(self.cases), self.constant(term))
        assert isinstance(term, Apply)
        if term.word.compute is None and term.expansion:
            return truthful(self.exact(term.expansion))
        rule = rules.EXACT.get(term.word.name)
        if rule and (codes := rule(self, term)) is not None:
            return codes
        if is_combination(term) and not term.word.lazy:
            return self.combined(term)
        return self._judged(term)

    def _tabulated(self, term: Node) -> tuple[Evaluator, Node, Array] | None:
        """The tabulation for a term, the term in its variables, and each case's row in it."""
        if isinstance(self.cases, Blocks):
            return self.cases.tabulated(self, term)
        variables = tuple(x for x in self.cases.variables if x in term.free)
        if variables not in self._projections:
            self._projections[variables] = self.cases.projection(variables)
            if self._projections[variables]:
                self.spend(3 * len(variables))
        if (projection := self._projections[variables]) is None:
            return self._tabulated_by_arguments(term) if len(variables) > 2 else None
        fewer, rows = projection
        return Evaluator.tabulation(fewer, self.codebook), _renamed(term, variables), rows

    def _tabulated_by_arguments(self, term: Node) -> tuple[Evaluator, Node, Array] | None:
        if not _is_slow(term) or (found := in_two_arguments(term)) is None:
            return None
        function, arguments = found
        if arguments not in self._projections:
            self._projections[arguments] = self.cases.projection_of_terms(arguments)
            if self._projections[arguments]:
                self.spend(4 * len(self.cases.objects))
        if (projection := self._projections[arguments]) is None:
            return None
        pairs, rows = projection
        return Evaluator.tabulation(pairs, self.codebook), function, rows

    def _exact_at(self, term: Node, rows: Array) -> Array:
        """Codes in some cases of a tabulation, which fills in as it is needed."""
        if term not in self._partial_codes:
            self._partial_codes[term] = np.full(len(self.cases), _MISSING)
        known = self._partial_codes[term]
        codes: Array = known.take(rows)
        if codes.min() == _MISSING:
            missing = np.unique(rows[codes == _MISSING])
            known[missing] = self.take(missing).exact(term)
            codes = known.take(rows)
        return codes

    def constant(self, term: Node) -> int:
        """The code of a term without variables."""
        objects, n = self.cases.objects, len(self.cases.objects)
        key = term, n if term.ambient else None
        return self.codebook.code(key, partial(self._value, term, Case(objects)), cost(term, n))

    def _value(self, term: Node, case: Case) -> Any:
        """The judge's value. Long numbers on the way to it count as work, as the result does."""
        scope = Scope(case)
        try:
            return scope.value(term)
        finally:
            self.codebook.work += sum(value_work(x) for y, x in scope.known.items() if y != term)

    def combined(self, term: Apply) -> Array:
        """Apply the word once to each distinct tuple of its arguments' values."""
        codebook, compute = self.codebook, term.word.compute
        assert compute
        columns = [self.exact(arg) for arg in term.args]
        self.spend(6)
        places, kinds = distinct(columns)

        def result(codes: tuple[int, ...]) -> int:
            for code in codes:
                if code in (UNDEFINED, UNCERTIFIED):
                    return code
            call = partial(compute, *(codebook.values[code] for code in codes))
            return codebook.code((term.word, codes), call, OPERATION)

        codebook.work += LOOKUP * len(places)
        tuples = zip(*(column[places].tolist() for column in columns), strict=True)
        return np.fromiter(map(result, tuples), np.int64).take(kinds)

    def _judged(self, term: Apply) -> Array:
        """Call the judge once for each signature, or for each case if there are no signatures."""
        cases, n = self.cases, len(self.cases.objects)
        variables = tuple(x for x in cases.variables if x in term.free)

        def value(row: int) -> Any:
            case = cases.case(row)
            self.codebook.work += cases.judging * case_cost(term, case)
            return self._value(term, case)

        def code(row: int, key: Any = None) -> int:
            return self.codebook.code(key, partial(value, row), cases.judging * JUDGE_CALL)

        if sizes := self.argument_sizes(term):
            signatures: Array | None = np.vstack([np.sort(columns, axis=0) for columns in sizes])
        else:
            signatures = cases.signatures(variables)
        if signatures is None:
            return np.array([code(row) for row in range(len(cases))])
        self.spend(4 * len(signatures))
        places, kinds = distinct(signatures)
        self.codebook.work += LOOKUP * len(places)
        question = _renamed(term, variables), bool(sizes), n
        codes = [
            code(row, (question, *filter(None, signatures[:, row].tolist())))
            for row in places.tolist()
        ]
        return np.array(codes).take(kinds)

    def argument_sizes(self, term: Apply) -> list[Array]:
        """The block sizes of the arguments, if the word reads nothing else and they are at hand."""
        arguments = [arg for arg in term.args if arg.free]
        if not term.word.reads_sizes or any(x.sort is not Sort.CRISP for x in arguments):
            return []
        sizes = [columns for x in arguments if (columns := self.cases.sizes(x)) is not None]
        self.spend(sum(self.cases.passes_for_sizes(len(columns)) for columns in sizes))
        return sizes if len(sizes) == len(arguments) else []

    def ball(self, term: Node) -> Balls:
        """An enclosure of a number in each case."""
        if term not in self._balls:
            self.spend(1)
            with np.errstate(all="ignore"):
                self._balls[term] = self._ball(term)
        return self._balls[term]

    def gap(self, comparison: Apply) -> Balls:
        """An enclosure of the left side less the right."""
        if comparison not in self._gaps:
            with np.errstate(all="ignore"):
                self._gaps[comparison] = balls.subtract(*map(self.ball, comparison.args))
        return self._gaps[comparison]

    def _ball(self, term: Node) -> Balls:
        if not term.free:
            middle, radius = self.codebook.balls(np.array([self.constant(term)]))
            return Balls(middle.repeat(len(self.cases)), radius.repeat(len(self.cases)))
        if tabulated := self._tabulated(term):
            table, renamed, rows = tabulated
            return table.ball(renamed).at(rows)
        assert isinstance(term, Apply)
        if term.word.compute is None and term.expansion:
            return self.ball(term.expansion)
        rule = rules.ENCLOSING.get(term.word.name)
        if rule and (enclosed := rule(self, term)) is not None:
            return enclosed
        return self.codebook.balls(self.exact(term))


@lru_cache(maxsize=1 << 12)
def _is_slow(term: Node) -> bool:
    """Whether it has a binder, or a computed word that reads more than the sizes of partitions."""
    words = (x for x in walk(term) if isinstance(x, Apply) and x.word.compute)
    return any(
        x.word.name == "for" or (x.sort is Sort.NUMBER and _reads_partitions(x)) for x in words
    )


def _reads_partitions(term: Apply) -> bool:
    has_several = sum(x.sort is Sort.CRISP for x in term.args) > 1
    return has_several and not term.word.reads_sizes


@lru_cache(maxsize=1 << 12)
def _renamed(term: Node, variables: tuple[Var, ...]) -> Node:
    return substitute(term, {x: standard_variable(i, x.sort) for i, x in enumerate(variables)})
