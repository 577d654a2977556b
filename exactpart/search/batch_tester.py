"""Testing a claim on batches of crisp cases: what `case_tester` does one case at a time."""

from collections.abc import Iterable
from itertools import islice, product
from typing import Any

import numpy as np
from flint import fmpq

from exactpart.arithmetic.deferred import searching
from exactpart.arithmetic.integers import Array
from exactpart.claims.judge import Case, Outcome, Scope
from exactpart.claims.kinds import Parameter, kind_of
from exactpart.claims.sorts import Choice, Interval
from exactpart.claims.structure import parts
from exactpart.claims.tree import Apply, Node, Var
from exactpart.exhaustive import Batch, Sweep
from exactpart.search.shards import Findings, Problem
from exactpart.search.slack import DIRECTIONS

_MAX_LISTED = 1000


def _every_value(parameter: Var) -> list[Any] | None:
    match parameter.domain:
        case Choice(options):
            return [Scope(Case(())).value(option) for option in options]
        case Interval(fmpq() as low, fmpq() as high) if low == high:
            return [low]
        case Interval(fmpq() as low, fmpq() as high, integer=True) if high - low < 50:
            return [low + i for i in range(int(high - low) + 1)]
    return None


def assignments(problem: Problem) -> tuple[list[dict[Var, Any]], bool]:
    """The values of the parameters to try, and whether they are all that there are."""
    kinds = [kind for kind in map(kind_of, problem.variables) if isinstance(kind, Parameter)]
    parameters = [kind.variable for kind in kinds]
    listed = [_every_value(x) for x in parameters]
    intervals = max(listed.count(None), 1)  # they share the number of values to try
    count = max(round(problem.budgets.parameter_values ** (1 / intervals)), 2)
    ranges = [xs or kind.representatives(count) for kind, xs in zip(kinds, listed, strict=True)]
    tried = [dict(zip(parameters, xs, strict=True)) for xs in islice(product(*ranges), _MAX_LISTED)]
    return tried, None not in listed and len(tried) < _MAX_LISTED


def sweep_of(problem: Problem, premise: Node | None = None) -> Sweep:
    tried, complete = assignments(problem)
    return Sweep(problem.claim, tried, complete=complete, premise=premise)


def first_witness(claim: Node, batches: Iterable[Batch]) -> Findings:
    """Go through the batches until one holds a witness."""
    findings = Findings()
    for batch in batches:
        record(findings, claim, batch)
        if findings.witness:
            break
    return findings


@searching()
def record(findings: Findings, claim: Node, batch: Batch) -> None:
    tally = batch.tally(claim)
    findings.counts.update(tally.counts)
    unsettled = {Outcome.UNDEFINED: tally.undefined, Outcome.UNCERTIFIED: tally.uncertified}
    findings.first_cases = {x: case for x, case in unsettled.items() if case} | findings.first_cases
    if tally.witness:
        findings.witness = findings.witness or tally.witness
    elif tally.counts[Outcome.HOLDS]:
        findings.largest_n = max(findings.largest_n, batch.n)
        _offer_tightest(findings, claim, batch, tally.held)


def _offer_tightest(findings: Findings, claim: Node, batch: Batch, held: Array) -> None:
    """For each inequality that the claim concludes, the case in which it is strict by least."""
    (premises, conclusion), *others = parts(claim)
    for part in (conclusion, *(other.conclusion for other in others if other.premises == premises)):
        if isinstance(part, Apply) and part.word.name in DIRECTIONS:
            some = np.flatnonzero(held) if premises else np.arange(len(held))
            middle, radius = batch.take(some).gap(part)
            margins = DIRECTIONS[part.word.name] * middle
            least = findings.tightest[0] if findings.tightest else np.inf
            rows = np.flatnonzero((margins < least) & (margins > 2 * radius) & held.take(some))
            if rows.size:
                best = rows[margins[rows].argmin()]
                findings.offer_tight(float(margins[best]), batch.case(some[best]))
