"""What ``--steps`` shows: each quantity's formula, then its numbers put in, then its value.

The formula is the word's own definition, unfolded once and written with Σ (`index_notation`). The
quantities that it names get their steps first, and `filling` puts their values in.

>>> from exactpart import Partition
>>> from exactpart.claims.judge import Case
>>> from exactpart.claims.parser import parse
>>> scope = Scope(Case(range(1, 6), {parse("p"): Partition.parse("123|45")}))
>>> *_, last = Working(scope).steps(parse("pairs(p)"))
>>> [Term(x) for x in last.sides[1:3]], last.value
([(sum(size(S) ** 2 for S in blocks_of(p)) - n) / 2, (3 ** 2 + 2 ** 2 - 5) / 2], 4)
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq, fmpq_mat

from exactpart.arithmetic.matrices import diagonal, diagonal_matrix
from exactpart.arithmetic.printing import sympy_text
from exactpart.arithmetic.reals import Real
from exactpart.claims.generators import For, Generator
from exactpart.claims.judge import Scope
from exactpart.claims.sorts import PARTITIONS, Sort
from exactpart.claims.terms import Term, operate
from exactpart.claims.tree import WORDS, Apply, Const, Lambda, Node, Var, Word, is_word
from exactpart.claims.values import is_symbolic
from exactpart.errors import NO_VALUE, Undefined
from exactpart.partitions.crisp import Partition
from exactpart.summaries.filling import (
    ARITHMETIC,
    NotShown,
    fillings,
    is_at_hand,
    rounded_filling,
    symbolic_term,
)
from exactpart.summaries.index_notation import entry_formula, has_plumbing, with_sums
from exactpart.summaries.inverse_steps import MAX_ELIMINATED, adjugate, eliminations
from exactpart.summaries.term_values import MAX_OBJECTS, TermValue, matrix_of

MAX_SIDE = 10  # the rows or columns of a matrix that is shown on the way to a result
_MAX_ENTRIES = 4  # that are worked out one by one
_QUANTITIES = (Sort.NUMBER, Sort.MATRIX, *PARTITIONS)
_N = operate("n")
_ALL_PAIRS = operate("binomial", Term(_N), 2)

# A formula, or a row of factors: matrices, formulas, and signs such as "+".
Side: TypeAlias = Node | tuple[fmpq_mat | Node | str, ...]


class Step(NamedTuple):
    """Sides that are equal, and equal to the value if there is one."""

    sides: tuple[Side, ...]
    value: Any = None
    is_undefined: bool = False
    rounded: Node | None = None  # with decimals put in, if the exact numbers are too long
    remark: tuple[str | Node, ...] = ()  # said before it


class Working:
    """The steps of terms in one case. No quantity is worked out twice."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.done: set[Node] = set()

    def steps(self, node: Node) -> list[Step]:
        """The steps that end in this term's value, less those that were given before."""
        if node.sort is Sort.TRUTH:  # the two sides of a comparison get a step each
            parts = (x for x in node.children if isinstance(x, Apply) and self._is_closed(x))
            return [y for x in parts if x.sort in (*_QUANTITIES, Sort.TRUTH) for y in self.steps(x)]
        return list(self._steps(node, is_asked=True))

    def _steps(self, node: Node, *, is_asked: bool = False) -> Iterator[Step]:
        if node in self.done or (not is_asked and not isinstance(node, Apply)):
            return
        self.done.add(node)
        name = self._printed(node)
        formula = self._printed(self._definition(node))
        self.done.add(name)
        entries = entry_formula(formula) if has_plumbing(formula) else None
        printed = self._with_n(entries.formula) if entries else formula
        for quantity in self._quantities(printed, name):
            yield from self._steps(quantity)
        value, is_undefined = self._value(node, is_asked)
        sides: list[Side] = list(dict.fromkeys([name, formula]))
        rounded = None
        if entries:
            yield from self._entries(name, formula, is_small=_is_small(value))
            sides = [name]
        elif is_word(node, "inv"):
            yield from self._inversion(node, sides)
        elif node.sort is Sort.NUMBER:
            filled = fillings(formula, self.scope)
            sides += [x for x in filled if x not in sides]
            if not filled and isinstance(value, fmpq | Real) and not _is_named(formula):
                rounded = rounded_filling(formula, value, self.scope)
        elif _is_algebra(formula) and value is not None:
            with suppress(*NO_VALUE, NotShown):
                sides.append(self._factors(formula))
        if len(sides) > 1 and _is_value(sides[-1], value):
            sides.pop()
        if len(sides) > 1 or value is not None or is_undefined:
            yield Step(tuple(sides), value, is_undefined, rounded)

    def _is_closed(self, node: Node) -> bool:
        return node.free.issubset(self.scope.case.values)

    def _definition(self, node: Node) -> Node:
        """One unfolding, and more while the definition only calls another word."""
        match node:
            case _ if node is _ALL_PAIRS:
                return _pairs_among(_N)
            case Apply(Word("where"), (condition, then, otherwise)):
                with suppress(*NO_VALUE):
                    return self._definition(then if self.scope.value(condition) else otherwise)
            case Apply(Word("Z"), (partition,)) if partition.sort is Sort.FUZZY:
                if (memberships := self._definition(partition)).sort is Sort.MATRIX:
                    return memberships
            case Apply(Word("regroup"), (partition, weights)):
                return operate("@", Term(operate("Z", Term(partition))), Term(weights))
            case Apply(Word(name), expansion=Node() as expansion):
                if name not in ARITHMETIC and name not in ("entry", "row", "eye"):
                    return self._definition(expansion)
        return node

    def _printed(self, node: Node) -> Node:
        """With Σ, and with n for the size of a partition of all the objects."""
        return self._with_n(with_sums(node))

    def _with_n(self, node: Node) -> Node:
        match node:
            case Apply(Word("/")) if self._is_number_of_pairs(node):
                return _ALL_PAIRS
            case Apply(Word("size"), (A,)) if A.sort in PARTITIONS and self._is_closed(A):
                with suppress(*NO_VALUE):
                    if is_at_hand(A, self.scope) and self.scope.value(A).n == self.scope.case.n:
                        return _N
            case Apply(word, args, options):
                return Apply(word, tuple(map(self._with_n, args)), options)
            case Lambda(variable, body):
                return Lambda(variable, self._with_n(body))
        return node

    def _is_number_of_pairs(self, quotient: Apply) -> bool:
        """Whether it is n (n − 1)/2."""
        match quotient.args:
            case Apply(Word("*"), (Apply(Word("size")) as size, _)), Const():
                return self._with_n(size) is _N and quotient is _pairs_among(size)
        return False

    def _quantities(self, formula: Node, whole: Node) -> Iterator[Node]:
        """The parts of a formula that get steps of their own, from left to right."""
        is_named = _is_named(formula) or formula is _ALL_PAIRS
        if formula is not whole and self._is_closed(formula) and is_named:
            yield formula
            return
        if is_word(formula, "objects_of", "groups_of"):
            return
        for part in formula.children:
            is_operand = part.sort is Sort.MATRIX and not _is_algebra(formula)
            if is_operand and self._is_closed(part):
                yield part
            else:
                yield from self._quantities(part, whole)

    def _value(self, node: Node, is_asked: bool) -> tuple[Any, bool]:
        """The value if it is to be shown, and whether it is undefined."""
        if not is_asked and not is_at_hand(node, self.scope):
            return None, False
        try:
            has_symbols = any(is_symbolic(self.scope.case.values[x]) for x in node.free)
            value = self.scope.result(node) if has_symbols else self.scope.value(node)  # type: ignore[attr-defined]
        except NO_VALUE as error:
            return None, isinstance(error, Undefined)
        return (value if is_asked or node.sort is Sort.NUMBER or _is_small(value) else None), False

    def _entries(self, name: Node, matrix: Node, *, is_small: bool) -> Iterator[Step]:
        """The formula of an entry, and then a few entries with their numbers put in."""
        subscripts, places, formula = entry_formula(matrix)
        is_diagonal = len(places) > len(subscripts)
        formula = self._with_n(formula)
        remark = (name, " is diagonal:") if is_diagonal else ()
        yield Step((_entry(name, places), formula), remark=remark)
        if not is_small or not is_at_hand(formula, self.scope):
            return
        clauses = tuple(For(*subscript) for subscript in subscripts)
        scopes = Generator(clauses, formula).scopes(self.scope)
        start = 1 if len(subscripts) > 1 else 0  # the first entry off the diagonal says more
        for inner in islice(scopes, start, 2 if start else _MAX_ENTRIES):
            numbers = [_counted(x, dict(subscripts)[x], inner) for x in places]
            with suppress(*NO_VALUE):
                value = inner.value(formula)
                filled = [x for x in fillings(formula, inner)[:1] if not _is_value(x, value)]
                if isinstance(value, fmpq):
                    yield Step((_entry(name, numbers), *filled), value)

    def _inversion(self, node: Apply, sides: list[Side]) -> Iterator[Step]:
        """The steps before an inverse. The formula for a 2 × 2 one is added to its sides."""
        (operand,) = node.args
        matrix, _ = self._value(operand, is_asked=False)
        if is_symbolic(matrix) and matrix.is_square and not matrix.is_diagonal():
            yield from self._steps(operate("det", Term(operand)))
        if not isinstance(matrix, fmpq_mat) or matrix.nrows() != matrix.ncols():
            return
        if matrix == diagonal_matrix(diagonal(matrix)):
            return  # each entry is turned over, which needs no working
        if matrix.nrows() == 2:
            determinant = operate("det", Term(operand))
            yield from self._steps(determinant)
            if matrix.det():
                factors = operate("/", 1, Term(determinant)), Const(1 / matrix.det(), Sort.NUMBER)
                sides += [(factor, "·", adjugate(matrix)) for factor in factors]
        elif matrix.nrows() <= MAX_ELIMINATED:
            for action, left, right in eliminations(matrix):
                yield Step(((left, "|", right),), remark=(action,))

    def _factors(self, node: Node) -> tuple[fmpq_mat | Node | str, ...]:
        """Sums and products of matrices, with each operand written out."""
        match node:
            case Apply(Word("*"), (matrix, number)) if number.sort is Sort.NUMBER:
                return *self._operand(number), *self._operand(matrix)
            case Apply(Word("@" | "*"), (left, right)) if node.sort is Sort.MATRIX:
                return *self._operand(left), *self._operand(right)
            case Apply(Word("+" | "-" as sign), (left, right)) if node.sort is Sort.MATRIX:
                added = self._operand(right) if _is_sum(right) else self._factors(right)
                return *self._factors(left), sign, *added
        return self._written(node)

    def _operand(self, node: Node) -> tuple[fmpq_mat | Node | str, ...]:
        return self._written(node) if _is_sum(node) else self._factors(node)

    def _written(self, node: Node) -> tuple[fmpq_mat | Node]:
        value, _ = self._value(node, is_asked=False)
        if isinstance(value, fmpq) and value > 0:
            return (Const(value, Sort.NUMBER),)
        if not isinstance(value, fmpq_mat):
            raise NotShown
        return (value,)


def steps_by_key(terms: Iterable[TermValue], scope: Scope) -> dict[str, list[Step]]:
    """The steps of each term that is not left out. Later ones rely on earlier ones."""
    working = Working(scope)
    return {x.key: working.steps(x.node) for x in terms if not x.left_out}


def _pairs_among(count: Node) -> Node:
    return (Term(count) * (Term(count) - 1) / 2).node


def _is_algebra(node: Node) -> bool:
    return isinstance(node, Apply) and node.sort is Sort.MATRIX and node.word.name in ARITHMETIC


def _is_sum(node: Node) -> bool:
    return is_word(node, "+", "-")


def _is_named(node: Node) -> bool:
    """Whether it is a quantity with a name, and no piece of arithmetic."""
    if not isinstance(node, Apply) or node.sort not in _QUANTITIES:
        return False
    is_binder = any(map(Generator.of, node.args))
    return not is_binder and node.word.name not in (*ARITHMETIC, "where", "entry")


def _is_small(value: Any) -> bool:
    if isinstance(value, Partition):
        return value.n <= MAX_OBJECTS
    matrix = matrix_of(value)
    if isinstance(matrix, fmpq_mat):
        return max(matrix.nrows(), matrix.ncols()) <= MAX_SIDE
    return hasattr(matrix, "shape") and all(side <= MAX_SIDE for side in matrix.shape)


def _is_value(side: Side, value: Any) -> bool:
    """Whether a side would read the same as the value after it."""
    if isinstance(side, tuple):
        return len(side) == 1
    if is_symbolic(value):
        is_short = side.sort is Sort.NUMBER and len(spelt := sympy_text(value)) < 1000
        return is_short and side is symbolic_term(spelt, value)
    match side:
        case Apply(Word("/"), (Const(fmpq() as above), Const(fmpq() as below))):
            return isinstance(value, fmpq) and f"{above}/{below}" == str(value)
    return isinstance(side, Const)


def _counted(subscript: Var, over: Node, scope: Scope) -> Var:
    """The number of a row or a column, as a name: a paper counts from 1, and a term from 0."""
    return Var(str(list(scope.value(over)).index(scope.value(subscript)) + 1), Sort.NUMBER)


def _entry(matrix: Node, places: list[Any]) -> Node:
    """For reading only, so any name will do for a subscript."""
    return Apply(WORDS["entry"][0], (matrix, *places)) if places else matrix
