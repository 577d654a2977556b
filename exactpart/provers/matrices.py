"""Facts for `linear` to combine: the spectrum of T, ranks, norms, and the traces of an equation."""

from collections.abc import Iterable, Iterator
from functools import partial, reduce
from itertools import combinations, islice, permutations, product

from flint import fmpq

from exactpart.claims.sorts import Sort, Vector
from exactpart.claims.tree import Apply, Const, Node, Var, Word, is_word
from exactpart.kernel import (
    Branch,
    Direction,
    N,
    Rejected,
    identity_of,
    indices,
    unfolded,
    word,
)
from exactpart.provers.entropy import symbols_in
from exactpart.provers.linear import Leaf, Offer
from exactpart.provers.squares import norm

_MAX_POWER = 24


def _partitions(leaf: Leaf, goals: Iterable[Offer]) -> list[Node]:
    nodes = (leaf.sums.symbols[symbol].node for symbol in symbols_in(goals))
    return [x.args[0] for x in nodes if is_word(x, "Z")]


def spectrum(leaf: Leaf, goals: list[Offer]) -> list[Offer]:
    """Read each goal's traces of powers of T as a polynomial in one eigenvalue."""
    form, result = leaf.form, []
    longest = max((len(indices(x)) for goal in goals for x in goal.polynomial), default=0)
    for A in _partitions(leaf, goals):
        T, G = word("T", A), word("G", A)
        powers = range(1, min(longest // 2, _MAX_POWER) + 1)
        traces = [next(iter(form.value(word("tr", word("**", T, k))).above)) for k in powers]
        if not any(leaf.core(x) in traces for goal in goals for x in goal.polynomial if indices(x)):
            continue
        sizes = [((x, (), 1),) for x in {form.objects, form.groups(A)} if x is not None]
        zero, one = fmpq(0), fmpq(1)
        tails = [one, -one], [zero, one]
        candidates = [[zero] * k + tail for k in range(len(traces)) for tail in tails]
        candidates += [[zero] * k + [one, -2 * one, one] for k in range(len(traces) - 1)]
        for goal in goals:
            first = sum((goal.polynomial.get(size, zero) for size in sizes), zero)
            line = [first, *(goal.polynomial.get(trace, zero) for trace in traces)]
            candidates += [[-x for x in line], line]
        for f in dict.fromkeys(map(tuple, candidates)):
            constants = [Const(c, Sort.NUMBER) for c in f]
            for matrix in (T, G) if f[0] else (T,):  # only the traces of T⁰ and G⁰ differ
                result += leaf.cite("spectrum", matrix, *constants)
    return result


def offers(leaf: Leaf) -> list[Offer]:
    """What the words of the claim call for."""
    return _equations(leaf) + _ranks(leaf) + _least_entries(leaf) + _components(leaf)


def linked(branch: Branch) -> list[Node]:
    """The fuzzy partitions whose components are counted, or are written as a matrix."""
    parts = {x.args[0] for x in branch.terms("blocks", "groups", "Z")}
    return [
        x.args[0] for x in branch.terms("components") if x in parts and x.args[0].sort is Sort.FUZZY
    ]


def _components(leaf: Leaf) -> list[Offer]:
    return [
        x for A in linked(leaf.branch) for x in leaf.cite("a unit of trace for each component", A)
    ]


def _least_entries(leaf: Leaf) -> list[Offer]:
    """If M has no negative entry, nor has L·M·R, for matrices L and R such as Z."""
    branch, result = leaf.branch, []
    least = branch.terms("min_entry")
    places = [x.args[1] for x in branch.terms("==") if x.args[0] in least]
    signed = [x.args[0] for x in least if branch.known.get(word(">=", x, 0))]
    for entry, M in product(branch.terms("entry"), signed):
        if entry in places and entry.args[0] is not M:
            K, i, j = entry.args
            unit_row = word("row", identity_of(K), i)
            unit_column = word("row", identity_of(word("transpose", word("row", K, i))), j)
            for L, R in islice(_outer_factors(leaf, K, M), 1):
                left, right = word("@", unit_row, L), word("@", unit_column, word("transpose", R))
                result += leaf.cite("least entries", M, word("@", word("transpose", left), right))
    return result


def _outer_factors(leaf: Leaf, K: Node, M: Node) -> Iterator[tuple[Node, Node]]:
    """Guesses at L and R with K = L·M·R."""
    inverses = [word("inv", x) for x in leaf.branch.terms("N")]
    plain = [*leaf.branch.terms("Z", "G", "T", "N"), *inverses]
    for L, R in product([identity_of(M), *plain], [identity_of(word("transpose", M)), *plain]):
        if are_equal(leaf, word("@", word("@", L, M), R), K):
            yield L, R


def are_equal(leaf: Leaf, K: Node, M: Node) -> bool:
    """Whether the shapes fit, and the normal forms agree."""
    try:
        return not leaf.form.difference(K, M).above
    except Rejected:
        return False


def _ranks(leaf: Leaf) -> list[Offer]:
    wanted = [rank.args[0] for rank in leaf.branch.terms("rank")][:6]
    if not wanted:
        return []
    result, cite = [], leaf.cite
    for M in wanted:
        guesses = (cite("rank by an inverse", M, X) for X in _inverses(leaf, M))
        result += next(filter(None, guesses), [])
        result += _ranks_of_factors(leaf, M)
    for A in (x.args[0] for x in leaf.branch.terms("T", "G")):
        if word("T", A) in wanted:
            result += cite("rank of T", A)
        if any(are_equal(leaf, M, _steps(A)) for M in wanted):
            result += cite("a fixed vector for each component", A)
    for M in dict.fromkeys(wanted + leaf.branch.terms("Z")[:3]):
        result += cite("rank of a transpose", M)
        for side in (M, word("transpose", M)):
            unit = identity_of(side)
            result += cite("rank of a Gram matrix", side) + cite("rank of a product", unit, side)
            result += cite("rank by an inverse", unit, unit)
    return result


def _steps(A: Node) -> Node:
    return word("-", word("G", A), word("**", word("G", A), 0))


def _factors(M: Node) -> list[Node]:
    match unfolded(M):
        case Apply(Word("@"), (x, y)):
            return _factors(x) + _factors(y)
    return [M]


def _ranks_of_factors(leaf: Leaf, M: Node) -> list[Offer]:
    """A product has at most the rank of its first factors. If their rows sum to 0, that is less
    than the number of their columns."""
    factors, result = _factors(M), []
    for cut in range(1, len(factors)):
        first, rest = (reduce(partial(word, "@"), x) for x in (factors[:cut], factors[cut:]))
        result += leaf.cite("rank of a product", first, rest)
        turned = word("transpose", first)
        centring = word("centred", identity_of(turned))
        if are_equal(leaf, word("@", first, centring), first):
            result += leaf.cite("rank of a transpose", first)
            result += leaf.cite("rank of a product", centring, turned)
            result += leaf.cite("rank by an inverse", centring, centring)
    return result


def _inverses(leaf: Leaf, M: Node) -> Iterator[Node]:
    """Guesses at an X with M·X·M = M."""
    yield identity_of(M)
    sizes = [word("inv", word("N", *x.args)) for x in leaf.branch.terms("Z")]
    for inverse in dict.fromkeys([*leaf.branch.terms("inv"), *sizes]):
        yield from (inverse, word("@", inverse, word("transpose", M)))
    turned = word("transpose", M)
    yield word("/", outer_ones(turned), word("total", word("ones", M)))


def outer_ones(M: Node) -> Node:
    """A matrix of this shape, with every entry 1."""
    return word("@", word("ones", M), word("transpose", word("ones", word("transpose", M))))


def _equations(leaf: Leaf) -> list[Offer]:
    """What equal matrices, and unequal ones, say about numbers."""
    result = []
    for claim, truth in leaf.branch.facts:
        match claim:
            case Apply(Word("=="), (K, M)) if K.sort is Sort.MATRIX and not truth:
                result += leaf.cite("unequal entries", K, M)
            case Apply(Word("=="), (K, M)) if K.sort is Sort.MATRIX:
                if not leaf.branch.evident(claim)[0]:
                    for X in (identity_of(K), outer_ones(K), K, *_profiles(leaf)):
                        result += leaf.cite("equal entries", K, M, X)
    return [offer for offer in result if offer.polynomial]


def _profiles(leaf: Leaf) -> list[Node]:
    """Z·N⁻¹, whose inner product with S·Z is the trace of S·T."""
    return [word("@", word("Z", A), word("inv", word("N", A))) for A in linked(leaf.branch)]


def norms(leaf: Leaf, goals: list[Offer]) -> list[Offer]:
    """The squares that the claim shows, and those that bound the traces of projections."""
    branch = leaf.branch
    shown = [x.args[0] for x in branch.terms("hadamard") if x.args[0] is x.args[1]]
    shown += [x.args[0] for x in branch.terms("entries")]
    matrices = shown + [word(sign, *pair) for pair in combinations(shown[:3], 2) for sign in "+-"]
    projections = [P for P in branch.terms("P") if P.args[0].sort is Sort.FUZZY][:3]
    for P in projections:
        mean = word("/", outer_ones(P), N)
        matrices.append(word("-", identity_of(P), P))
        for Q in (Q for Q in projections if Q is not P):
            matrices += [
                word("-", x, y) for x, y in ((P, Q), (P, word("@", P, Q)), (word("@", P, Q), mean))
            ]
    matrices += _gains(leaf)
    matrices += _minors(leaf)
    matrices += _completed_squares(leaf, goals)
    offers = [offer for M in dict.fromkeys(matrices) for offer in norm(leaf, M)]
    unequal = [x.args for x in branch.terms("==") if branch.known.get(x) is False]
    gaps = [word("-", K, M) for K, M in unequal if K.sort is Sort.MATRIX]
    for M, Z in product(gaps, branch.terms("Z")[:3]):  # the metric of T weighs group j by 1/n_j
        if leaf.form.value(M).shape == leaf.form.value(Z).shape:
            offers += norm(leaf, M, word("@", outer_ones(Z), word("inv", word("N", *Z.args))))
    for v in branch.variables.values():
        if isinstance(v.domain, Direction):
            offers += _forms(leaf, v, v.domain.matrix)
    return offers


def _minors(leaf: Leaf) -> Iterator[Node]:
    """Lagrange's identity for two named rows of P: the squares of their minors."""
    rows = [x for x in leaf.branch.terms("row") if x.args[0] in leaf.branch.terms("P")]
    for u, v in combinations(rows[:3], 2):
        outer = word("@", word("transpose", u), v)
        yield word("-", outer, word("transpose", outer))


def _gains(leaf: Leaf) -> Iterator[Node]:
    """What a finer crisp partition explains of a vector, or of a third one, beyond a coarser."""
    crisp = [Z.args[0] for Z in leaf.branch.terms("Z") if Z.args[0].sort is Sort.CRISP][:4]
    vectors = [x for x in leaf.branch.variables.values() if x.domain == Vector()]
    for p, q in permutations(crisp, 2):
        if leaf.form.lattice.refines(p, q):
            for X in (*vectors, *(word("T", r) for r in crisp if r not in (p, q))):
                yield word("@", word("-", word("T", p), word("T", q)), X)
        elif (join := word("join", p, q)) in leaf.branch.evaluated:  # or what both explain
            yield word("-", word("@", word("T", p), word("T", q)), word("T", join))


def _completed_squares(leaf: Leaf, goals: list[Offer]) -> Iterator[Node]:
    """If a goal is ‖Σ c_k·S_k‖² for parameters c_k, its inner products with S_1 give them."""
    parameters = {
        number: x.node
        for number, x in enumerate(leaf.sums.symbols)
        if isinstance(x.node, Var) and x.node.sort is Sort.NUMBER
    }
    for name, goal in product("RTP", goals if parameters else []):
        similarities, terms = leaf.branch.terms(name), []
        for S in similarities:
            inner = leaf.form.value(word("total", word("hadamard", similarities[0], S))).above
            for term, weight in goal.polynomial.items():
                if tuple(x for x in term if x[0] not in parameters) in inner:
                    scale = (word("**", parameters[x], k) for x, _, k in term if x in parameters)
                    half = Const(weight if S is similarities[0] else weight / 2, Sort.NUMBER)
                    terms.append(reduce(partial(word, "*"), (half, *scale, S)))
        if len(terms) > 2:
            yield reduce(partial(word, "+"), terms)


def _forms(leaf: Leaf, v: Node, matrix: Node) -> Iterator[Offer]:
    """Squares that may make up v′·M·v."""
    if leaf.branch.terms("centred"):
        u = word("@", word("centred", identity_of(v)), v)
        for Z in leaf.branch.terms("Z"):
            sums, sizes = word("@", word("transpose", Z), u), word("inv", word("N", *Z.args))
            yield from norm(leaf, sums) + norm(leaf, sums, word("diagonal", sizes))
        for P in leaf.branch.terms("P"):
            yield from norm(leaf, word("@", P, u))
    images = [word("@", M, v) for M in (matrix, *leaf.branch.terms("P"))]
    for u in images:
        yield from norm(leaf, u)
        for Z in leaf.branch.terms("Z"):
            yield from norm(leaf, word("@", Z, u))
        spread = word("@", u, word("transpose", word("ones", u)))
        for T in leaf.branch.terms("T"):
            yield from norm(leaf, word("-", spread, word("transpose", spread)), T)


def weights(leaf: Leaf, fine: Node, coarse: Node) -> Iterator[Node]:
    """Guesses at a W with Z(fine)·W = Z(coarse)."""
    inner, outer = word("Z", fine), word("Z", coarse)
    known = leaf.branch.terms("W")
    means = word("@", word("@", word("inv", word("N", fine)), word("transpose", inner)), outer)
    guesses = [identity_of(word("N", fine)), means, word("G", fine), *leaf.branch.terms("G", "**")]
    for M in guesses + [word("@", *pair) for pair in permutations(known, 2)]:
        if M.sort is Sort.MATRIX and are_equal(leaf, word("@", inner, M), outer):
            yield M
