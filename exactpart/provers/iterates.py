"""Arguments about the powers of a matrix, for every exponent.

The first turns Z·Gᵏ into Tᵏ·Z, which is symmetric in its objects, and collects the powers of each
matrix. The others are inductions.

>>> from exactpart.claims.parser import parse
>>> from exactpart.claims.declarations import declared
>>> from exactpart.provers import prove
>>> claim = parse("P(A) ** r == P(A)", declared(["integer r>=1"]))
>>> "induction" in prove(claim).proof.rests_on
True
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import NamedTuple

from flint import fmpq

from exactpart.claims.printer import text
from exactpart.claims.sorts import Interval, Sort
from exactpart.claims.tree import Apply, Const, Node, Var, is_word, substitute
from exactpart.kernel import (
    ONE_BLOCK,
    Branch,
    Fact,
    Rejected,
    apply,
    is_whole,
    word,
)
from exactpart.lemmas import By, Have, Hint, Induct, Rewrite
from exactpart.provers.linear import premises
from exactpart.provers.matrices import linked

_ONCE: Node = Const(fmpq(1), Sort.NUMBER)
_MAX_COLLECTED = 12
_FIXED = "powers of T fix what T fixes"


def arguments(branch: Branch) -> Iterator[list[Hint]]:
    if powers := _powers(branch):
        with suppress(Rejected):
            yield _collected(branch, is_fixed=False)
            if _chains(branch):
                yield _collected(branch, is_fixed=True)
        for r in branch.variables.values():
            if _least(r) is not None and any(r in x.args[1].free for x in powers):
                yield [Induct(r.name)]
                yield [Induct(r.name, on_left=False)]


def induction(branch: Branch, hint: Induct) -> list[Hint]:
    """What the hint stands for."""
    r = branch.variables[hint.parameter]
    hints: list[Hint] = [
        Have(f"{r.name} > {_least(r)}", Rewrite(f"{r.name} == {_least(r)}")),
        By("whole numbers", r.name, str(_least(r))),
    ]
    expansions: list[Hint] = []
    for M, k in (x.args for x in _powers(branch) if r in x.args[1].free):
        before = substitute(k, {r: word("-", r, 1)})
        rest = Const(branch.form.difference(k, before).rational or fmpq(1), Sort.NUMBER)
        hints.append(_is_exponent(before))
        args = (M, rest, before) if hint.on_left else (M, before, rest)
        expansions += _Law("adding exponents", args).hints(branch, expand=True)
    return [*hints, *expansions, By("induction", r.name)]


def _least(x: Var) -> fmpq | None:
    match x.domain:
        case Interval(fmpq() as low, integer=True) as values:
            return fmpq(low.ceil()) + (fmpq(low.ceil()) not in values)
    return None


def _powers(branch: Branch) -> list[Apply]:
    """The powers of matrices that the normal form cannot multiply out."""
    powers = (x for x in branch.terms("**") if x.sort is Sort.MATRIX and is_whole(x.args[1]))
    return [x for x in powers if branch.form.value(x.args[1]).rational is None]


def _is_exponent(k: Node) -> Hint:
    return Have(text(word(">=", k, 0)))


def expands(branch: Branch, equation: Node) -> bool:
    """Whether to rewrite towards the longer side, since only that replaces an unknown power."""
    if not _powers(branch):
        return False
    side = [x for x in equation.children if _powers_in(branch, [x])][:1]
    before = set(_powers_in(branch, side))
    return bool(before) and before <= set(_powers_in(_granted(branch, equation), side))


def _granted(branch: Branch, equation: Node, *, expand: bool = False) -> Branch:
    """The branch that rewriting would leave, if the equation were proved."""
    branch = branch.supposing(equation)
    place = branch.facts.index(Fact(equation, True))
    return apply(branch, {"step": "rewrite", "fact": place, "expand": expand})[0][0]


class _Law(NamedTuple):
    """An equation that a rule gives, to rewrite with."""

    rule: str
    args: tuple[Node, ...]

    def equation(self, branch: Branch) -> Node:
        return premises(branch.instance(self.rule, self.args))[1]

    def hints(self, branch: Branch, *, expand: bool = False) -> list[Hint]:
        rewrite = Rewrite(text(self.equation(branch)), expand=expand)
        return [By(self.rule, *map(text, self.args)), rewrite]


def _collected(branch: Branch, *, is_fixed: bool) -> list[Hint]:
    """Go from G to T, and multiply the powers. If Z `is_fixed` by T, that is proved on the way."""
    hints, trial = [_is_exponent(x.args[1]) for x in _powers(branch)], branch
    for M, k in _chains(branch):
        hints += _bounds(branch, M, k)
        for law in _through_objects(branch, M, k, is_fixed=is_fixed):
            expand = expands(trial, law.equation(trial))
            hints += law.hints(trial, expand=expand)
            trial = _granted(trial, law.equation(trial), expand=expand)
    for _ in range(_MAX_COLLECTED):
        if not (product := _product(branch, trial)):
            break
        hints += [_is_exponent(word("+", *product.args[1:])), *product.hints(trial)]
        trial = _granted(trial, product.equation(trial))
    return hints


def _chains(branch: Branch) -> list[tuple[Apply, Node]]:
    """The base and the exponent of each unknown power of a G or a T."""
    chains = branch.terms("G", "T")
    return [(M, x.args[1]) for x in _powers(branch) for M in chains if x.args[0] is M]


def _bounds(branch: Branch, M: Apply, k: Node) -> Iterator[Hint]:
    [A] = M.args
    if branch.terms("rank") and branch.known.get(word("full", A)):
        yield By("iterates keep the rank", text(A), text(k))
    if branch.terms("min_entry"):
        yield By(f"powers of {M.word.name} have no negative entry", text(A), text(k))
    if (A in linked(branch) or branch.terms("tr")) and branch.truth(word(">=", k, 1)):
        yield By("the trace of a later power", text(A), text(k))


def _through_objects(branch: Branch, M: Apply, k: Node, *, is_fixed: bool) -> Iterator[_Law]:
    [A] = M.args
    parts = word("components", A)
    yield _Law(_FIXED, (A, A if is_fixed else ONE_BLOCK, k))
    if word("Z", parts) in branch.evaluated:
        yield _Law(_FIXED, (A, parts, k))
    if M.word.name == "G":
        yield _Law("powers of G and of T", (A, k))


def _powers_in(branch: Branch, terms: Iterable[Node]) -> list[Apply]:
    products = [x for term in terms for x in branch.form.value(term).above]
    nodes = dict.fromkeys(branch.form.sums.symbols[s].node for x in products for s, _, _ in x)
    powers = (x for x in nodes if is_word(x, "**"))
    return [x for x in powers if x.sort is Sort.MATRIX]


def _product(branch: Branch, trial: Branch) -> _Law | None:
    """A law Mᵏ·Mᵐ = Mᵏ⁺ᵐ that shortens, on the trial, something that the branch compares."""
    sides = [x for claim, _ in branch.facts for x in claim.children]
    sides += [  # a partition refines its next iterate by the weights G
        word("@", word("Z", x.args[0]), G)
        for x in branch.terms("refines")
        for G in branch.terms("G")
        if branch.form.groups(x.args[0]) == branch.form.value(G).shape[0]
    ]
    sides = [x for x in sides if x.sort in (Sort.NUMBER, Sort.MATRIX)]
    powers = [x.args for x in _powers_in(trial, sides)]
    products = [(M, k, _ONCE) for M, k in powers]
    products += [(M, k, m) for (M, k), (K, m) in combinations_with_replacement(powers, 2) if M is K]
    for law in (_Law("adding exponents", args) for args in products):
        after = _granted(trial, law.equation(trial))
        if _length(after, sides) < _length(trial, sides):
            return law
    return None


def _length(branch: Branch, terms: list[Node]) -> int:
    return sum(len(x) for term in terms for x in branch.form.value(term).above)
