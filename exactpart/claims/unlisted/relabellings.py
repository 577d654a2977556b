"""The mean of a term over the r in ``relabellings(q)``, if it is linear in what has a known law.

Think of r as the image of q under a random permutation, which takes each block of q to a random
subset of its size. The mean passes through sums and fixed factors, and these have known laws:

- the objects that a block of r shares with a fixed subset, whose number is hypergeometric;
- an entry of a matrix that is permuted with r, such as T(r), which is drawn from an orbit in T(q).

Any function of one such number is averaged over all its values, so the mean is undefined just if
the term is for some r. `invariance` says what is fixed.

>>> from exactpart import evaluate
>>> evaluate("mean(pairs(p & r) for r in relabellings(p))", p=[0, 1] * 500)
124500500/999
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import comb
from typing import Any, TypeAlias

from flint import fmpq

from exactpart.arithmetic import matrices
from exactpart.arithmetic.assignment import Cell
from exactpart.arithmetic.matrices import Matrix
from exactpart.arithmetic.reals import Number
from exactpart.arithmetic.series import sum_of
from exactpart.claims.axes import OBJECTS, axes
from exactpart.claims.judge import Scope
from exactpart.claims.sorts import Sort
from exactpart.claims.terms import operate
from exactpart.claims.tree import Apply, Lambda, Node, Var, Word, hole, is_word, key_of, substitute
from exactpart.claims.unlisted.block_sums import as_sum, over_blocks
from exactpart.claims.unlisted.invariance import Moving
from exactpart.claims.unlisted.linear import LinearMap, NotLinear, cell_of, opened
from exactpart.claims.unlisted.readings import Factored, factored
from exactpart.errors import Undefined
from exactpart.measures.similarities import agreement, mean_agreement
from exactpart.partitions.crisp import Partition

Law: TypeAlias = list[tuple[fmpq, int]]  # each value that can occur, with a weight

MIN_OBJECTS = 6  # with fewer, listing is as quick


def mean(scope: Scope, terms: Node) -> Number | None:
    match terms:
        case Apply(
            Word("for"),
            (Apply(Word("relabellings"), (given,)), Lambda(_, Apply(Word("yield"))) as rest),
        ) if scope.case.n >= MIN_OBJECTS:
            q = scope.value(given)
        case _:
            return None
    if q.objects != scope.case.objects:
        return None
    r, body = _opened_as(rest, Sort.CRISP if isinstance(q, Partition) else Sort.FUZZY)
    unmoved = scope.inside(r, q)
    unmoved.value(body)  # any fault in shapes or objects shows on q itself
    try:
        found: Number = _Means(r, body.free).of(body, unmoved)
    except NotLinear:
        return None
    return found


@lru_cache(maxsize=1 << 10)
def _opened_as(rest: Lambda, sort: Sort) -> tuple[Var, Node]:
    """A fuzzy variable may hold a crisp partition, whose blocks then change places."""
    r = hole(sort)
    return r, substitute(rest.body.children[0], {rest.variable: r})


class _Means(LinearMap[Any]):
    """In the scopes r is q, and a bound block of r is a block of q."""

    def __init__(self, r: Var, outer: frozenset[Var]) -> None:
        self.moving, self.outer = Moving(r), outer
        self.matrix_means: dict[Node, Matrix] = {}
        self.entry_laws: dict[Any, Law] = {}

    def is_fixed(self, node: Node) -> bool:
        return self.moving.is_fixed(node)

    def of_constant(self, number: Number) -> Number:
        return number

    def combination(self, terms: list[tuple[Number, Number]]) -> Number:
        return sum_of(factor * value for factor, value in terms)

    def choices(
        self, over: Node, function: Lambda, scope: Scope
    ) -> Iterator[tuple[int, Node, Scope]]:
        r = self.moving.r
        if self.is_fixed(over) or r.sort is not Sort.CRISP:
            yield from super().choices(over, function, scope)
        elif is_word(over, "blocks_of", "groups_of") and over.args[0] is r:
            block, rest = opened(over, function)
            self.moving = self.moving.with_block(block)
            q = scope.value(r)
            one_of_each_size = dict(zip(map(len, q.blocks), scope.value(over), strict=True))
            for block_size, count in q.size_counts.items():
                yield count, rest, scope.inside(block, one_of_each_size[block_size])
        else:
            yield 1, over_blocks(over, function, r), scope

    def of_simple(self, node: Apply, scope: Scope) -> Any:
        if self._is_linear(node):
            try:
                return self._of_linear(node, scope)
            except NotLinear:
                pass
        if found := _in_one_number(node, self.moving):
            ((variable, reading),) = found.readings.items()
            try:
                law = self._law(reading, scope)
            except Undefined:  # the term may never get to this reading
                raise NotLinear from None
            weighted = (scope.inside(variable, x).value(found.term) * weight for x, weight in law)
            return sum_of(weighted) * fmpq(1, sum(weight for _, weight in law))
        if is_word(node, "D", "chi2") and self._compares_r(node):
            return _of_agreement(node, scope)
        if same := node.expansion or as_sum(node):
            return self.of(same, scope)
        raise NotLinear

    def _compares_r(self, node: Apply) -> bool:
        return [x for x in node.args if not self.is_fixed(x)] == [self.moving.r]

    def _is_linear(self, node: Apply) -> bool:
        """Whether this is a word on matrices that is linear in the arguments that vary."""
        if not (linear := node.word.linear):
            return False
        varying = [i for i, x in enumerate(node.args) if not self.is_fixed(x)]
        return {"jointly": True, "first": varying == [0], "each": len(varying) == 1}[linear]

    def _of_linear(self, node: Apply, scope: Scope) -> Any:
        assert node.word.compute
        return node.word.compute(*(self._of_argument(x, scope) for x in node.args))

    def _of_argument(self, node: Node, scope: Scope) -> Any:
        if self.is_fixed(node):
            return scope.value(node)
        if node.sort is not Sort.MATRIX:
            raise NotLinear
        if node in self.matrix_means:
            return self.matrix_means[node]
        assert isinstance(node, Apply)
        if self.moving.is_permuted(node):
            result = _averaged(scope.value(node), *_moves(node))
        elif node.expansion:
            result = self._of_argument(node.expansion, scope)
        elif self._is_linear(node):
            result = self._of_linear(node, scope)
        else:
            raise NotLinear
        if node.free <= self.outer:
            self.matrix_means[node] = result
        return result

    def _law(self, reading: Node, scope: Scope) -> Law:
        value, n = scope.value, scope.case.n
        value(reading)
        match reading:
            case Apply(Word("size"), (Apply(Word("intersection"), (block, subset)),)):
                inside = value(subset) & value(_objects_of(self.moving.r))
                return _hypergeometric(n, len(inside), len(value(block)))
            case Apply(Word("entry"), (matrix, j, k)) if not self.moving.is_permuted(matrix):
                if not all(isinstance(value(x), Partition) for x in matrix.children):
                    raise NotLinear
                table = value(matrix).tolist()  # a contingency table
                row, column = table[int(value(j))], [cells[int(value(k))] for cells in table]
                return _hypergeometric(n, int(sum(row)), int(sum(column)))
        matrix = reading.children[0]
        orbit = _orbit(cell_of(reading, scope), *_moves(matrix))
        if (matrix, orbit) not in self.entry_laws or not matrix.free <= self.outer:
            self.entry_laws[matrix, orbit] = _entry_law(value(matrix), orbit)
        return self.entry_laws[matrix, orbit]


@lru_cache(maxsize=1 << 10)
def _in_one_number(node: Node, moving: Moving) -> Factored | None:
    found = factored(node, moving.is_fixed, moving.has_law)
    return found if found and len(found.readings) == 1 else None


@lru_cache(maxsize=1 << 10)
def _objects_of(r: Var) -> Node:
    return operate("objects_of", r)


def _of_agreement(node: Apply, scope: Scope) -> Number:
    """D and χ² vary only as the trace of a product of similarities, whose mean needs no matrix."""
    A, C, *kind = map(scope.value, node.args)
    factor, similarity = (-2, kind[0]) if node.word.name == "D" else (A.n, "T")
    change = mean_agreement(A, C, similarity) - agreement(A, C, similarity)
    mean: Number = scope.value(node) + factor * change
    return mean


def _hypergeometric(n: int, fixed: int, drawn: int) -> Law:
    """How many objects of a fixed subset there are in a random one."""
    shared = range(max(0, fixed + drawn - n), min(fixed, drawn) + 1)
    return [(fmpq(k), comb(fixed, k) * comb(n - fixed, drawn - k)) for k in shared]


def _averaged(matrix: Matrix, moves_rows: bool, moves_columns: bool) -> Matrix:
    """The mean of a matrix whose rows, or columns, or both alike, are permuted at random."""
    if not moves_rows:
        return _averaged(matrix.transpose(), True, False).transpose()
    n = matrix.nrows()
    ones = matrices.column([1] * n)
    sums = ones.transpose() * matrix
    if not moves_columns:
        return ones * (sums / n)
    trace = matrices.trace(matrix)
    result = ones * (ones.transpose() * (((sums * ones)[0, 0] - trace) / max(n * (n - 1), 1)))
    for i in range(n):
        result[i, i] = trace / n
    return result


def _moves(matrix: Node) -> tuple[bool, bool]:
    """Whether its rows are objects, and whether its columns are."""
    rows, columns = axes(matrix)
    return rows == OBJECTS, columns == OBJECTS


def _orbit(cell: Cell, moves_rows: bool, moves_columns: bool) -> tuple[str, int]:
    """The cells whose entries a permutation can bring to this one."""
    j, k = cell
    if moves_rows and moves_columns:
        return "diagonal" if j == k else "off the diagonal", 0
    return ("column", k) if moves_rows else ("row", j)


def _entry_law(matrix: Matrix, orbit: tuple[str, int]) -> Law:
    rows = matrix.tolist()
    match orbit:
        case "row", j:
            entries = rows[j]
        case "column", k:
            entries = [row[k] for row in rows]
        case "diagonal", _:
            entries = matrices.diagonal(matrix)
        case _:
            entries = [x for i, row in enumerate(rows) for x in row[:i] + row[i + 1 :]]
    counts: Counter[Any] = Counter(map(key_of, entries))
    return [(fmpq(*key), count) for key, count in counts.items()]
