"""Claims as text and as Python: one tree, and one clear error for each mistake."""

import pickle

import pytest
from sympy import Matrix, Rational, log, sqrt, symbols

import exactpart as ep
from exactpart.claims.declarations import declaration, declared
from exactpart.claims.parser import parse
from exactpart.claims.printer import text
from exactpart.claims.symmetry import is_symmetric

p, q, r, A, C = ep.variables("p q r A C")


@pytest.mark.parametrize(
    ("spelt", "built"),
    [
        ("H(p & q | r, beta=3/2) <= 0.25", ep.H(p & q, given=r, beta="3/2") <= Rational(1, 4)),
        ("I(p, q | r) ≥ −1", ep.I(p, q | r) >= -1),
        ("0 <= H(p) < n", ep.all_of(ep.constant(0) <= ep.H(p), ep.H(p) < ep.n)),
        ("not crisp(A) or full(A)", ep.any_of(ep.negation(ep.crisp(A)), ep.full(A))),
        ("Z(A).T @ Z(A) == B(A)**1", ep.Z(A).T @ ep.Z(A) == ep.B(A) ** 1),
        ("forall(lambda r: refines(p, r))", ep.forall(lambda r: ep.refines(p, r))),
        ("D(A, p, 'T') != 2 / n", ep.D(A, p, "T") != 2 / ep.n),
        ("(-2)**2 == -2**2", ep.constant(-2) ** 2 == -(ep.constant(2) ** 2)),
        ("p == '12|3'", p == ep.Partition([[1, 2], [3]])),
        ("sizes(p) == [1, 2]", ep.sizes(p) == (2, 1)),
        ("T(A)[0, 1] > 0", ep.T(A)[0, 1] > 0),
        ("H(p, phi=lambda x: x**2) > 0", ep.H(p, phi=lambda x: x**2) > 0),
    ],
)
def test_text_and_python_build_one_tree_that_prints_back(spelt, built):
    node = parse(spelt)
    assert node is built.node
    assert parse(text(node)) is node
    assert pickle.loads(pickle.dumps(node)) is node


def test_a_tree_is_never_simplified():
    assert str(ep.H(p) / ep.H(p)) == "H(p) / H(p)"
    assert ep.check("H(p) / H(p) == 1", effort="quick", proof=False).undefined > 0


def test_a_name_is_a_word_when_called_and_a_variable_when_not():
    assert {x.name for x in parse("tr(B(B)) >= d(d, π) + H(sigma2)").free} == {
        "B",
        "d",
        "π",
        "sigma2",
    }


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("p <= q", "refines"),
        ("p | q == p", r"join\(p, q\)"),
        ("I(p | r, q) > 0", "only means 'given'"),
        ("A.T == A", r"T\(A\)"),
        ("H(p) <= entrpy(q)", "did you mean H.*column 9"),
        ("H(p) <= bloks(q)", "did you mean blocks"),
        ("H(p) = 1", "write =="),
        ("H(p)^2 > 0", r"write \*\*"),
        ("2H(p) > 0", r"write \*"),
        ("H(p) > 0 => p != q", "implies"),
        ("H(A) > 0", "expected a crisp partition"),
        ("H(p) + T(A) > 0", "expects .*a number"),
        ("T(A) * T(A) == T(A)", "write @"),
        ("T(A) >= 0", "min_entry"),
        ("H(p)", "expected a true-or-false claim"),
        ("vi(p) > 0", "vi expects"),
        ("H(p, alpha=2) > 0", "no option 'alpha'"),
        ("H(p, k=2) > 0", "beta or phi"),
        ("D(p, q, 'X') > 0", "one of"),
        ("H(p) > 0 # and more", "no meaning"),
        ("p.__class__ == p", "not part of the claim language"),
        ("__import__('os') == 1", "unknown name"),
        ("{x for x in p} == 1", "not part of the claim language"),
        ("(lambda: 1)() == 1", "not part of the claim language"),
        ("", "empty"),
    ],
)
def test_a_mistake_names_its_remedy(claim, advice):
    with pytest.raises(ep.InputError, match=advice):
        ep.check(claim)


@pytest.mark.parametrize(
    "claim",
    [
        "H(p) <= 9**9**9",
        "H(p) <= 1e999999",
        "(" * 5000 + "1" + ")" * 5000 + " == 1",
        "-" * 5000 + "n < 0",
        "+".join(["n"] * 20000) + " > 0",
        "forall(lambda r: " * 40 + "r == r" + ")" * 40,
        "n > 0 and " * 20000 + "n > 0",
    ],
    ids=lambda claim: claim[:12],
)
def test_a_claim_past_a_limit_is_refused(claim):
    with pytest.raises(ep.TooLarge):
        ep.check(claim)


def test_python_cannot_branch_on_a_claim():
    with pytest.raises(ep.InvalidClaim, match="all_of"):
        _ = 0 <= ep.H(p) <= 1


def test_a_rounded_float_is_refused_with_its_fraction():
    with pytest.raises(ep.InvalidNumber, match=r"Rational\(1, 3\)"):
        ep.H(p, beta=1 / 3)


def test_a_lambda_does_not_capture_an_outer_variable_of_its_name():
    outer = r
    claim = ep.forall(lambda r: ep.refines(outer, r))
    assert claim.node.free == {outer.node}
    assert ep.evaluate(claim, r="1|2") and not ep.evaluate(claim, r="12")
    assert parse(str(claim)) is claim.node


def test_sympy_values_enter_claims_from_either_side():
    assert ep.evaluate(Rational(1, 2) * ep.H(p) <= log(3) / log(2), p="1|2")
    assert ep.evaluate(Matrix([[1, 0], [0, 1]]) == ep.T(p), p="1|2")


def test_phi_may_branch_or_come_from_sympy():
    x = symbols("x")
    assert ep.H("12|3", phi=lambda t: max(t / 2, t * t)) == 1 - Rational(4, 9) - Rational(1, 6)
    assert ep.H("12|34", phi=sqrt(x)) == 1 - sqrt(2)


@pytest.mark.parametrize(
    ("given", "spelt"),
    [
        (["beta=2,3/2"], "beta=2, 3/2"),
        (["r=1..3"], "r=1, 2, 3"),
        (["1 < beta"], "beta>1"),
        (["beta>1", "beta<=2", "beta>0"], "1<beta<=2"),
        (["integer 0.5<m<4"], "integer 1<=m<=3"),
        (["c<0"], "c<0"),
        (["vector x"], "vector x"),
        (["stochastic w(1, groups(A))"], "stochastic w(1, groups(A))"),
        ({"phi": [lambda x: x**2]}, "phi=lambda x: x ** 2"),
    ],
)
def test_a_declaration_prints_back(given, spelt):
    (parameter,) = declared(given)
    assert declaration(parameter) == spelt
    assert declared(spelt) == [parameter]


@pytest.mark.parametrize(
    "bad", ["betta", "2<beta<1", "beta>H(p)", "n>3", "beta=", "beta!=1", "b=p"]
)
def test_a_bad_range_is_refused(bad):
    with pytest.raises(ep.InputError):
        ep.check("H(p, beta=beta) >= 0", parameters=[bad, "beta<1"])


@pytest.mark.parametrize(
    ("claim", "symmetric"),
    [
        ("D(p, q, 'P') <= tr(T(p) @ P(q)) + chi2(p, q)", True),
        ("Z(A).T @ Z(A) == B(A) and T(iterate(p, 2)) == T(limit(A))", True),
        ("N(p) == N(q)", False),
        ("tr(contingency(p, q)) > 0", False),
        ("T(p)[0, 0] > 0", False),
        ("G(A)[0, 0] > 0", True),
        ("refines(p, '12|3')", False),
        ("T(p) == matrix([[1, 0], [0, 1]])", False),
        ("tr(Z(p)) > 0", False),
    ],
)
def test_symmetry(claim, symmetric):
    assert is_symmetric(parse(claim)) is symmetric


def test_a_range_for_a_name_that_the_claim_lacks_is_refused():
    with pytest.raises(ep.InvalidClaim, match="betta has a range"):
        ep.check("H(p, beta=beta) >= 0", parameters="betta>1")


@pytest.mark.parametrize(
    ("claim", "advice"),
    [
        ("H(p, q) >= 0", r"H\(p & q\)"),
        ("H(p, 2) >= 0", "beta=2"),
        ("I(p, q, r) >= 0", r"I\(p, q \| r\)"),
        ("k * H(p) >= 0", "--for 'k>0'"),
        ("blocks(p) <= K", "--for 'K>0'"),
        ("m == blocks(p)", "--for 'm>0'"),
        ("min(k, n) >= 0", "--for 'k>0'"),
        ("tr(T(A) ** r) >= 1", "'integer r>=1'"),
        ("H(restrict(p, S)) >= 0", "--for 'subset S'"),
        ("all(H(s) >= 0 for s in all_partitions(S))", "--for 'subset S'"),
        ("all(H(s) >= 0 for s in all_partitions(k))", "'integer k>=1'"),
        ("variance(x) >= 0", "--for 'vector x'"),
        ("sum(abs(S) for S in blocks_of(p)) == n", r"size\(S\)"),
        ("sum(1 for S in blocks(p)) == n", r"blocks_of\(p\)"),
        ("forall(H(r) >= 0 for r in all_partitions(n))", "a generator goes in all"),
    ],
)
def test_a_natural_guess_gets_the_right_hint(claim, advice):
    with pytest.raises(ep.InvalidClaim, match=advice):
        ep.check(claim)


def test_subs_replaces_all_at_once_and_captures_nothing():
    p, r = ep.variables("p r")
    assert repr(ep.H(p | r).subs(p=r, r=p)) == "H(r | p)"
    nearest = ep.min(ep.vi(p, r) for r in ep.all_partitions(ep.n))
    assert repr(nearest.subs(p, r)) == "min(vi(r, r1) for r1 in all_partitions(n))"
    with pytest.raises(ep.InvalidClaim, match="not a variable"):
        nearest.subs(r=p)


def test_a_term_displays_as_mathematics():
    term = ep.sum(ep.size(S) ** 2 for S in ep.blocks_of(ep.variables("p")))
    assert term._repr_latex_() == r"$\sum_{S \in p} |S|^{2}$"
