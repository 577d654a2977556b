"""The matrix words, for `normal_form`: memberships, weights, products and inverses."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial, reduce
from typing import TYPE_CHECKING

from exactpart.claims.sorts import Sort, Stochastic, Vector
from exactpart.claims.tree import Apply, Node, Var, Word, is_word
from exactpart.kernel.arrays import array, entry, inverse, size_of, square, stochastic
from exactpart.kernel.choices import Pairing, pairing
from exactpart.kernel.quotients import (
    COLUMN,
    INNER,
    ROW,
    Quotient,
    added,
    contracted,
    divided,
    identity,
    matrix_product,
    transposed,
)
from exactpart.kernel.refusals import require
from exactpart.kernel.sums import ONE, Symbol, single
from exactpart.kernel.terms import N, ground_set, identity_of, unfolded, word

if TYPE_CHECKING:
    from exactpart.kernel.normal_form import NormalForm


@dataclass(frozen=True)
class Direction(Vector):
    """The range of a column that is as tall as this matrix."""

    matrix: Node


@dataclass(frozen=True)
class Transposed(Vector):
    """The range of a matrix that has the shape of this one's transpose."""

    matrix: Node


def value(form: NormalForm, node: Node) -> Quotient | None:
    """The value of a primitive, if its word is known here."""
    match node:
        case Var(domain=Direction(matrix)):
            return array(form.sums, node, (form.value(matrix).shape[0], None), Symbol(node=node))
        case Var(domain=Pairing() as domain):
            return pairing(form, node, domain)
        case Var(domain=Transposed(matrix)):
            rows, columns = form.value(matrix).shape
            return array(form.sums, node, (columns, rows), Symbol(node=node))
        case Var(domain=Vector()):
            return array(form.sums, node, (form.objects, None), Symbol(node=node))
        case Var(domain=Stochastic(rows, columns)):
            shape = form.dimension_of(rows), form.dimension_of(columns)
            return stochastic(form.sums, node, shape, node)
        case Apply(Word("Z"), (A,)) if ground_set(A) is N:
            return _memberships(form, unfolded(A))
        case Apply(Word("W"), (A, C)) if ground_set(A) is ground_set(C) is N:
            key, shape = form.structure(node), (form.groups(A), form.groups(C))
            return stochastic(form.sums, key, shape, node, crisp=C.sort is Sort.CRISP)
        case Apply(Word("row"), (x, place)):  # the product with a row that has a single 1
            shape, spelt = (None, form.value(x).shape[0]), word("row", identity_of(x), place)
            unit = stochastic(form.sums, ("row", form.key(place)), shape, spelt, crisp=True)
            return matrix_product(form.sums, unit, form.value(x))
        case Apply(Word("@"), (x, y)):
            return matrix_product(form.sums, form.value(x), form.value(y))
        case Apply(Word("transpose"), (x,)):
            return transposed(form.sums, form.value(x))
        case Apply(Word("ones"), (x,)):
            return Quotient(ONE, (form.value(x).shape[0], None))
        case Apply(Word("diag"), (x,)) if form.value(x).shape[1] is None:
            unit = identity(form.sums, form.value(x).shape[0])
            return contracted(form.sums, [(unit, {}), (form.value(x), {})], unit.shape)
        case Apply(Word("diagonal"), (x,)):
            size = square(form.value(x).shape)
            return contracted(form.sums, [(form.value(x), {COLUMN: ROW})], (size, None))
        case Apply(Word("inv"), (x,)):
            return _inverse_of_product(form, _factors(form, x))
    return None


def _memberships(form: NormalForm, A: Node) -> Quotient:
    """Z(A), with the laws Σ_i z_ij = n_j and Σ_j n_j = n."""
    if is_word(A, "regroup"):
        return form.value(word("@", word("Z", A.args[0]), A.args[1]))
    key, shape = ("Z", form.key(A)), (form.objects, form.groups(A))
    if is_word(A, "U"):
        return divided(form.sums, Quotient(ONE, shape), size_of(shape[1]))
    if shape[1] == form.objects:  # only the singletons have this very dimension
        return identity(form.sums, form.objects)
    new, crisp = (key, shape) not in form.sums.numbers, A.sort is Sort.CRISP or A in form.crisp
    result = stochastic(form.sums, key, shape, word("Z", A), crisp=crisp)
    if new and shape[1] is not None:
        size = Symbol((), word("N", A), non_negative=True, positive=True)
        n_j = entry(form.sums, ("N", key), (None, shape[1]), size)
        form.sums.add_law(((form.sums.numbers[key, shape], (0, COLUMN), 1),), single(n_j))
        form.sums.add_law(((n_j[0], (0,), 1),), size_of(form.objects).above)
    return result


def _factors(form: NormalForm, matrix: Node) -> list[Node]:
    """Matrices whose product this is."""
    match node := unfolded(matrix):
        case Apply(Word("@"), (x, y)):
            return _factors(form, x) + _factors(form, y)
        case Apply(Word("transpose"), (x,)):
            return [word("transpose", y) for y in reversed(_factors(form, x))]
        case Apply(Word("**"), (x, y)) if form.value(y).rational in range(1, 9):
            return _factors(form, x) * int(form.value(y).above[()].p)
        case Apply(Word("Z"), (A,)) if isinstance(A := unfolded(A), Apply):
            if A.word.name == "regroup":
                return _factors(form, word("Z", A.args[0])) + _factors(form, A.args[1])
    return [node]


def _inverse_of_product(form: NormalForm, factors: list[Node]) -> Quotient:
    """If a product of square matrices has an inverse, so has each."""
    shapes = [form.value(x).shape for x in factors]
    for cut in range(1, len(factors)):
        if shapes[0][0] == shapes[cut][0] == shapes[-1][1]:
            parts = (_inverse_of_product(form, x) for x in (factors[cut:], factors[:cut]))
            return matrix_product(form.sums, *parts)
    match matrix := reduce(partial(word, "@"), factors):
        case Apply(Word("inv"), (x,)):
            return form.value(x)
        case Apply(Word("transpose"), (Apply(Word("inv"), (x,)),)):
            return transposed(form.sums, form.value(x))
    return inverse(form.sums, form.value(matrix), word("inv", matrix), exists=not form.is_guarded)


def has_inverse(form: NormalForm, matrix: Node) -> bool:
    """Whether an equal matrix has been inverted."""
    value = form.value(matrix)
    shapes = value.shape, (value.shape[0], None)
    return any((("inverse", value.key), shape) in form.sums.numbers for shape in shapes)


def nest(form: NormalForm, fine: Node, coarse: Node) -> None:
    """Each group of `fine` lies in one block of the crisp `coarse`: W says in which."""
    inner, outer = form.value(word("Z", fine)), form.value(word("Z", coarse))
    weights = form.value(word("W", fine, coarse))
    left = contracted(form.sums, [(inner, {}), (outer, {COLUMN: INNER})])
    right = contracted(form.sums, [(inner, {}), (weights, {ROW: COLUMN, COLUMN: INNER})])
    form.sums.add_identity(
        added(form.sums, matrix_product(form.sums, inner, weights), outer, -1).above
    )
    if list(left.above.values()) == [1] and left.above != right.above:
        require(not left.below and not right.below, "a membership has a divisor")
        form.sums.add_law(next(iter(left.above)), right.above)
