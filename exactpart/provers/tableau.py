"""The search for a certificate: take the facts apart, and close each branch that is left.

On each branch it looks for an absurd fact; else makes the first move that the `tactics` suggest;
else, at a leaf, makes each attempt in turn to add up a contradiction from the `supply`.

>>> from exactpart.claims.parser import parse
>>> from exactpart.kernel import WorkLimit, openings
>>> from exactpart.lemmas import LIBRARY
>>> claim = parse("refines(p & q, p) and H(p) >= 0")
>>> [(_, branch)] = openings(claim, WorkLimit(10_000), LIBRARY.statements)
>>> [split] = Tableau().close(branch)
>>> split["step"], [steps[0]["step"] for steps in split["cases"]]
('split', ['absurd', 'add'])
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

from exactpart.claims.printer import text
from exactpart.claims.sorts import Sort
from exactpart.claims.tree import Apply, Node, is_word
from exactpart.kernel import Branch, Fact, Rejected
from exactpart.lemmas import Hint
from exactpart.provers import (
    block_counts,
    chance,
    extremes,
    iterates,
    logarithms,
    nonlinear,
    spaces,
    tactics,
    termwise,
)
from exactpart.provers.guided import HINTED, follow
from exactpart.provers.linear import Leaf, Offer, citation, combination, cut, premises
from exactpart.provers.shannon_type import NOT_SHANNON, is_beyond_shannon
from exactpart.provers.supply import Supply
from exactpart.provers.tactics import Done, StepJson, first_move

Steps: TypeAlias = list[StepJson] | None

_MAX_QUESTIONS = 3  # about the signs of factors, on the way to a branch
_MAX_LEMMA_DEPTH = 2
_MAX_MISSES = 2  # searches for a termwise argument that find none


class Tableau:
    """Never goes back on a move, so one open branch ends the search."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self.depth = 0  # of lemmas within lemmas
        self.misses = 0

    def close(self, branch: Branch, done: Done = frozenset()) -> Steps:
        if step := tactics.absurdity(branch):
            return [step]
        if self.depth:
            return self._quickly(branch, done)
        if absurd := chance.zero_divisor(branch):
            return absurd
        if move := first_move(branch, done, [chance.moves]):
            return self._then(*move)
        for sign in tactics.signs_of_divisors(branch):
            if sign not in done:
                done |= {sign}
                if proof := self.lemma(branch, sign):
                    rest = self.close(branch.extended([Fact(sign, True)]), done)
                    return rest and cut(sign, proof, rest)
        if move := first_move(branch, done, tactics.EARLY):
            return self._then(*move)
        return extremes.refutation(branch, quick=False) or self._at_leaf(self._leaf(branch), done)

    def _quickly(self, branch: Branch, done: Done) -> Steps:
        """For a lemma: the early moves, and the cheapest attempts."""
        if move := first_move(branch, done, tactics.EARLY):
            return self._then(*move)
        if steps := extremes.refutation(branch, quick=True):
            return steps
        supply = Supply(self._leaf(branch), quick=True)
        if found := supply.combination():
            return self._added(branch, "add", found, done)
        return self._multiplied(branch, supply.products())

    def _at_leaf(self, leaf: Leaf, done: Done) -> Steps:
        """The attempts, the cheapest first."""
        branch, supply = leaf.branch, Supply(leaf, quick=False)
        if steps := self._argued(branch, done, iterates.arguments):
            return steps
        if found := supply.combination():
            return self._added(branch, "add", found, done)
        if steps := block_counts.refutation(leaf) or self._argued(
            branch, done, logarithms.arguments
        ):
            return steps
        if move := first_move(branch, done, [partial(block_counts.strict_refinements, leaf)]):
            return self._then(*move)
        if (refutation := supply.products()).total:
            return self._multiplied(branch, refutation)
        if steps := self._termwise(leaf, supply.offered, done):
            return steps
        asked = sum(isinstance(key, _Question) for key in done)
        if refutation.question and asked < _MAX_QUESTIONS:
            step = {"step": "cases", "on": text(refutation.question)}
            return self._taken(step, done | {_Question(refutation.question)}, branch)
        steps = self._with_equations(leaf, supply.offered, done)
        if steps is None and NOT_SHANNON not in self.notes and is_beyond_shannon(leaf):
            self.notes.append(NOT_SHANNON)
        return steps

    def _leaf(self, branch: Branch) -> Leaf:
        return Leaf(branch, cache(lambda claim: self.lemma(branch, claim) is not None))

    def _multiplied(self, branch: Branch, found: nonlinear.Refutation) -> Steps:
        return self._after(found.premises, branch, found.steps) if found.total else None

    def _argued(
        self, branch: Branch, done: Done, *sources: Callable[[Branch], Iterator[list[Hint]]]
    ) -> Steps:
        """By the first argument that works. Each source of them is asked once on a branch."""
        for source in () if HINTED in done else sources:
            if source not in done:
                done |= {source}
                for hints in source(branch):
                    with suppress(Rejected):
                        if steps := follow(self, branch, hints, partial(self.close, done=done)):
                            return steps
        return None

    def _termwise(self, leaf: Leaf, offered: list[Offer], done: Done) -> Steps:
        """By facts about the terms of the sums. Each source of them is asked once on a branch."""
        if "termwise" in done or self.misses >= _MAX_MISSES:
            return None
        key = "preparation"
        if key in done or not (hints := termwise.preparation(leaf)):
            key, hints = "termwise", termwise.argument(leaf, offered)
            self.misses += not hints
        try:
            rest = partial(self.close, done=done | {key})
            return follow(self, leaf.branch, hints, rest) if hints else None
        except Rejected:
            return None

    def _with_equations(self, leaf: Leaf, offered: list[Offer], done: Done) -> Steps:
        """The moves that teach the normal form a new identity, or that reduce a goal to one."""
        branch = leaf.branch
        key = ("vanish", 1) if ("vanish", 0) in done else ("vanish", 0)  # twice at most
        if key not in done and (found := combination(offered, leaf.sums, vanishing=True)):
            return self._added(branch, "vanish", found, done | {key})
        if move := first_move(branch, done, tactics.LATE):
            return self._then(*move)
        for name, args in tactics.reductions(leaf):
            finish = partial(self._taken, {"step": "rule", **citation(name, *args)}, done)
            if proof := self._after(premises(branch.instance(name, args))[0], branch, finish):
                return proof
        return self._argued(branch, done, *spaces.SOURCES)

    def lemma(self, branch: Branch, claim: Node) -> Steps:
        """A proof of a small claim about numbers, from the facts that are as small."""
        if self.depth >= _MAX_LEMMA_DEPTH or branch.truth(claim) is False:
            return None
        if is_word(claim, "all") and not branch.truth(claim):
            return nonlinear.each_is_a_square(branch.extended([Fact(claim, False)]), claim)
        if isinstance(claim, Apply) and claim.args[0].sort is not Sort.NUMBER:
            return [] if branch.truth(claim) else None
        self.depth += 1
        try:
            passed = frozenset(key for tactic in tactics.EARLY for key, _ in tactic(branch))
            return self.close(branch.extended([Fact(claim, False)]), passed)
        finally:
            self.depth -= 1

    def _then(self, step: StepJson, cases: list[Branch], done: Done) -> Steps:
        proofs = []
        for case in cases:
            if (proof := self.close(case, done)) is None:
                return None
            proofs.append(proof)
        return [step, *proofs[0]] if len(cases) == 1 else [{**step, "cases": proofs}]

    def _taken(self, step: StepJson, done: Done, branch: Branch) -> Steps:
        cases = tactics.tried(branch, step)
        return None if cases is None else self._then(step, cases, done)

    def _after(
        self,
        lemmas: Sequence[Node],
        branch: Branch,
        rest: Callable[[Branch], Steps],
    ) -> Steps:
        """Prove the lemmas, then the rest."""
        if not lemmas:
            return rest(branch)
        claim = lemmas[0]
        if branch.truth(claim):
            return self._after(lemmas[1:], branch, rest)
        proof = self.lemma(branch, claim)
        after = proof and self._after(lemmas[1:], branch.extended([Fact(claim, True)]), rest)
        return proof and after and cut(claim, proof, after)

    def _added(
        self, branch: Branch, name: str, found: list[tuple[Any, Offer]], done: Done
    ) -> Steps:
        step = {"step": name, "terms": [{"weight": str(x), "of": c.spelling()} for x, c in found]}

        finish = partial(self._taken, step, done) if name == "vanish" else lambda _: [step]
        return self._after([x for _, offer in found for x in offer.lemmas], branch, finish)


class _Question(NamedTuple):
    claim: Node
