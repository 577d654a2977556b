"""A leaf's constraints as ordinary polynomials, in variables that are terms of the claim language.

The kernel writes pairs(p) as (n²·S − n)/2, with S a sum of squared shares. Here the pair counts are
the variables, with n(n − 1)/2 for all pairs, so that a claim about them is homogeneous and of low
degree. Entropies and inner products are variables too, and so is anything else that occurs.

>>> from exactpart.claims.parser import parse
>>> from exactpart.claims.printer import text
>>> from exactpart.kernel import WorkLimit, openings
>>> [(_, branch)] = openings(parse("mirkin(p, q) <= 2 * pairs(p)"), WorkLimit(10_000))
>>> leaf = Leaf(branch, lambda lemma: False)
>>> [denial] = leaf.comparisons()
>>> coordinates = Coordinates(leaf, [denial.polynomial], branch.terms("pairs"))
>>> text(coordinates.term(coordinates.known(denial).polynomial))
'pairs(q) - 2 * pairs(p & q)'
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from math import prod
from typing import TypeAlias

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from exactpart.claims.printer import text
from exactpart.claims.sorts import Sort
from exactpart.claims.tree import Const, Node, is_word
from exactpart.kernel import N, Polynomial, Product, Rejected, indices, word
from exactpart.provers.linear import Leaf, Offer
from exactpart.provers.nonlinear.knowns import Known, content

Powers: TypeAlias = dict[Product, int]  # a product of atoms: sums that do not factor

_MAX_POWER = 12  # of an atom
_MAX_SPELT = 60  # terms of a polynomial


class Unspellable(Exception):
    """A polynomial is too long, or has a variable that no term stands for."""


class Coordinates:
    """The variables are n, the number of all pairs, and one for each other atom of the polynomials.

    Of the `terms`, each that is linear in a new atom takes that atom's place. A *unit* is a
    positive variable that stands for its atom as it is, and so may have a negative exponent.
    """

    def __init__(
        self, leaf: Leaf, polynomials: Iterable[Polynomial], terms: Iterable[Node]
    ) -> None:
        self.leaf = leaf
        [n] = leaf.form.value(N).above
        products = (product for polynomial in polynomials for product in polynomial)
        others = dict.fromkeys(x for product in products for x in atoms(leaf, product) if x != n)
        self.places = {n: 0} | {atom: 2 + k for k, atom in enumerate(others)}
        self.ring = fmpq_mpoly_ctx.get(("x", 2 + len(others)))
        self.variables = self.ring.gens()
        self.n, self.all_pairs = self.variables[:2]
        self.names: dict[int, Node] = {0: N, 1: word("/", word("*", N, word("-", N, 1)), 2)}
        self.units = {0}
        self.images: dict[Product, tuple[fmpq_mpoly, Powers]] = {}  # each times its units
        for atom in others:
            if len(atom) == 1 and leaf.is_coefficient(atom[0]):
                self._name(leaf.sums.symbols[atom[0][0]].node)
        for term in terms:
            if len(self.names) < len(self.variables):
                self._name(term)
        self.counts = {1} | {k for k, x in self.names.items() if _is_pair_count(x)}

    def _name(self, term: Node | None) -> None:
        """Let the term be a variable, if it is a new atom times units, plus a polynomial in n."""
        try:
            if term is None or (value := self.leaf.form.value(term)).below:
                return
        except Rejected:
            return
        rest, leading = self.ring.constant(0), []
        for product, weight in value.above.items():
            powers = atoms(self.leaf, product)
            if all(self.places.get(x) == 0 and k > 0 for x, k in powers.items()):
                rest += weight * self.n ** sum(powers.values())
            else:
                leading.append((weight, powers))
        if len(leading) != 1:
            self._name_combination(term)
            return
        [(weight, powers)] = leading
        units = {x: k for x, k in powers.items() if self.places.get(x) in self.units}
        match [(self.places.get(x), x, k) for x, k in powers.items() if x not in units]:
            case [(int(place), atom, 1)] if place not in self.names:
                self.names[place] = term
                self.images[atom] = (self.variables[place] - rest) / weight, units
                if weight == 1 and not rest and not units and self.leaf.branch.sign(term) == ">":
                    self.units.add(place)

    def _name_combination(self, term: Node) -> None:
        """Let a linear combination of variables take the place of one that has no name."""
        if (value := self.value(term)) is None or value.total_degree() != 1:
            return
        for place, variable in enumerate(self.variables):
            if place not in self.names and (slope := value.derivative(place)):
                old = variable + (variable - value) / slope
                changed = [old if x is variable else x for x in self.variables]
                for atom, k in self.places.items():
                    image, units = self.images.get(atom, (self.variables[k], {}))
                    self.images[atom] = image.compose(*changed), units
                self.names[place] = term
                return

    def _exact(self, polynomial: Polynomial) -> tuple[fmpq_mpoly, list[int]] | None:
        """The polynomial times the least powers of units that clear it, and their exponents."""
        parts = []
        for product, weight in polynomial.items():
            part, exponents = self.ring.constant(weight), [0] * len(self.variables)
            for atom, power in atoms(self.leaf, product).items():
                if (place := self.places.get(atom)) in self.units:
                    exponents[place] += power
                    continue
                if place is None or not 0 < power <= _MAX_POWER:
                    return None
                image, units = self.images.get(atom, (self.variables[place], {}))
                part *= image**power
                for unit, times in units.items():
                    exponents[self.places[unit]] -= power * times
            self.leaf.sums.work.spend(2 + len(part) // 4)
            parts.append((part, exponents))
        scale = [-min(column) for column in zip(*(x for _, x in parts), strict=True)]
        total = self.ring.constant(0)
        for part, exponents in parts:
            total += part * self.monomial([x + y for x, y in zip(exponents, scale, strict=True)])
        return total, scale

    def known(self, offer: Offer) -> Known | None:
        """An offer in these variables, with no common factor, and free of n if it can be."""
        if (exact := self._exact(offer.polynomial)) is None or not exact[0]:
            return None
        polynomial, scale = exact
        shared = polynomial.term_content().monoms()[0]
        for unit in self.units:
            polynomial /= self.variables[unit] ** shared[unit]
            scale[unit] -= int(shared[unit])
        if len(self.counts) > 1:
            times = polynomial.compose(self.n + 1, *self.variables[1:]).term_content().degrees()[0]
            reduced = self.in_all_pairs(polynomial * self.n**times)
            if not reduced.degrees()[0]:
                polynomial, scale[0] = reduced, scale[0] + int(times)
        weight = 1 / content(polynomial)
        units = tuple((text(self.names[k]), power) for k, power in enumerate(scale) if power)
        return Known(weight * polynomial, offer.relation, offer, weight, units)

    def in_all_pairs(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """With n² written as n plus twice the number of all pairs."""
        return polynomial % (self.n**2 - self.n - 2 * self.all_pairs)

    def value(self, term: Node) -> fmpq_mpoly | None:
        """The value of a term, if it is a polynomial in these variables."""
        value = self.leaf.form.value(term)
        if value.below or (exact := self._exact(value.above)) is None:
            return None
        polynomial, scale = exact
        polynomial *= self.monomial([max(-x, 0) for x in scale])
        quotient, rest = divmod(polynomial, self.monomial([max(x, 0) for x in scale]))
        return None if rest else self.in_all_pairs(quotient)

    def monomial(self, exponents: Sequence[int]) -> fmpq_mpoly:
        powers = (x**k for x, k in zip(self.variables, exponents, strict=False) if k)
        return prod(powers, start=self.ring.constant(1))

    def term(self, polynomial: fmpq_mpoly) -> Node:
        """A term with this value, in factors."""
        weight, factors = polynomial.factor()
        if sum(len(factor) for factor, _ in factors) > _MAX_SPELT:
            raise Unspellable
        if len(factors) == 1 and factors[0][1] == 1:
            return spelt(polynomial, self.names)
        return _product(weight, [(spelt(x, self.names), k) for x, k in factors])


def atoms(leaf: Leaf, product: Product) -> Powers:
    """The atoms of a product. Factors that share an index belong to one."""
    powers: Powers = {((symbol, (), 1),): k for symbol, at, k in product if not at}
    connected: list[Product] = []
    for factor in (x for x in product if x[1]):
        linked = [x for x in connected if not indices(x).isdisjoint(factor[1])]
        connected = [x for x in connected if x not in linked] + [sum(linked, (factor,))]
    for part in connected:
        atom = next(iter(leaf.sums.normal(tuple(sorted(part)))), part)
        powers[atom] = powers.get(atom, 0) + 1
    return powers


def spelt(polynomial: fmpq_mpoly, names: dict[int, Node]) -> Node:
    """A term for a polynomial as it stands, with its positive part first."""
    total: Node | None = None
    for powers, weight in sorted(polynomial.terms(), key=lambda term: term[1] < 0):
        if any(power and k not in names for k, power in enumerate(powers)):
            raise Unspellable
        factors = [(names[k], int(power)) for k, power in enumerate(powers) if power]
        if total is None:
            total = _product(weight, factors)
        else:
            total = word("+" if weight > 0 else "-", total, _product(abs(weight), factors))
    return total or _product(fmpq(0), [])


def _product(weight: fmpq, factors: list[tuple[Node, int]]) -> Node:
    nodes = [x if power == 1 else word("**", x, power) for x, power in factors]
    if weight != 1 or not nodes:
        nodes.insert(0, Const(weight, Sort.NUMBER))
    return reduce(lambda x, y: word("*", x, y), nodes)


def _is_pair_count(term: Node) -> bool:
    return is_word(term, "pairs")
