"""The axioms that a step may cite. docs/proofs.md proves each, and the tests search each.

Like any claim, a rule is about partitions of the same objects, and is true wherever it is defined.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import pairwise
from operator import add, sub

from flint import fmpq, fmpq_poly

from exactpart.claims.axes import axes
from exactpart.claims.declarations import variables_of
from exactpart.claims.generators import Generator
from exactpart.claims.parser import parse_built_in
from exactpart.claims.sorts import PHI, Choice, Interval, Sort, Stochastic, Vector, fits
from exactpart.claims.terms import Term
from exactpart.claims.tree import Apply, Const, Node, Var, Word, is_word, substitute
from exactpart.claims.vocabulary.matrices import tr
from exactpart.kernel.patterns import holds_by_patterns
from exactpart.kernel.refusals import Malformed, Rejected, require
from exactpart.kernel.relabellings import same_sizes
from exactpart.kernel.terms import (
    ONE_BLOCK,
    N,
    as_sum,
    ground_set,
    is_whole,
    unfolded,
    with_body,
    word,
)

_TRACE = "total(hadamard({}, X))".format
_CELLS = "for S in blocks_of(p) for U in blocks_of(q) if size(intersection(S, U)) > 0"
_MERGED, _TWO_BLOCKS = "merge(p, S, U)", "for S in blocks_of(p) for U in blocks_of(p) if S != U"

# The arguments of a rule are its variables in the order of their names, capitals first.
AXIOMS = {
    "refinement": f"implies(refines(p, q), all(included(S, U) {_CELLS}))",
    "no refinement": f"implies(not refines(p, q), any(not included(S, U) {_CELLS}))",
    "equal subsets": "implies(included(S, U) and included(U, S), S == U)",
    "merging": f"all(refines(p, {_MERGED}) and blocks(p) == blocks({_MERGED}) + 1 {_TWO_BLOCKS})",
    "least merge": f"implies(refines(p, q), all(refines({_MERGED}, q) for V in blocks_of(q) "
    f"{_TWO_BLOCKS} and size(intersection(V, S)) > 0 and size(intersection(V, U)) > 0))",
    "joining": "implies(T(p) @ X == X and T(q) @ X == X, T(join(p, q)) @ X == X)",
    "connecting": "implies(total(hadamard(T(A), squared_distances(X @ X.T))) == 0, "
    "T(components(A)) @ X == X)",
    "nesting": "implies(refines(A, C), Z(C) == Z(A) @ W(A, C))",
    "nesting by weights": "implies(Z(A) @ M == Z(C) and M @ ones(M.T) == ones(M) and "
    "min_entry(M) >= 0, refines(A, C))",
    "equal memberships": "implies(Z(A) == Z(C), A == C)",
    "reordered groups": "implies(Z(A) @ M == Z(C) and hadamard(M, M) == M and "
    "M @ ones(M.T) == ones(M) and M.T @ ones(M) == ones(M.T), A == C)",
    "equal entries": f"implies(K == M, {_TRACE('K')} == {_TRACE('M')})",
    "unequal entries": "implies(K != M, total(hadamard(K - M, K - M)) > 0)",
    "least entries": f"implies(min_entry(M) >= 0 and min_entry(X) >= 0, {_TRACE('M')} >= 0)",
    "adding exponents": "M**k @ M**m == M**(k + m)",
    "rank by an inverse": "implies(M @ X @ M == M, rank(M) == tr(M @ X))",
    "rank of a Gram matrix": "rank(M.T @ M) == rank(M)",
    "rank of a product": "rank(M @ X) <= rank(M)",
    "rank of a transpose": "rank(M.T) == rank(M)",
    "whole numbers": "implies(k > m, k >= m + 1)",
    "tangent to the logarithm": "log(x) <= x - 1",
    "the tangent touches once": "implies(log(x) == x - 1, x == 1)",
    "Bernoulli's inequality": "implies(x >= 0 and (b >= 1 or b <= 0), x**b >= 1 + b * (x - 1))",
    "Bernoulli's inequality for roots": "implies(x >= 0 and 0 <= b <= 1, x**b <= 1 + b * (x - 1))",
    "powers never fall": "implies(x >= 1 and y >= 0, x**y >= 1)",
    "powers rise": "implies(x > 1 and y > 0, x**y > 1)",
    "powers fall": "implies(x > 1 and y < 0, x**y < 1)",
    "square roots": "sqrt(x) * sqrt(x) == x",
    "logarithms rise": "implies(x <= y, log2(x) <= log2(y))",
    "logarithm of a power": "implies(x > 0, log2(x**b) == b * log2(x))",
    "rounding down": "floor(x) <= x < floor(x) + 1",
}
_VARIABLES = [
    *(Var(x, Sort.NUMBER, Interval()) for x in "bxy"),
    *(Var(x, Sort.NUMBER, Interval(integer=True)) for x in "km"),
    *(Var(x, Sort.MATRIX) for x in "KMX"),
    *(Var(x, Sort.SUBSET) for x in "SU"),
]
_MAX_DEGREE = 32


@cache
def statement(name: str) -> Node:
    return parse_built_in(AXIOMS[name], _VARIABLES)


@lru_cache(maxsize=1 << 10)
def instance(name: str, args: tuple[Node, ...]) -> Node:
    """The claim that a rule makes about these terms."""
    if name in _ON_BINDERS:
        require(len(args) == 1, f"wrong arguments for {name!r}")
        return _ON_BINDERS[name](args[0])
    if name == "spectrum":
        return _spectrum(args)
    if name == "patterns":
        return _patterns(args)
    if name not in AXIOMS:
        raise Malformed(f"there is no rule named {name!r}")
    return specialised(statement(name), args)


def bounds(x: Var) -> Iterator[Node]:
    """What the range of a number says of it."""
    if isinstance(x.domain, Interval):
        if x.domain.low is not None:
            yield word(">" if x.domain.low_open else ">=", x, Const(x.domain.low, Sort.NUMBER))
        if x.domain.high is not None:
            yield word("<" if x.domain.high_open else "<=", x, Const(x.domain.high, Sort.NUMBER))


@lru_cache(maxsize=1 << 10)
def specialised(claim: Node, args: tuple[Node, ...]) -> Node:
    """A true claim with terms for its variables. That they are in range becomes a premise."""
    variables = variables_of(claim)
    require(len(args) == len(variables), "the rule has other arguments", claim)
    values = dict(zip(variables, args, strict=True))
    premises: list[Node] = []
    for x, arg in values.items():
        require(fits(arg.sort, x.sort), f"{x.name} should be {x.sort}", arg)
        premises += (substitute(bound, values) for bound in bounds(x))
        match x.domain:
            case Interval(integer=is_integer):
                require(not is_integer or is_whole(arg), "it may be no integer", arg)
            case Choice(options):
                require(arg in options, "it is not among the listed values", arg)
            case Vector():  # a column that is as tall as n, where x[i] goes by the position of i
                in_order = all(ground_set(y.source) is N for y in axes(arg) if y.source)
                require(in_order, "the objects may differ", arg)
                premises.append(word("==", word("*", 0, arg), word("*", 0, word("Z", ONE_BLOCK))))
            case Stochastic(rows, columns):
                is_same = all(values[y] is y for y in {x} | rows.free | columns.free)
                require(is_same, "it may not be stochastic", arg)
            case None if x.sort is Sort.SUBSET:
                premises.append(word(">", word("size", arg), 0))
                premises.append(word("included", arg, word("objects_of", ONE_BLOCK)))
            case None if x.sort == PHI:
                require(isinstance(arg, Var) and not arg.domain, "it may be no Φ", arg)
    claim = substitute(claim, values)
    if not premises:
        return claim
    if is_word(claim, "implies"):
        premises, claim = [*premises, claim.args[0]], claim.args[1]
    return word("implies", word("all_of", *premises), claim)


def _definition(term: Node) -> Node:
    """A word that the normal form keeps whole equals the sum that defines it."""
    return word("==", term, as_sum(term))


def _sides(claim: Node) -> tuple[str, Node, Node, Node]:
    """For all(f ≤ g for ...), or another comparison: its name, the generator, Σ f and Σ g."""
    match claim:
        case Apply(Word("all", opaque=False), (terms,)) if generator := Generator.of(terms):
            match generator.body:
                case Apply(Word("<=" | ">=" | "==" as name), (x, _)) if x.sort is Sort.NUMBER:
                    left = with_body(terms, lambda comparison: comparison.children[0])
                    right = with_body(terms, lambda comparison: comparison.children[1])
                    return name, terms, word("sum", left), word("sum", right)
    raise Rejected("it is no all(...) of <=, >= or == between numbers", claim)


def _adding_up(claim: Node) -> Node:
    """If f ≤ g for all elements, then Σ f ≤ Σ g."""
    name, _, left, right = _sides(claim)
    return word("implies", claim, word(name, left, right))


def _one_term(claim: Node) -> Node:
    """If f ≤ g for all elements, then each f − g is at least Σ f − Σ g."""
    name, terms, left, right = _sides(claim)
    total = word("-", left, right)
    each = with_body(terms, lambda comparison: word(name, total, word("-", *comparison.children)))
    return word("implies", claim, word("all", each))


def _extreme(term: Node) -> Node:
    """A maximum is at least every term, and is one of them. So for a minimum."""
    match term := unfolded(term):
        case Apply(Word("min" | "max" as name, opaque=False), (terms,)) if Generator.of(terms):
            bound = with_body(terms, lambda x: word("<=" if name == "max" else ">=", x, term))
            reached = with_body(terms, lambda x: word("==", x, term))
            return word("all_of", word("all", bound), word("any", reached))
    raise Rejected("it is no extreme of a generator", term)


def _between(term: Node) -> Node:
    """Some term is at most the mean, and some term is at least it."""
    match term:
        case Apply(Word("mean", opaque=False), (terms,)) if Generator.of(terms):
            below = with_body(terms, lambda x: word("<=", x, term))
            above = with_body(terms, lambda x: word(">=", x, term))
            return word("all_of", word("any", below), word("any", above))
    raise Rejected("it is no mean of a generator", term)


_ON_BINDERS = {
    "definition": _definition,
    "adding up": _adding_up,
    "one term of a sum": _one_term,
    "extremes": _extreme,
    "a mean lies between": _between,
    "same sizes": same_sizes,
}
SCHEMES = (*_ON_BINDERS, "spectrum", "patterns", "induction")
BUILT_IN = (
    "logic", "evaluation", "lattice laws", "indexed sums", "groups within blocks",
    "a divisor is not zero", "Birkhoff's theorem", "averaging", "generalised inverse",
)  # fmt: skip


def _rationals(args: Sequence[Node]) -> list[fmpq]:
    numbers = [x.value for x in args if isinstance(x, Const) and isinstance(x.value, fmpq)]
    require(len(numbers) == len(args), "a rule expects rational constants")
    return numbers


def _patterns(args: tuple[Node, ...]) -> Node:
    """For (m, F): F ≥ 0, if the patterns on up to m objects show it."""
    require(len(args) == 2, "wrong arguments for 'patterns'")
    (size,), number = _rationals(args[:1]), args[1]
    require(size.q == 1 and holds_by_patterns(number, int(size.p)), "a pattern is negative", number)
    return word(">=", number, 0)


def _spectrum(args: tuple[Node, ...]) -> Node:
    """For (S, c₀, c₁, ...): Tr f(S) ≥ f(1), if S is T(A) or G(A), and Σ c_k·x^k ≥ 0 on [0, 1]."""
    match args:
        case [Apply(Word("T" | "G", opaque=False)) as matrix, *rest] if len(rest) <= _MAX_DEGREE:
            f = fmpq_poly(_rationals(rest))
            require(f.degree() >= 0 and is_non_negative(f), "the polynomial is negative in [0, 1]")
            plus: list[Term] = []
            minus: list[Term] = []
            for k, c in enumerate(f.coeffs()):
                trace = tr(Term(matrix) if k == 1 else Term(matrix) ** k)
                if c:
                    (plus if c > 0 else minus).append(trace if abs(c) == 1 else abs(c) * trace)
            claim: Term = reduce(sub, minus, reduce(add, plus)) >= f(1)
            return claim.node
    raise Malformed("wrong arguments for 'spectrum'")


def is_non_negative(f: fmpq_poly) -> bool:
    """Whether a polynomial other than 0 is nowhere negative on [0, 1], by Sturm's theorem.

    >>> is_non_negative(fmpq_poly([1, -4, 4])), is_non_negative(fmpq_poly([1, -5, 5]))
    (True, False)
    """
    scale, factors = f.factor()
    for factor, times in factors:
        if times % 2:
            chain = [factor, factor.derivative()]
            while chain[-1].degree() > 0:
                chain.append(-(chain[-2] % chain[-1]))
            roots = _sign_changes(chain, 0) - _sign_changes(chain, 1)  # those in (0, 1]
            if roots > (factor(1) == 0):
                return False
            scale *= factor(fmpq(1, 2))
    return bool(scale > 0)


def _sign_changes(chain: Sequence[fmpq_poly], x: int) -> int:
    return sum(a * b < 0 for a, b in pairwise(filter(None, (f(x) for f in chain))))
