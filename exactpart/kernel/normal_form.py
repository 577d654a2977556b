"""The normal form of terms, by which every step compares them. Each `Branch` has one.

A number, or an entry of a matrix, is written out as a quotient of indexed sums. Take tr(B(A)):

    B(A) is defined as Z′Z, so its entry (j, k) is    Σ_i z_ij·z_ik
    the trace sets k = j and sums, which gives        Σ_ij z_ij²
    if A is crisp, the law z_ij² = z_ij leaves        Σ_ij z_ij
    the law Σ_j z_ij = 1 leaves                       Σ_i 1, which is n

>>> from exactpart.claims.parser import parse
>>> def form(known):
...     return NormalForm(known, lambda term: None, WorkLimit(10_000))
>>> trace, crisp = parse("tr(B(A))"), parse("crisp(A)")
>>> form({crisp: True}).difference(trace, N).rational
0
>>> form({}).difference(trace, N).rational is None  # for a fuzzy A, n − Σ z² is left
True

The form holds a table of `sums`, for the symbols and their laws, and a `lattice`, for which crisp
partitions are equal. `quotients` and `arrays` compute in that table. `binders`, `scalars`,
`matrices` and `operators` each give the values of some words. Any other word is an unknown, of
which only its arguments are known.

Every term that is given here must be defined: `Branch.is_defined` sees to that.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import lru_cache
from typing import Self

from flint import fmpq

from exactpart.claims.sorts import Sort
from exactpart.claims.tree import Apply, Lambda, Node, Var, is_word, substitute
from exactpart.kernel import binders, matrices, operators, scalars
from exactpart.kernel.arrays import array, dimension, square
from exactpart.kernel.lattice import Lattice
from exactpart.kernel.quotients import SCALAR, Quotient, added, constant
from exactpart.kernel.refusals import Rejected, WorkLimit, require
from exactpart.kernel.sums import Sums, Symbol
from exactpart.kernel.terms import N, definition_of, ground_set, has_bound, is_index, unfolded, word

# The words whose rules do not care whether their arguments have bound variables.
_LINEAR = ("+", "-", "*", "/", "**", "negative", "hadamard", "@", "transpose", "tr", "total")


@lru_cache(maxsize=1 << 12)
def _renamed(node: Node) -> Node:
    """The same term, whatever the variables of its lambdas were called."""
    if isinstance(node, Lambda):
        x = Var(f"${node.depth}$", node.variable.sort)  # no lambda within it is as deep
        return Lambda(x, _renamed(substitute(node.body, {node.variable: x})))
    if isinstance(node, Apply) and node.children:
        options = tuple((name, _renamed(x)) for name, x in node.options)
        return Apply(node.word, tuple(map(_renamed, node.args)), options)
    return node


class NormalForm:
    """`known` has the truth of some claims; `closed` gives the value of a closed term, or None."""

    def __init__(
        self, known: Mapping[Node, bool], closed: Callable[[Node], object], work: WorkLimit
    ) -> None:
        self.known, self.closed, self.sums = known, closed, Sums(work)
        true = [x for x, truth in known.items() if truth and isinstance(x, Apply)]
        self.lattice = Lattice(
            (x.args[0], x.args[1])
            for x in true
            if x.word.name == "refines" and all(p.sort is Sort.CRISP for p in x.args)
        )
        self.crisp = {unfolded(x.args[0]) for x in true if x.word.name == "crisp"}
        self.values: dict[Node, Quotient] = {}
        self.replaced: dict[Node, Node] = {}  # terms that are written out as others, equal to them
        self.parts: dict[Node, dict[int, Node]] = {}  # whose blocks index those of a meet
        self.objects = dimension(self.sums, ("size", N), N)
        self.is_guarded = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """While terms are written out that may be undefined."""
        before, self.is_guarded = self.is_guarded, True
        try:
            yield
        finally:
            self.is_guarded = before

    def forked(self) -> Self:
        """A copy for a branch, since the laws of an inverse hold only where it is defined."""
        new = copy(self)
        new.sums, new.values, new.parts = self.sums.forked(), self.values.copy(), self.parts.copy()
        return new

    def value(self, node: Node) -> Quotient:
        """A number, or the entry of a matrix at ROW and COLUMN."""
        if node not in self.values:
            self.sums.work.spend(1)
            try:
                self.values[node] = self._written_out(node)
            except Rejected as refusal:
                refusal.term = refusal.term or node
                raise
        return self.values[node]

    def _written_out(self, node: Node) -> Quotient:
        if node.sort is Sort.NUMBER and isinstance(number := self.closed(node), fmpq):
            return constant(number)
        if node in self.replaced:
            return self.value(self.replaced[node])
        if has_bound(node):
            return self._inside_sum(node)
        with suppress(Rejected):
            if found := binders.value(self, node):
                return found
        if definition := definition_of(node):
            return self.value(definition)
        return (
            scalars.value(self, node)
            or matrices.value(self, node)
            or operators.value(self, node)
            or self._unknown(node)
        )

    def _inside_sum(self, node: Node) -> Quotient:
        with suppress(Rejected):
            if found := binders.value(self, node):
                return found
            if definition := definition_of(node):
                return self.value(definition)
            if isinstance(node, Apply) and node.word.name in _LINEAR:
                if found := operators.value(self, node) or matrices.value(self, node):
                    return found
                if node.word.name in ("tr", "total") and (found := scalars.value(self, node)):
                    return found
        require(node.sort is Sort.NUMBER, "a matrix depends on a bound variable")
        return Quotient(binders.unknown(self, node))

    def require_shapes(self, node: Apply) -> None:
        """Raises `Rejected` unless the shapes are sure to suit this operation on matrices."""
        shapes = [self.value(x).shape for x in node.args if x.sort is Sort.MATRIX]
        if node.word.name == "**":
            square(shapes[0])
        require(node.word.name != "diag" or shapes[0][1] is None, "diag may not have a column")
        if not any(map(is_index, node.free)):
            self.value(node)

    def difference(self, left: Node, right: Node) -> Quotient:
        return added(self.sums, self.value(left), self.value(right), -1)

    def key(self, node: Node) -> Hashable:
        """Terms of one sort with the same key have the same value."""
        require(not has_bound(node) and not any(map(is_index, node.free)), "an index is misplaced")
        if node.sort in (Sort.NUMBER, Sort.MATRIX):
            return self.value(node).key
        node = unfolded(node)
        if node.sort is Sort.CRISP and ground_set(node) is N:
            return self.lattice.key(node)
        return self.structure(node)

    def structure(self, node: Node) -> Hashable:
        """A key from the word and the keys of its arguments: equal arguments give equal values."""
        require(not has_bound(node) and not any(map(is_index, node.free)), "an index is misplaced")
        if isinstance(node, Apply) and not node.word.lazy and not node.word.opaque:
            return node.word, *(name for name, _ in node.options), *map(self.key, node.children)
        return _renamed(node)

    def _unknown(self, node: Node) -> Quotient:
        key, shape = self.structure(node), SCALAR
        if node.sort is Sort.MATRIX:
            shape = (
                dimension(self.sums, ("rows", key), None),
                dimension(self.sums, ("columns", key), None),
            )
        return array(self.sums, key, shape, Symbol(node=node))

    def groups(self, partition: Node) -> int | None:
        """The dimension over which the groups or blocks of a partition run."""
        A = unfolded(partition)
        if is_word(A, "regroup"):
            return self.value(A.args[1]).shape[1]
        if is_word(A, "U"):
            return self.dimension_of(A.args[0])
        if A.sort is Sort.FUZZY:
            return dimension(self.sums, ("groups", self.key(A)), word("groups", A))
        if self.lattice.is_one_block(key := self.lattice.key(A)):
            return None
        if self.lattice.is_singletons(key):
            return self.objects
        return dimension(self.sums, ("blocks", key), word("blocks", A))

    def dimension_of(self, length: Node) -> int | None:
        """The dimension whose size is the value of this term."""
        match list(self.value(length).above.items()), bool(self.value(length).below):
            case [((), weight)], False if weight == 1:
                return None
            case [(((size, (), 1),), weight)], False if (
                weight == 1 and self.sums.symbols[size].positive
            ):
                return size
        return dimension(self.sums, ("side", self.key(length)), length)
