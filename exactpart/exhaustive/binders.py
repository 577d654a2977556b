"""Sums, extremes and quantifiers over blocks, on arrays of cases: two of the `rules`.

A bound block is a variable of a wider array, in which each case stands once for each of its blocks.
The `evaluator` takes the summand there as it takes any term, and the terms of each case are then
put together. The binder must have a `block_form`.

>>> from exactpart.claims.parser import parse
>>> from exactpart.exhaustive import Sweep
>>> term = parse("sum(size(S) ** 2 for S in blocks_of(p))")
>>> [sorted(batch.values(term)) for batch in Sweep(term).of_size(3)]
[[3, 5, 9]]
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from exactpart.arithmetic.integers import Array
from exactpart.arithmetic.reals import Number
from exactpart.claims.cost import LOOKUP, OPERATION, PHI_VALUE
from exactpart.claims.generators import For, Generator, If
from exactpart.claims.judge import Case, Scope
from exactpart.claims.tree import Apply, Lambda, Node, Var, Word, is_word
from exactpart.exhaustive import balls
from exactpart.exhaustive.balls import Balls
from exactpart.exhaustive.block_form import block_form, sizes_read
from exactpart.exhaustive.case_arrays import CaseArray
from exactpart.exhaustive.codebook import TRUE, UNCERTIFIED, UNDEFINED, truthful
from exactpart.exhaustive.distinct import distinct
from exactpart.partitions.objects import Objects

if TYPE_CHECKING:
    from exactpart.exhaustive.evaluator import Evaluator

_MAX_WIDTH = 1 << 20  # rows of a wider array, if every partition had as many blocks as can be


@dataclass(frozen=True, eq=False)
class Blocks(CaseArray):
    """Cases of an `outer` evaluator, each once for each value of one more bound block."""

    objects: Objects
    outer: Evaluator
    outer_rows: Array
    variable: Var
    root: CaseArray  # the cases before any block was bound
    root_rows: Array
    block_sizes: Mapping[Var, Array]
    block_masks: Mapping[Var, Array]  # empty if the root knows only sizes
    is_tabulation: bool = False

    @classmethod
    def of(cls, outer: Evaluator, variable: Var, partition: Node) -> Blocks:
        cases = outer.cases
        root = cases.root if isinstance(cases, Blocks) else cases
        sizes, masks = root.sizes(partition), root.masks(partition)
        assert sizes is not None
        outer.spend(2 + len(sizes) / 2)
        if not isinstance(cases, Blocks):
            every = np.arange(len(cases))
            cases = cls(root.objects, outer, every, variable, root, every, {}, {})
        rows, cells = np.nonzero(np.ascontiguousarray(sizes.T > 0).take(cases.root_rows, 0))
        wider = cases.take(rows)
        places = cells * len(root) + wider.root_rows
        own_masks = {} if masks is None else {variable: masks.take(places)}
        return replace(
            wider,
            outer=outer,
            outer_rows=rows,
            variable=variable,
            block_sizes={**wider.block_sizes, variable: sizes.take(places)},
            block_masks={**wider.block_masks, **own_masks},
        )

    @property
    def variables(self) -> Sequence[Var]:
        return [*self.root.variables, *self.block_sizes]

    def __len__(self) -> int:
        return len(self.outer_rows)

    def take(self, rows: Array) -> Blocks:
        return replace(
            self,
            outer_rows=self.outer_rows.take(rows),
            root_rows=self.root_rows.take(rows),
            block_sizes={x: sizes.take(rows) for x, sizes in self.block_sizes.items()},
            block_masks={x: masks.take(rows) for x, masks in self.block_masks.items()},
        )

    def case(self, row: int) -> Case:
        raise AssertionError("a term in block form never needs the judge")

    def size(self, subset: Node) -> Array:
        """Of a bound block, or of unions and intersections of some."""
        if isinstance(subset, Var):
            return self.block_sizes[subset]
        return self.root.count(self._mask(subset), self.root_rows)

    def _mask(self, subset: Node) -> Array:
        if isinstance(subset, Var):
            return self.block_masks[subset]
        assert isinstance(subset, Apply)
        first, second = map(self._mask, subset.args)
        mask: Array = first & second if subset.word.name == "intersection" else first | second
        return mask

    def tabulated(self, evaluator: Evaluator, term: Node) -> tuple[Evaluator, Node, Array] | None:
        """Fewer cases in which to look a term up, as `Evaluator` does with its projections."""
        if self.variable not in term.free:
            return self.outer, term, self.outer_rows
        is_size = is_word(term, "size")
        if self.is_tabulation or is_size or not term.free <= self.block_sizes.keys():
            return None
        if not (subsets := sizes_read(term)):
            return None
        evaluator.spend(2 + 2 * len(subsets))
        places, kinds = distinct(map(self.size, subsets))
        return evaluator.on(replace(self.take(places), is_tabulation=True)), term, kinds


class _Terms(NamedTuple):
    """The terms of a generator in some cases, with those of one case next to each other."""

    evaluator: Evaluator  # with a row for each term
    body: Node
    cases: Array  # the case of each term
    counts: Array  # for each case, how many terms it has
    trouble: Array  # for each case, UNDEFINED or UNCERTIFIED if some condition was, else TRUE


def exact(evaluator: Evaluator, term: Apply) -> Array | None:
    if (found := _prepared(evaluator, term)) is None:
        return None
    return np.concatenate([_exact(found[0].word, x) for x in _pieces(evaluator, *found)])


def enclosing(evaluator: Evaluator, term: Apply) -> Balls | None:
    if (found := _prepared(evaluator, term)) is None:
        return None
    if (name := found[0].word.name) == "sum" and (by_size := _by_size(evaluator, found[0])):
        return by_size
    middles, radii = zip(*(_enclosed(name, x) for x in _pieces(evaluator, *found)), strict=True)
    return Balls(np.concatenate(middles), np.concatenate(radii))


def _prepared(evaluator: Evaluator, term: Apply) -> tuple[Apply, int] | None:
    """The binder in block form, and how many cases to take at a time; None if it has none here."""
    cases = evaluator.cases
    if not Generator.of(term.args[0]):  # such as min(x, y)
        return None
    if isinstance(cases, Blocks):  # it is inside a binder that was prepared
        return term, len(cases)
    if (form := block_form(term)) is None:
        return None
    sample, width = cases.take(np.zeros(1, np.int64)), 1
    for partition in form.partitions:
        if not partition.free <= set(cases.variables) or (sizes := sample.sizes(partition)) is None:
            return None
        if form.reads_sets and sample.masks(partition) is None:
            return None
        width = max(width, len(sizes) ** form.depth)
    return (form.term, _MAX_WIDTH // width) if width <= _MAX_WIDTH else None


def _pieces(evaluator: Evaluator, binder: Apply, step: int) -> Iterator[_Terms]:
    generator, count = Generator.of(binder.args[0]), len(evaluator.cases)
    assert generator
    for start in range(0, count, step):
        yield _terms(evaluator.take(np.arange(start, min(start + step, count))), generator)


def _terms(evaluator: Evaluator, generator: Generator) -> _Terms:
    count = len(evaluator.cases)
    cases, trouble = np.arange(count), np.full(count, TRUE)
    for clause in generator.clauses:
        match clause:
            case For(variable, Apply(_, (partition,))) if cases.size:
                wider = Blocks.of(evaluator, variable, partition)
                evaluator, cases = evaluator.on(wider), cases.take(wider.outer_rows)
                evaluator.spend(3)
            case If(condition) if cases.size:
                codes = truthful(evaluator.exact(condition))
                _note_trouble(trouble, cases, codes)
                kept = np.flatnonzero(codes == TRUE)
                evaluator.spend(3)
                evaluator, cases = evaluator.take(kept), cases.take(kept)
    return _Terms(evaluator, generator.body, cases, np.bincount(cases, minlength=count), trouble)


def _note_trouble(trouble: Array, cases: Array, codes: Array) -> None:
    """One undefined term makes the whole undefined, whatever an uncertified one may be."""
    if (open_cases := cases[codes == UNCERTIFIED]).size:
        trouble[open_cases[trouble[open_cases] == TRUE]] = UNCERTIFIED
    trouble[cases[codes == UNDEFINED]] = UNDEFINED


def _exact(word: Word, terms: _Terms) -> Array:
    """Apply the word once to each distinct list of terms."""
    evaluator, body, cases, counts, trouble = terms
    codebook, compute = evaluator.codebook, word.compute
    assert compute
    codes = truthful(evaluator.exact(body)) if cases.size else cases
    _note_trouble(trouble, cases, codes)
    # A row for each case, with its terms' codes in order, and -1 in the places that are left.
    table = np.full((len(counts), max(counts.max(), 1)), -1)
    table[cases, np.arange(len(cases)) - (counts.cumsum() - counts).take(cases)] = codes
    table[trouble != TRUE] = -1
    table.sort(axis=1)
    evaluator.spend(4 + 3 * table.size / max(len(cases), 1))
    places, kinds = distinct(table.T + 1)
    codebook.work += 2 * LOOKUP * len(places)

    def result(row: list[int]) -> int:
        own = tuple(row[row.count(-1) :])
        call = partial(compute, [codebook.values[code] for code in own])
        return codebook.code((word, own), call, OPERATION + LOOKUP * len(own))

    results = np.fromiter(map(result, table[places].tolist()), np.int64).take(kinds)
    return np.where(trouble == TRUE, results, trouble)


def _enclosed(name: str, terms: _Terms) -> Balls:
    evaluator, body, cases, counts, trouble = terms
    middle, radius = np.zeros((2, len(counts)))
    if cases.size:
        each, some = evaluator.ball(body), counts > 0
        starts = (counts.cumsum() - counts)[some]
        evaluator.spend(3)
        if name in ("min", "max"):
            choose = np.minimum if name == "min" else np.maximum
            middle[some] = choose.reduceat(each.middle, starts)
            radius[some] = np.maximum.reduceat(each.radius, starts)
        else:
            rounding = np.abs(each.middle) * (counts.max() * balls.ROUNDING)  # of the additions
            middle[some] = np.add.reduceat(each.middle, starts)
            radius[some] = np.add.reduceat(each.radius + rounding, starts)
    middle[(trouble != TRUE) | ((counts == 0) & (name != "sum"))] = np.nan
    total = Balls(middle, radius)
    if name == "mean":
        return balls.divide(total, Balls(counts.astype(float), np.zeros(len(counts))))
    return total


def _by_size(evaluator: Evaluator, term: Apply) -> Balls | None:
    """A sum over one partition whose terms read only their block's size needs no wider array."""
    match term.args[0]:
        case Apply(_, (Apply(_, (partition,)), Lambda(S, rest))) if sizes_read(rest) in ((), (S,)):
            sizes = evaluator.cases.sizes(partition)
        case _:
            return None
    if sizes is None:
        return None
    evaluator.spend(evaluator.cases.passes_for_sizes(len(sizes)))
    objects, add = evaluator.cases.objects, term.word.compute
    assert add

    def summand(size: int) -> Number:
        value: Number = add(Scope(Case(objects, {S: frozenset(objects[:size])})).value(rest))
        return value

    return sum_by_size(evaluator, sizes, rest, summand)


def sum_by_size(
    evaluator: Evaluator, sizes: Array, name: Hashable, summand: Callable[[int], Number]
) -> Balls:
    """Σ summand(size) over the blocks, from an enclosure of each summand that occurs."""
    codebook, n, count = evaluator.codebook, len(evaluator.cases.objects), len(evaluator.cases)
    present = np.flatnonzero(np.bincount(sizes.ravel())[1:]) + 1
    codes = [
        codebook.code((name, size, n), partial(summand, size), PHI_VALUE)
        for size in present.tolist()
    ]
    middles, radii = np.zeros((2, n + 1))
    middles[present], radii[present] = codebook.balls(np.array(codes))
    radii += np.abs(middles) * len(sizes) * balls.ROUNDING  # for the additions below
    middle = sum((middles.take(row) for row in sizes), np.zeros(count))
    return Balls(middle, np.full(count, np.nanmax(radii) * len(sizes)))
