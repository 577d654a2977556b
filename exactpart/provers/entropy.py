"""Facts about sums over blocks, for `linear` to combine: Shannon-type inequalities, sampling, and
counts of blocks. A meet of partitions is a mask of the kernel's lattice, with a bit for each.

On three partitions, there are six elemental inequalities I(p, q | ...) ≥ 0, three H(p | q & r) ≥ 0,
and one for the singletons:

>>> from exactpart.kernel import WorkLimit, openings
>>> from exactpart.lemmas import LIBRARY
>>> [(_, branch)] = openings(parse("I(p, q | r) >= 0"), WorkLimit(10_000), LIBRARY.statements)
>>> leaf = Leaf(branch, lambda lemma: False)
>>> [family] = families(leaf, leaf.facts())
>>> len(family.elemental())
10
"""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import combinations, combinations_with_replacement, permutations
from typing import TypeAlias

from flint import fmpq

from exactpart.claims.parser import parse
from exactpart.claims.sorts import Sort
from exactpart.claims.tree import Apply, Const, Lambda, Node, Word, is_word
from exactpart.kernel import (
    BOTTOM,
    ONE_BLOCK,
    SINGLETONS,
    TOP,
    N,
    Polynomial,
    block_sum,
    block_sums,
    combined,
    ground_set,
    unfolded,
    word,
)
from exactpart.provers.linear import Leaf, Offer, citation

Triple: TypeAlias = tuple[int, int, int]  # the masks p, q and r of I(p, q | r) ≥ 0

_MAX_ELEMENTAL = 9  # partitions, for the whole Shannon cone
_MAX_SAMPLED = 6
_MAX_NEAR = 24  # meets, for the inequalities between each two


def symbols_in(offers: Iterable[Offer]) -> dict[int, None]:
    return {symbol: None for offer in offers for term in offer.polynomial for symbol, _, _ in term}


def _meet(leaf: Leaf, key: int) -> Node:
    """A short meet that has this key."""
    lattice = leaf.form.lattice
    if lattice.is_singletons(key):
        return SINGLETONS
    mask = key
    for bit in reversed(lattice.bits.values()):
        if mask & bit and lattice.closure(mask & ~bit | TOP) == key:
            mask &= ~bit
    first, *rest = [node for node, bit in lattice.bits.items() if mask & bit] or [ONE_BLOCK]
    for node in rest:
        first = word("meet", first, node)
    return first


def unrefined(leaf: Leaf) -> list[tuple[Node, ...]]:
    refuted = (x for x in leaf.branch.terms("refines") if leaf.branch.known.get(x) is False)
    return [x.args for x in refuted if all(p.sort is Sort.CRISP for p in x.args)]


class Family:
    """The sums of one Φ, Shannon's or a power, over the blocks of meets."""

    def __init__(self, leaf: Leaf, example: Apply, exponent: Node | None) -> None:
        self.leaf, self.lattice, self.exponent = leaf, leaf.form.lattice, exponent
        self.some_partition, self.phi = example.args
        self.keys: dict[int, None] = {}  # of the meets that the goals have
        self.sum = cache(self._sum)
        self.negated = cache(lambda mask: combined([(-1, self.sum(mask))]))
        self.arguments = (exponent,) if exponent else ()
        self.rule = "Daróczy's inequality" if exponent else "Shannon's inequality"
        self.premises = tuple(word(">=", b, 1) for b in self.arguments)
        is_proved = leaf.has_rule(self.rule, *self.arguments, *[ONE_BLOCK] * 3)
        self.is_convex = is_proved and all(map(leaf.holds, self.premises))
        self.lemmas = tuple(x for x in self.premises if not leaf.branch.truth(x))

    def _sum(self, mask: int) -> Polynomial:
        # The partition would only spell a new symbol, and a rule is cited with terms of its own.
        key = self.lattice.closure(mask | TOP)
        return block_sum(self.leaf.form, key, self.phi, self.some_partition).above

    def _submodular(self, p: int, q: int, r: int) -> Offer:
        """I(p, q | r) ≥ 0. The four sums mostly share no product, and then a union adds them."""
        coarse, fine, left, right = map(self.sum, (r, p | q | r, p | r, q | r))
        polynomial = coarse | fine | self.negated(p | r) | self.negated(q | r)
        if len(polynomial) < len(coarse) + len(fine) + len(left) + len(right):
            polynomial = combined([(1, coarse), (1, fine), (-1, left), (-1, right)])
        return Offer(polynomial, ">=", partial(self._cited, self.rule, p, q, r), self.lemmas)

    def _cited(self, rule: str, *masks: int) -> list[object]:
        meets = (_meet(self.leaf, self.lattice.closure(mask | TOP)) for mask in masks)
        return [citation(rule, *self.arguments, *meets)]

    @cached_property
    def bits(self) -> list[int]:
        """The partitions of which the goals have meets."""
        used = (bit for bit in self.lattice.bits.values() if any(bit & key for key in self.keys))
        return [bit for bit in used if not bit & self.lattice.closure(TOP)]

    @property
    def has_whole_cone(self) -> bool:
        """Whether the elemental inequalities hold, and are few enough to list."""
        return self.is_convex and len(self.bits) <= _MAX_ELEMENTAL

    def near(self) -> list[Offer]:
        """The inequalities between the meets that the claim has. They give the shortest proofs."""
        keys = [self.lattice.closure(TOP), *self.keys][:_MAX_NEAR]
        if not self.is_convex:
            cite = partial(self.leaf.cite, "splitting raises root sums", *self.arguments)
            meets = [_meet(self.leaf, key) for key in (*keys[:6], self.lattice.closure(BOTTOM))]
            return [x for p in meets for q in meets if p is not q for x in cite(p, q)]
        triples = dict.fromkeys([*_between(keys), *self._chained(keys), *self._small()])
        return [self._submodular(*triple) for triple in triples]

    def _chained(self, keys: list[int]) -> Iterator[Triple]:
        """The chain rule along one order, as in Han's and Shearer's inequalities."""
        for key in keys:
            earlier = 0
            for bit in self.bits:
                if bit & key and earlier & ~key:
                    yield bit, earlier & ~key, earlier & key
                earlier |= bit

    def _small(self) -> Iterator[Triple]:
        """Among three partitions, as in a chain of triangle inequalities."""
        meets = (self.lattice.closure(TOP | p | q) for p, q in combinations(self.bits, 2))
        if sum(key in self.keys for key in meets) > 2:
            for p, q, r in permutations(self.bits[:_MAX_ELEMENTAL], 3):
                if p < q:
                    yield from [(p, q, r), (r, r, p | q)]

    def elemental(self) -> list[Offer]:
        """Every Shannon-type inequality is a sum of these."""
        bits = self.bits
        if not self.has_whole_cone:
            return []
        everything = sum(bits)
        triples = [(BOTTOM, BOTTOM, everything), *((p, p, everything - p) for p in bits)]
        for p, q in combinations(bits, 2):
            triples += [(p, q, r) for r in _subsets(everything - p - q)]
        return [self._submodular(*triple) for triple in triples]

    def sampled(self) -> list[Offer]:
        """For a whole exponent: each pattern of together and apart has a chance of at least 0."""
        draws = self.exponent and self.leaf.form.value(self.exponent).rational
        bits = self.bits
        if not draws or draws.q != 1 or len(bits) > _MAX_SAMPLED:
            return []
        if not self.leaf.has_rule("sampling", Const(draws, Sort.NUMBER), ONE_BLOCK):
            return []

        def spelling(together: int) -> list[object]:
            apart = (
                node
                for node, bit in self.lattice.bits.items()
                if bit in bits and not bit & together
            )
            p = _meet(self.leaf, self.lattice.closure(together | TOP))
            return [citation("sampling", Const(draws, Sort.NUMBER), p, *apart)]

        def chance(together: int) -> Polynomial:
            others = _subsets(sum(bits) - together)
            return combined(((-1) ** x.bit_count(), self.sum(together | x)) for x in others)

        return [Offer(chance(x), ">=", partial(spelling, x)) for x in _subsets(sum(bits))]

    def special(self) -> list[Offer]:
        """The strict inequalities for a refinement that fails."""
        rule = "splitting lowers power sums" if self.exponent else "splitting raises entropy"
        cite = self.leaf.cite
        return [x for pair in unrefined(self.leaf) for x in cite(rule, *self.arguments, *pair)]


def _between(keys: list[int]) -> Iterator[Triple]:
    """Submodularity for each two meets, and monotony among them and their meets."""
    apart = [(p & ~q, q & ~p, p & q) for p, q in combinations(keys, 2) if p & ~q and q & ~p]
    yield from apart
    for p, q, r in apart:
        if p | q | r in keys and r in keys:  # the claim has I(p, q | r): drop all but one partition
            for side, other in ((p, q), (q, p)):
                ones = (1 << k for k in range(side.bit_length()) if side >> k & 1)
                yield from ((side - x, other, r | x) for x in ones if x != side)
    derived = (
        [x for p, q, r in apart for x in (p | q | r, r)] if len(keys) <= _MAX_NEAR // 2 else []
    )
    for key in dict.fromkeys(keys + derived):
        yield from ((BOTTOM, BOTTOM, key), (key, key, TOP))
        for other in keys:
            fine, coarse = key | other, key & other
            if fine != coarse and fine in (key, other):
                yield fine & ~coarse, fine & ~coarse, coarse


def _subsets(mask: int) -> Iterator[int]:
    subset = mask
    while subset:
        yield subset
        subset = (subset - 1) & mask
    yield 0


@cache
def _shannon() -> Node:
    return parse("lambda x: x * log2(x)")


def families(leaf: Leaf, offers: Iterable[Offer]) -> list[Family]:
    """A family for Shannon's Φ and for each power, if the offers have sums of it."""
    present, found = symbols_in(offers), {}
    for symbol, key in list(block_sums(leaf.form)):
        match node := leaf.sums.symbols[symbol].node:
            case Apply(_, (p, Lambda(x, body))) if symbol in present and ground_set(p) is N:
                exponent = _exponent(x, body)
                if exponent or key.function == leaf.form.key(_shannon()):
                    if key.function not in found:
                        found[key.function] = Family(leaf, node, exponent)
                    found[key.function].keys[key.partition] = None
    return list(found.values())


def _exponent(x: Node, body: Node) -> Node | None:
    match unfolded(body):
        case Apply(Word("**"), (base, exponent)) if base is x and x not in exponent.free:
            return exponent
    return None


def counts(leaf: Leaf, offers: Iterable[Offer]) -> list[Offer]:
    """Facts about n and the numbers of blocks and groups."""
    nodes = [leaf.sums.symbols[symbol].node for symbol in symbols_in(offers)]
    counted = [x for x in nodes if is_word(x, "n", "blocks", "groups")]
    partitions = [x.args[0] if x.args else SINGLETONS for x in counted]
    result = [x for A in partitions for x in leaf.cite("no partition is empty", A)]
    zero = Const(fmpq(0), Sort.NUMBER)
    for x in nodes:
        if is_word(x, "size"):  # of a subset, which is not empty
            result += leaf.cite("whole numbers", x, zero)
    if any(x.word.name == "blocks" for x in counted) or (counted and unrefined(leaf)):
        for pair in unrefined(leaf):
            result += leaf.cite("splitting adds a block", *pair)
            partitions += [pair[0], word("meet", *pair)]
        crisp = dict.fromkeys([*(p for p in partitions if p.sort is Sort.CRISP), SINGLETONS])
        for p in list(crisp)[:8]:
            finer = (q for q in crisp if q is not p and leaf.form.lattice.refines(q, p))
            result += [
                x for q in finer for x in leaf.cite("splitting raises root sums", zero, p, q)
            ]
    return result


def pair_counts(leaf: Leaf, offers: Iterable[Offer]) -> list[Offer]:
    """The link between Gini's sums and the relation matrices of crisp partitions."""
    crisp: dict[Node, None] = {}
    others: set[str] = set()
    factors = [factor for offer in offers for term in offer.polynomial for factor in term]
    for symbol, _, power in factors:
        match leaf.sums.symbols[symbol].node:
            case Apply(Word("Z" | "N" | "blocks" as name), (p,)) if p.sort is Sort.CRISP:
                crisp[p] = None
                others.add("divisor" if power < 0 and name == "N" else name)
            case Apply(Word("phi_sum"), (_, Lambda(_, Apply(Word("**"), (_, exponent))))):
                others.add("gini" if leaf.form.value(exponent).rational == 2 else "")
    useful = "gini" in others or (not others.isdisjoint({"Z", "N"}) and "divisor" not in others)
    if not useful:
        return []
    pairs = combinations_with_replacement(list(crisp)[:5], 2)
    return [x for pair in pairs for x in leaf.cite("counting pairs", *pair)]


def powers(leaf: Leaf, offers: Iterable[Offer]) -> list[Offer]:
    """Facts about the powers and logarithms of numbers."""
    nodes = [leaf.sums.symbols[symbol].node for symbol in symbols_in(offers)]
    unknown = [x for x in nodes if isinstance(x, Apply) and x.sort is Sort.NUMBER][:12]
    # The normal form takes x**(1 − β) and log(x·y) apart, but the facts may be about the whole.
    for name in sorted({x.word.name for x in unknown} & {"**", "log2"}):
        whole = (x for x in leaf.branch.terms(name) if x.sort is Sort.NUMBER and x not in unknown)
        unknown += [x for x in whole if not isinstance(x.args[-1], Const)][:4]
    result = []
    for power in (x for x in unknown if x.word.name == "**"):
        if leaf.form.value(power.args[1]).rational != fmpq(1, 2):  # `nonlinear` has square roots
            result += leaf.cite("powers rise", *power.args) or leaf.cite("powers fall", *power.args)
    sizes = [x.args[0] for x in unknown if x.word.name == "log2"][:3]
    for y in sizes:
        for x in (Const(fmpq(1), Sort.NUMBER), *sizes):
            if x is not y:
                result += leaf.cite("logarithms rise", x, y)
    return result
