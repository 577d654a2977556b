"""A sweep hands out the cases that the judge would, and forecasts their work."""

from collections import Counter
from itertools import product

import pytest

import exactpart as ep
from exactpart.claims.judge import Case, Outcome, Scope, judge
from exactpart.claims.parser import parse
from exactpart.errors import Uncertified
from exactpart.exhaustive import Sweep


def test_a_tally_counts_what_the_judge_says_of_every_case():
    claim = parse("implies(N(p) != N(q), I(p, q) / H(q) < 1)")  # not symmetric, so all are listed
    variables = sorted(claim.free, key=repr)
    expected = Counter(
        judge(claim, Scope(Case(range(1, 5), dict(zip(variables, pair, strict=True)))))
        for pair in product(ep.all_partitions(4), repeat=2)
    )
    assert len(expected) == 4
    (batch,) = Sweep(claim).of_size(4)
    tally = batch.tally(claim)
    assert +tally.counts == expected
    assert judge(claim, Scope(tally.witness)) is Outcome.FAILS


def test_a_premise_that_no_case_meets_leaves_no_batch_even_without_partitions():
    sweep = Sweep(parse("n > 0"), premise=parse("n == 2"))
    assert [len(list(sweep.of_size(n))) for n in (1, 2, 3)] == [0, 1, 0]
    assert list(sweep.sizes(5, budget=10**6)) == [2]


def test_a_premise_that_cannot_be_decided_is_not_taken_for_false():
    premise = parse("(H(p) + log2(3)) ** 1001 == (H(p) + log2(3)) ** 1001")
    with pytest.raises(Uncertified):
        list(Sweep(premise, premise=premise).of_size(2))


def test_the_shares_of_a_size_are_its_cases():
    sweep = Sweep(parse("H(p & q & r) >= 0"))
    shares = [sum(map(len, sweep.share_of_size(7, i, 3))) for i in range(3)]
    assert min(shares) > 0
    assert sum(shares) == sum(map(len, sweep.of_size(7)))


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("gini(p) < 1", 40),
        ("misclassification(p, q) < 1", 6),
        ("max(tr(M.T @ contingency(p, q)) for M in matchings(p, q)) <= n", 5),
        ("vi(p, r) <= vi(p, q) + vi(q, r)", 7),
    ],
)
def test_the_forecast_is_within_a_few_times_the_work(text, n):
    sweep = Sweep(claim := parse(text))
    for size in range(max(n - 3, 1), n + 1):
        forecast, before = sweep.forecast(size), sweep.work
        for batch in sweep.of_size(size):
            batch.tally(claim)
    assert 1 / 4 < forecast / (sweep.work - before) < 4


@pytest.mark.parametrize("variable", ["n", "blocks(p)"])
def test_long_numbers_on_the_way_to_a_short_one_count_as_work(variable):
    def work(exponent):
        power = f"(3 + {variable})**{exponent}"
        sweep = Sweep(claim := parse(f"any({power} > j for j in range(1, 3))"))
        (batch,) = sweep.of_size(1)
        batch.tally(claim)
        return sweep.work

    assert work(10**6) > 100 * work(2)


@pytest.mark.parametrize("kind", "RTP")
def test_the_distance_on_arrays_is_the_judges(kind):
    term = parse(f'D(p & q, join(q, r), "{kind}") + D(p, q, "{kind}") / 7')
    for batch in Sweep(term).of_size(4):
        expected = [Scope(batch.case(row)).value(term) for row in range(len(batch))]
        assert batch.values(term) == expected
