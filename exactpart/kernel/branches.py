"""A branch: what is known about a supposed counterexample, and which terms it defines. The `steps`
lead from branch to branch, and each branch compares its terms in a `normal_form`.

A fact is a claim that is defined in that case, with its truth value. Since connectives are lazy,
a part becomes a fact, and its terms count as defined, only on the branches that evaluate it:

>>> from exactpart.claims.parser import parse
>>> denial = Fact(parse("n > 1 and 1 / (n - 1) > 0"), False)
>>> branch = Branch([], lambda term: None, WorkLimit(10_000)).extended([denial])
>>> [branch.extended(way).is_defined(parse("1 / (n - 1)")) for way in alternatives(denial)]
[False, True]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, cached_property
from typing import NamedTuple

from flint import fmpq

from exactpart.claims.parser import parse_built_in
from exactpart.claims.sorts import PARTITIONS, Sort
from exactpart.claims.tree import Apply, Const, Lambda, Node, Var, Word, is_word
from exactpart.kernel import definedness, rules
from exactpart.kernel.normal_form import NormalForm
from exactpart.kernel.quotients import Divisor, Quotient, lowest_terms
from exactpart.kernel.ranges import is_on_all_objects
from exactpart.kernel.refusals import Rejected, WorkLimit, require
from exactpart.kernel.sums import Polynomial, combined
from exactpart.kernel.terms import ALL_OBJECTS, definition_of, element, element_of, unfolded, word

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_CONNECTIVES = ("all_of", "any_of", "implies", "negation", "iff", *_OPPOSITE)


class Fact(NamedTuple):
    claim: Node
    truth: bool


class Constraint(NamedTuple):
    """A polynomial and how it compares with 0: by ==, >= or >; or "" if that is not known."""

    polynomial: Polynomial
    relation: str


def alternatives(fact: Fact) -> list[list[Fact]]:
    """The ways in which a fact can come about, if its form tells."""
    claim, truth = fact
    match claim:
        case Apply(Word("all_of" | "any_of" as name), args):
            if truth == (name == "all_of"):
                return [[Fact(x, truth) for x in args]]
            earlier = [Fact(x, not truth) for x in args]
            return [[*earlier[:i], Fact(x, truth)] for i, x in enumerate(args)]
        case Apply(Word("implies"), (x, y)):
            with_premise = [Fact(x, True), Fact(y, truth)]
            return [[Fact(x, False)], with_premise] if truth else [with_premise]
        case Apply(Word("iff"), (x, y)):
            return [[Fact(x, first), Fact(y, first == truth)] for first in (True, False)]
        case Apply(Word("negation"), (x,)):
            return [[Fact(x, not truth)]]
        case Apply(Word(name), (x, y)) if name in _OPPOSITE and not truth:
            return [[Fact(word(_OPPOSITE[name], x, y), True)]]
        case Apply(Word("=="), (x, y)) if x.sort is Sort.NUMBER and not truth:
            return [[Fact(word(name, x, y), True)] for name in ("<", ">")]
    return [[Fact(inner, truth)]] if (inner := definition_of(claim)) else []


def _is_order(claim: Node) -> bool:
    return isinstance(claim, Apply) and claim.word.name in _OPPOSITE


def _membership(x: Var, over: Node) -> list[Node]:
    """What is known of an element of a range, beyond its normal form."""
    match over:
        case Apply(Word("blocks_of")):
            return [word(">=", word("size", x), 1)]
        case Apply(Word("each"), (subset,)) if x.sort is Sort.OBJECT and over is not ALL_OBJECTS:
            return [word("in", x, subset)]
        case Apply(Word("range"), (*start, stop)) if len(start) < 2:
            return [word(">=", x, start[0] if start else 0), word("<=", word("+", x, 1), stop)]
    return []


class Branch:
    def __init__(
        self,
        variables: Iterable[Var],
        closed: Callable[[Node], object],
        work: WorkLimit,
        instance: Callable[[str, tuple[Node, ...]], Node] = rules.instance,
    ) -> None:
        self.instance = instance  # what an axiom or a lemma says about some terms
        self.variables = {x.name: x for x in variables}
        self.closed, self.work = closed, work
        self.facts: list[Fact] = []  # those that certificates refer to, by their places
        self.known: dict[Node, bool] = {}
        self.evaluated: dict[Node, None] = {}  # the terms that the facts need, in order
        self.signs: list[tuple[Node, int]] = []  # what the facts compare with 0, for divisors
        self.laws: list[Callable[[NormalForm], None]] = []  # each adds identities to the form
        self.parse = cache(parse_built_in)  # for one claim, as a user may redefine a word

    def extended(
        self, facts: Iterable[Fact] = (), *, law: Callable[[NormalForm], None] | None = None
    ) -> Branch:
        self.work.spend(1 + len(self.evaluated) // 50)
        new = Branch(self.variables.values(), self.closed, self.work, self.instance)
        new.facts, new.known = self.facts.copy(), self.known.copy()
        new.evaluated, new.signs = self.evaluated.copy(), self.signs.copy()
        new.laws, new.parse = [*self.laws, law] if law else self.laws, self.parse
        for fact in facts:
            new._add(fact)
        for node in list(new.evaluated):
            if is_word(node, "where"):
                new._evaluate_choice(node)
        if "form" in vars(self) and not law and self._form_rests_on == new._form_rests_on:
            new.form = self.form.forked()
        return new

    def supposing(self, claim: Node, truth: bool = True) -> Branch:
        return self.extended([Fact(claim, truth)])

    def naming(self, name: str, over: Node) -> tuple[Branch, Var]:
        """The branch on which a new variable is some element of a range, if it has one."""
        require(is_on_all_objects(over), "the objects may differ", over)
        x = element(name, unfolded(over), len(self.variables), is_named=True)
        new = self.extended(Fact(claim, True) for claim in _membership(x, unfolded(over)))
        new.variables[name] = x
        return new, x

    def _add(self, fact: Fact) -> None:
        claim, truth = fact
        if claim in self.known:  # if they clash, both become facts, for `absurd` to point at
            if self.known[claim] != truth:
                self.facts += [x for x in (Fact(claim, not truth), fact) if x not in self.facts]
            return
        self.known[claim] = truth
        self._evaluate(claim)
        match fact:
            case (Apply(Word("<" | "<=" | ">" | ">=" as name), (x, Const(fmpq() as bound))), True):
                if bound == 0:
                    self.signs.append((x, 1 if ">" in name else -1))
        ways = alternatives(fact)
        is_connective = isinstance(claim, Apply) and claim.word.name in _CONNECTIVES
        if not (is_connective and len(ways) == 1):  # else its parts say it all, and take its place
            self.facts.append(fact)
        if len(ways) == 1:
            for part in ways[0]:
                self._add(part)

    def _evaluate(self, node: Node) -> None:
        if node not in self.evaluated and not isinstance(node, Lambda):
            self.work.spend(1)
            lazy = isinstance(node, Apply) and node.word.lazy
            certain = node.children[:1] if lazy else node.children
            for part in (*certain, definition_of(node)):
                if part:
                    self._evaluate(part)
            if is_word(node, "for"):
                for part in definedness.constant_parts(node):
                    self._evaluate(part)
            self.evaluated[node] = None
            if is_word(node, "where"):
                self._evaluate_choice(node)

    def _evaluate_choice(self, where: Apply) -> None:
        condition, then, otherwise = where.args
        if (truth := self.known.get(condition, self.closed(condition))) is not None:
            self._evaluate(then if truth else otherwise)

    def terms(self, *names: str) -> list[Apply]:
        """The terms made with these words that the facts need, inner ones first."""
        found = (x for x in self.evaluated if isinstance(x, Apply) and x.word.name in names)
        return [x for x in found if not x.word.opaque]

    @cached_property
    def _form_facts(self) -> set[Fact]:
        """The facts that normal forms depend on."""
        true = [x for x in self.terms("refines", "crisp") if self.known.get(x)]
        asked = [*true, *(x.args[0] for x in self.terms("where"))]
        return {Fact(x, self.known[x]) for x in asked if x in self.known}

    @cached_property
    def _form_rests_on(self) -> tuple[set[Fact], list[Apply]]:
        """Those facts, and the joins, since a new one changes the keys of its parts."""
        return self._form_facts, self.terms("join")

    @cached_property
    def form(self) -> NormalForm:
        form = NormalForm(dict(self._form_facts), self.closed, self.work)
        for node in self.evaluated:  # so that keys do not change as partitions turn up
            if node.sort is Sort.CRISP:
                form.lattice.mask(node)
        for law in self.laws:
            law(form)
            form.values.clear()
        return form

    def is_defined(self, node: Node) -> bool:
        """Whether the facts need this term, or it is made from such terms by a safe operation."""
        return node in self.evaluated or definedness.is_defined(self, node)

    @cached_property
    def needed(self) -> set[Node]:
        """The terms that the facts need, also inside their sums and at the named elements."""
        return definedness.needed(self)

    def sign(self, number: Node) -> str:
        """How a defined number evidently compares with 0."""
        value, sums = self.form.value(number), self.form.sums
        if not all(sums.is_non_negative(dict(divisor)) for divisor in value.below):
            return ""
        if sums.is_non_negative(value.above):
            return ">" if sums.is_positive(value.above) else ">="
        return ">=" if not value.below and sums.is_weight(value.above) else ""

    def is_positive(self, number: Node) -> bool:
        """Whether a defined number is evidently above 0, or each of its factors is."""
        if self.sign(number) == ">" or self.known.get(claim := word(">", number, 0)):
            return True
        if word("log2", number) in self.evaluated:
            return True
        match number:
            case Apply(Word("min" | "max", opaque=False), (_, _, *_) as args):
                return all(map(self.is_positive, args)) or self._is_in_range(claim)
            case Apply(Word("size"), (Apply(Word("union"), parts),)):
                if any(self.is_positive(word("size", S)) for S in parts):
                    return True
        match unfolded(number):
            case Apply(Word("*" | "/"), args) if all(map(self.is_positive, args)):
                return True
            case Apply(Word("**"), (base, _)) if self.is_positive(base):
                return True
        return self._is_in_range(claim)

    def truth(self, claim: Node) -> bool | None:
        """The truth of a defined claim, if it is a fact or is evident."""
        return self.known[claim] if claim in self.known else self.evident(claim)[0]

    def evident(self, claim: Node) -> tuple[bool | None, str]:
        """The truth of a defined claim, if one rule shows it, and the name of that rule."""
        if isinstance(truth := self.closed(claim), bool):
            return truth, "evaluation"
        match claim:
            case Apply(Word("negation"), (x,)):
                inside = self.truth(x)
                return (None if inside is None else not inside), ""
            case Apply(Word("refines"), (p, q)) if p.sort is q.sort is Sort.CRISP:
                return self.form.lattice.refines(p, q) or None, "lattice laws"
            case Apply(Word(">"), (x, Const(value=zero))) if zero == 0:
                return self.is_positive(x) or None, ""
            case Apply(Word(">="), (x, Const(value=zero))) if zero == 0 and self.sign(x):
                return True, ""
            case _ if _is_order(claim):
                return self._is_in_range(claim) or None, ""
            case Apply(Word("=="), (x, y)) if not definition_of(claim):
                try:
                    if x.sort in (Sort.NUMBER, Sort.MATRIX):
                        return not self.form.difference(x, y).above or None, "indexed sums"
                    comparable = x.sort is y.sort or x.sort not in PARTITIONS
                    return (comparable and self.form.key(x) == self.form.key(y)) or None, ""
                except Rejected:
                    return None, ""
        return (self.truth(inner) if (inner := definition_of(claim)) else None), ""

    def _is_in_range(self, comparison: Node) -> bool:
        """Whether a comparison follows from the signs of its terms and one simple bound."""
        bounds = (
            x
            for x, truth in self.facts
            if truth and x.free <= comparison.free and (x.size < 6 or any(map(element_of, x.free)))
        )
        try:
            wanted = self.constraint(comparison)
            for bound in (None, *filter(_is_order, bounds)):
                known = self.constraint(bound) if bound else Constraint({}, ">=")
                gap = combined([(1, wanted.polynomial), (-1, known.polynomial)])
                strict = known.relation == ">" or self.form.sums.is_positive(gap)
                if self.form.sums.is_non_negative(gap) and (strict or wanted.relation == ">="):
                    return True
        except Rejected:
            pass
        return False

    def constraint(self, comparison: Node) -> Constraint:
        """What a true comparison of numbers says, with its divisors cleared."""
        match comparison:
            case Apply(Word("<" | "<=" | ">" | ">=" | "==" as name), (x, y)):
                require(
                    x.sort is Sort.NUMBER, "only comparisons of numbers can be added up", comparison
                )
                value = self.form.difference(x, y)
                sign = self._sign_below(value.below.items()) or int(name == "==")
                require(sign, "the sign of a divisor is not known", comparison)
                sign *= -1 if "<" in name else 1
                return Constraint(combined([(sign, value.above)]), name.replace("<", ">"))
        raise Rejected("only comparisons of numbers can be added up", comparison)

    def _sign_below(self, divisors: Iterable[tuple[Divisor, int]], upto: int | None = None) -> int:
        """The sign of a product of divisors, from the first few `signs`; 0 if it is not known."""
        sign = 1
        for divisor, times in divisors:
            if times % 2 and not self.form.sums.is_non_negative(dict(divisor)):
                sign *= self._sign_of(divisor, upto)
        return sign

    def _sign_of(self, wanted: Divisor, upto: int | None) -> int:
        """A divisor is not zero, so a fact x ≥ 0 gives its sign, if it is x in lowest terms."""
        for place, (node, sign) in enumerate(self.signs[:upto]):
            value = self.form.value(node)
            if (
                value.above
                and lowest_terms(self.form.sums, value.above)[0] == wanted
                and (relative := self._sign_beside_numerator(value, place))
            ):
                return sign * relative
        return 0

    def _sign_beside_numerator(self, value: Quotient, upto: int | None = None) -> int:
        """The sign of a quotient over its numerator in lowest terms; 0 if it is not known."""
        scale = lowest_terms(self.form.sums, value.above)[1]
        turned = 1 if self.form.sums.is_non_negative(scale) else -1
        return turned * self._sign_below(value.below.items(), upto)

    def sign_of_divisor(self, number: Node) -> int:
        """1 or −1, if the facts divide by this number and tell its sign; else 0."""
        if not any(x.args[1] is number for x in self.terms("/")):
            return 0
        value = self.form.value(number)
        numerator = lowest_terms(self.form.sums, value.above)[0]
        return self._sign_below([(numerator, 1)]) * self._sign_beside_numerator(value)
