"""Finding a combination of constraints that cancels, which closes a leaf of the `tableau`.

Each constraint on offer says that a polynomial is ≥ 0, > 0 or = 0. Distinct products count as
independent unknowns, so the weights solve one of the linear `programs`.

>>> from exactpart.claims.parser import parse
>>> from exactpart.kernel import WorkLimit, openings
>>> claim = parse("implies(H(p) > H(q), 3 * H(p) >= 3 * H(q))")
>>> [(_, branch)] = openings(claim, WorkLimit(10_000))
>>> leaf = Leaf(branch, lambda lemma: False)
>>> [(weight, offer.spelling()) for weight, offer in combination(leaf.facts(), leaf.sums)]
[(3, [0]), (1, [1])]
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, TypeAlias

from flint import fmpq

from exactpart.claims.printer import text
from exactpart.claims.sorts import PARTITIONS, Sort
from exactpart.claims.structure import conjuncts
from exactpart.claims.tree import Apply, Node, is_word
from exactpart.kernel import (
    NAMED,
    Branch,
    Factor,
    N,
    Polynomial,
    Product,
    Rejected,
    Sums,
    element_of,
    ground_set,
    single,
)
from exactpart.provers.programs import Program

Citation: TypeAlias = tuple[str, tuple[Node, ...]]  # a rule or a lemma, and its arguments

_MAX_SIFTED = 500  # columns, past which HiGHS drops the useless ones faster than we can


class Offer(NamedTuple):
    """A constraint on offer. Few are used, so they are spelt for the certificate only on demand."""

    polynomial: Polynomial
    relation: str
    spelling: Callable[[], list[Any]]
    lemmas: tuple[Node, ...] = ()  # premises that must be proved first
    is_sum_of_squares: bool = False


def is_indexed(offers: list[Offer]) -> bool:
    """Whether some of them speak of the entries of an array, and not only of numbers."""
    return any(at for offer in offers for term in offer.polynomial for _, at, _ in term)


def citation(name: str, *args: Node) -> dict[str, Any]:
    return {"rule": name, "with": [text(arg) for arg in args]}


def cut(lemma: Node, proof: list[Any], rest: list[Any]) -> list[Any]:
    """The steps that prove a lemma by contradiction, and go on with it."""
    return [{"step": "cases", "on": text(lemma), "cases": [proof, rest]}]


def premises(claim: Node) -> tuple[tuple[Node, ...], Node]:
    """The premises of a rule, and its conclusion."""
    if is_word(claim, "implies"):
        return conjuncts(claim.args[0]), claim.args[1]
    return (), claim


class Leaf:
    """A branch, with a way to ask whether a claim can be proved on it."""

    def __init__(self, branch: Branch, holds: Callable[[Node], bool]) -> None:
        self.branch, self.holds = branch, holds
        self.form, self.sums = branch.form, branch.form.sums

    def cite(self, name: str, *args: Node) -> list[Offer]:
        """The offer of a trusted rule, if it applies."""
        if any(ground_set(x) is not N for x in args if x.sort in PARTITIONS):
            return []
        try:
            needed, claim = premises(self.branch.instance(name, args))
            if not all(map(self.branch.is_defined, (*args, *needed, claim))):
                return []
            lemmas = tuple(x for x in needed if not self.branch.truth(x))
            if not all(map(self.holds, lemmas)):
                return []
            return [Offer(*self.branch.constraint(claim), lambda: [citation(name, *args)], lemmas)]
        except Rejected:
            return []

    def has_rule(self, name: str, *args: Node) -> bool:
        """False while the library's own proof of that lemma is sought."""
        try:
            return bool(self.branch.instance(name, args))
        except Rejected:
            return False

    def facts(self) -> list[Offer]:
        """The branch's comparisons, reduced. Other offers are chosen to cancel these goals."""
        return [self.reduced(offer) for offer in self.comparisons()]

    def comparisons(self) -> list[Offer]:
        offers = []
        for place, (claim, truth) in enumerate(self.branch.facts):
            try:
                if truth:
                    offers.append(Offer(*self.branch.constraint(claim), partial(list, [place])))
            except Rejected:
                continue
        return [offer for offer in offers if offer.polynomial or offer.relation == ">"]

    def is_coefficient(self, factor: Factor) -> bool:
        """Whether it is a positive number such as n or k, by which a constraint may be scaled."""
        symbol = self.sums.symbols[factor[0]]
        is_sum = isinstance(symbol.node, Apply) and symbol.node.word.name == "phi_sum"
        if factor[1]:
            return symbol.positive and factor[1][0] <= NAMED and factor[:2] in self.named_entries
        return symbol.positive and symbol.node is not None and not is_sum

    @cached_property
    def named_entries(self) -> dict[tuple[int, tuple[int, ...]], Node]:
        """The terms, such as size(S) for a named block S, that are single entries of arrays."""
        found = {}
        for node in self.branch.evaluated:
            if node.sort is Sort.NUMBER and any(map(element_of, node.free)):
                value = self.form.value(node)
                match list(value.above.items()):
                    case [(((symbol, places, 1),), weight)] if weight == 1 and not value.below:
                        found[symbol, places] = node
        return found

    def core(self, term: Product) -> Product:
        """A product without its coefficients."""
        return tuple(factor for factor in term if not self.is_coefficient(factor))

    def reduced(self, offer: Offer) -> Offer:
        """With the coefficients that all its products share divided out."""
        (scale,) = self.sums.primitive(offer.polynomial)[1]
        return self.scaled(offer, tuple(filter(self.is_coefficient, scale)))

    def scaled(self, offer: Offer, scale: Product) -> Offer:
        if not scale:
            return offer
        return offer._replace(
            polynomial=self.sums.multiplied(offer.polynomial, single(*scale)),
            spelling=lambda: [*offer.spelling(), self._spelt(scale)],
            is_sum_of_squares=False,
        )

    def _spelt(self, scale: Product) -> str:
        powers = (
            (self.named_entries[symbol, at] if at else self.sums.symbols[symbol].node, power)
            for symbol, at, power in scale
        )
        return spelt_product((f"({text(node)})", power) for node, power in powers if node)

    def matched(self, offers: Iterable[Offer], goals: Iterable[Offer]) -> list[Offer]:
        """The offers, also times each coefficient that makes one of their products a goal's."""
        wanted: dict[Product, dict[Product, None]] = defaultdict(dict)
        for goal in goals:
            for term in goal.polynomial:
                wanted[self.core(term)][tuple(filter(self.is_coefficient, term))] = None
        every = {scale: None for core, scales in wanted.items() if core for scale in scales}
        if not any(scale for scales in wanted.values() for scale in scales):
            return list(offers)
        result = []
        for offer in offers:
            scales = {(): None} if offer.is_sum_of_squares else {(): None, **every}
            cores = {term: self.core(term) for term in offer.polynomial}
            for term, core in cores.items():
                if core in wanted and (core or not any(cores.values())):
                    inverse = single(*((s, at, -e) for s, at, e in term if (s, at, e) not in core))
                    for scale in wanted[core]:
                        scales |= dict.fromkeys(self.sums.multiplied(single(*scale), inverse))
            result += [self.scaled(offer, x) for x in scales if all(map(self.is_coefficient, x))]
        return result


def spelt_product(powers: Iterable[tuple[str, int]]) -> str:
    collected: dict[str, int] = defaultdict(int)
    for base, power in powers:
        collected[base] += power
    above, below = (
        " * ".join(
            x if k * side == 1 else f"{x}**{k * side}" for x, k in collected.items() if k * side > 0
        )
        for side in (1, -1)
    )
    return f"{above or 1} / ({below})" if below else above or "1"


def combination(
    offers: Sequence[Offer], sums: Sums, *, vanishing: bool = False
) -> list[tuple[fmpq, Offer]] | None:
    """Weights with which the offers add up to at most 0: with a strict one among them, or else,
    if `vanishing`, with a sum of squares. None says only that none were found."""
    if (posed := _program(offers, sums, vanishing=vanishing)) is None:
        return None
    program, signed = posed
    if (weights := program.solution()) is None:
        return None
    chosen = ((*signed[j], weight) for j, weight in weights.items())
    used = [(sign * weight, offers[k]) for k, sign, weight in chosen if k < len(offers)]
    least = min((abs(weight) for weight, _ in used), default=1)
    return [(weight / least, offer) for weight, offer in used]


def has_no_combination(offers: Sequence[Offer], sums: Sums) -> bool:
    """True only if exact arithmetic shows that `combination` has nothing to find."""
    posed = _program(offers, sums, vanishing=False)
    return posed is None or posed[0].is_infeasible()


def _program(
    offers: Sequence[Offer], sums: Sums, *, vanishing: bool
) -> tuple[Program, list[tuple[int, int]]] | None:
    """The program, and for each column the place of its offer and the sign that it is taken with.

    After the offers come the products that are evidently not negative, which may be left over.
    None means that no combination can have an offer of the kind that is needed.
    """
    sums.work.spend(4 * sum(len(offer.polynomial) for offer in offers))
    products = dict.fromkeys(term for offer in offers for term in offer.polynomial)
    slack = [single(*term) for term in products if sums.is_non_negative(single(*term))]
    every = [*offers, *(Offer(x, ">" if sums.is_positive(x) else ">=", list) for x in slack)]
    signed = [(k, 1) for k in range(len(every))]
    signed += [(k, -1) for k, offer in enumerate(offers) if offer.relation == "=="]
    if len(signed) <= _MAX_SIFTED:
        signed = _cancellable(signed, every)
    needed = {
        k for k, x in enumerate(every) if (x.is_sum_of_squares if vanishing else x.relation == ">")
    }
    if needed.isdisjoint(k for k, _ in signed):
        return None
    rows: dict[Product, int] = {}
    columns = []
    for k, sign in signed:
        column = [
            (rows.setdefault(term, len(rows) + 1), x if sign > 0 else -x)
            for term, x in every[k].polynomial.items()
        ]
        columns.append([*column, (0, fmpq(1))] if k in needed else column)
    sums.work.spend(500)
    return Program(columns, len(rows) + 1, sums.work), signed


def _cancellable(signed: list[tuple[int, int]], offers: Sequence[Offer]) -> list[tuple[int, int]]:
    """Drop each offer with a product that no other can cancel."""
    sides = {
        (k, sign): {(term, (x > 0) == (sign > 0)) for term, x in offers[k].polynomial.items()}
        for k, sign in signed
    }
    while True:
        present = set().union(*(sides[key] for key in signed))
        lonely = {(term, side) for term, side in present if (term, not side) not in present}
        if not lonely:
            return signed
        signed = [key for key in signed if lonely.isdisjoint(sides[key])]
