"""Judging cases one at a time on a budget of work, each distinct case once.

>>> from exactpart.claims.parser import parse
>>> tester = CaseTester(Problem(parse("n < 5")), "example")
>>> tester.score(Case(range(3))), tester.fails(Case(range(5))), tester.findings.witness.n
(2.0, True, 5)
"""

from collections.abc import Hashable
from math import inf
from random import Random

from exactpart.arithmetic.deferred import searching
from exactpart.claims.cost import BUILDING, SECOND, case_cost, cost
from exactpart.claims.judge import Case, Outcome
from exactpart.claims.structure import parts
from exactpart.search.case_edits import case_key
from exactpart.search.shards import Findings, Problem
from exactpart.strategies.premises import Recipe


class CaseTester:
    """The cases that one search has tried, and the work that they took."""

    def __init__(self, problem: Problem, stream: object) -> None:
        self.problem, self.findings = problem, Findings()
        self.random = Random(f"{problem.seed}/{stream}")
        self.recipes = [Recipe(problem.variables, part) for part in parts(problem.claim)]
        self.spent = 0
        self.repeats = 0  # how many cases in a row had been tried before
        self._known: dict[Hashable, tuple[Outcome, float]] = {}

    def judged(self, case: Case) -> tuple[Outcome, float]:
        """What becomes of the claim, and a score that is lower the closer it comes to failing.

        Exact ties score badly: they are mostly degenerate cases, from which no path leads on.
        """
        self.spent += BUILDING + 4 * case.n * len(case.values)
        self.repeats += 1
        if (key := case_key(case)) not in self._known:
            work = case_cost(self.problem.claim, case)
            if work > max(SECOND, 10 * cost(self.problem.claim, case.n)):
                return Outcome.UNCERTIFIED, inf  # too many groups to be worth it; not recorded
            self.repeats = 0
            before = self.findings.extra_work
            with searching():
                outcome, margin = self.findings.try_case(self.problem.claim, case)
            self.spent += work + self.findings.extra_work - before
            self._known[key] = outcome, -inf if outcome is Outcome.FAILS else margin or inf
        return self._known[key]

    def score(self, case: Case) -> float:
        return self.judged(case)[1]

    def fails(self, case: Case) -> bool:
        return self.judged(case)[0] is Outcome.FAILS
