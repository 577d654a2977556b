"""Saved results stand, and altered ones do not."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import exactpart as ep
from exactpart.cli import main
from exactpart.errors import InputError, InvalidFile


def saved(claim, *parameters):
    return json.loads(json.dumps(ep.check(claim, parameters=parameters).to_json()))


@pytest.fixture(scope="module")
def proved():
    return saved("I(p, q, beta=beta) >= 0", "beta>=1")


@pytest.fixture(scope="module")
def refuted():
    return saved("H(p & q, beta=beta) == H(p, beta=beta) + H(q, beta=beta)", "beta=2,3")


@pytest.mark.parametrize(
    "arguments",
    [
        ("P(A) @ T(A) == T(A)",),
        ("H(partition('12|34')) == 1",),
        ("H(partition('12|34')) == 2",),
        ("refines(p, partition('12|3'))",),
        ("1 == 2",),
        ("n <= 3",),
        ("c**2 > 0", "rational c"),
        ("crisp(A)",),
        ("variance(x) == variance_within(A, x)", "vector x"),
        ("size(S) == n", "subset S"),
        ("H(p, phi=phi) >= 0",),
        ("w @ G(A) == w", "stochastic w(1, groups(A))"),
    ],
)
def test_a_saved_result_stands(arguments):
    assert ep.recheck(saved(*arguments)).stands


@pytest.mark.parametrize(
    "change",
    [
        {"claim": "I(p, q, beta=beta) > 0"},
        {"parameters": {"beta": "beta>0"}},
        {"parameters": {}},
        {"verdict": "refuted"},
        {"verdict": "unrefuted"},
        {"certificate": None},
        {"certificate": {"version": 1}},
        {"sides": ["1", "3"]},
        {"instance": {"n": 1, "witness": {"beta": "1/2", "p": [[1]], "q": [[1]]}}},
        {"instance": {"n": 1, "witness": {}}},
    ],
)
def test_an_altered_proof_does_not_stand(proved, change):
    assert not ep.recheck(proved | change)


@pytest.mark.parametrize(
    "change",
    [
        {"claim": "H(p & q, beta=beta) <= H(p, beta=beta) + H(q, beta=beta)"},
        {"claim": "H(p, beta=beta) == 7"},
        {"parameters": {"beta": "beta=5"}},
        {"verdict": "proved"},
        {"sides": ["1", "3"]},
        {"n": 3},
        {"n": None},
        {"n": -1},
        {"witness": {"beta": "2", "p": [[1, 2]], "q": [[1], [2]]}},
        {"witness": {"beta": "2", "p": [[1], [1, 2]], "q": [[1], [2]]}},
    ],
)
def test_an_altered_witness_does_not_stand(refuted, change):
    assert not ep.recheck(refuted | change)


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"claim": "H("}, {"verdict": "true"}, {"n": 10**9}, {"witness": []}],
)
def test_a_malformed_result_is_an_error(refuted, change):
    with pytest.raises(InputError):
        ep.recheck(refuted | change)


@pytest.mark.parametrize(("phi", "stands"), [("x", True), ("2 * x - 1", False)])
def test_a_witness_for_any_phi_is_positive_wherever_it_is_used(phi, stands):
    result = {"version": 1, "claim": "phi(1/7) > 1", "parameters": {}, "verdict": "refuted", "n": 1}
    assert ep.recheck(result | {"witness": {"phi": f"lambda x: {phi}"}}).stands is stands


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.floats() | st.text("pq12/ ", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("pq", max_size=1), inner),
    max_leaves=6,
)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(data=st.data(), value=_JSON)
def test_any_field_may_be_nonsense(proved, refuted, data, value):
    result = json.loads(json.dumps(data.draw(st.sampled_from([proved, refuted]))))
    holder = data.draw(st.sampled_from([result, result["witness"] or result["certificate"]]))
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    try:
        assert len(ep.recheck(result).replays) == 1
    except InputError as error:
        assert str(error)


def test_the_command(proved, refuted, tmp_path, capsys):
    def run(content):
        (path := tmp_path / "result.json").write_text(content)
        return main(["recheck", str(path)]), "".join(capsys.readouterr())

    open_result = ep.check("van_dongen(p, q) >= 0", max_n=2, proof=False).to_json()
    report = {"version": 1, "statements": [proved, refuted, open_result]}
    code, said = run(json.dumps(report))
    assert code == 0
    assert "1 certificate and 1 witness" in said
    assert "not replayed" in said
    report["statements"].append(refuted | {"id": "mine.eq1.sum", "n": 5})
    code, said = run(json.dumps(report))
    assert code == 1
    assert "mine.eq1.sum" in said
    for content in ("", "{", "[" * 100_000, "[]", json.dumps(open_result)):
        assert run(content)[0] == 2
    assert main(["recheck", str(tmp_path / "missing.json")]) == 2


@pytest.fixture
def printed(tmp_path, capsys):
    def run(content, *options):
        (path := tmp_path / "result.json").write_text(json.dumps(content))
        return main(["recheck", str(path), *options]), " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    "change",
    [{"rests_on": ["luck"]}, {"trusted_rule": "?"}, {"conditions": ["n > 9"]}, {"later": [1]}],
)
def test_commentary_decides_nothing_and_is_not_repeated(proved, change, printed):
    assert printed(proved | change) == printed(proved)


@pytest.mark.parametrize(
    "change",
    [
        {"parameters": {"beta": "beta>0", "note": "beta>1"}},
        {"parameters": {"beta": "beta>0", "beta ": "beta>1"}},
        {"parameters": {"b": "beta>=1"}},
        {"parameters": {"beta": "beta>=1", "c": "c>0"}},
        {"parameters": {"beta": "beta>=1", "integer": "integer beta"}},
        {"Claim": "1 == 2"},
        {"claims": ["1 == 2"]},
        {"claim_2": "1 == 2"},
        {"cl\u0430im": "1 == 2"},
        {"certificate": {"version": 1, "claim": "1 == 2"}},
    ],
)
def test_a_field_that_could_mislead_is_malformed(proved, change):
    with pytest.raises(InvalidFile, match="malformed"):
        ep.recheck(proved | change)


def test_a_report_and_a_result_cannot_be_mixed(proved):
    report = {"version": 1, "statements": [proved]}
    assert ep.recheck(report)
    for mixed in (report | {"claim": "1 == 2"}, report | {"statements": [proved | report]}):
        with pytest.raises(InvalidFile, match="malformed"):
            ep.recheck(mixed)


def test_a_field_cannot_be_given_twice(proved, tmp_path):
    (path := tmp_path / "result.json").write_text('{"claim": "1 == 2", ' + json.dumps(proved)[1:])
    with pytest.raises(InvalidFile, match="'claim' twice"):
        ep.recheck(path)


def test_a_saved_example_is_not_taken_for_a_result(tmp_path, capsys):
    main(["example", "H(p) > 1", "--format", "json"])
    (path := tmp_path / "example.json").write_text(capsys.readouterr().out)
    with pytest.raises(InvalidFile, match="not a saved result"):
        ep.recheck(path)


def test_the_claims_and_ranges_that_stand_are_printed(proved, refuted, printed):
    instance = {"n": 1, "witness": {"beta": "2", "p": [[1]], "q": [[1]]}}
    statements = [proved | {"id": "mine", "instance": instance}, refuted]
    code, said = printed(report := {"version": 1, "statements": statements})
    assert code == 0
    assert "Proved: I(p, q, beta=beta) >= 0, for beta>=1 (mine)." in said
    assert f"Refuted: {refuted['claim']}, for beta=2, 3." in said
    first = json.loads(printed(report, "--format", "json")[1])["results"][0]
    assert (first["claim"], first["parameters"]) == (proved["claim"], {"beta": "beta>=1"})


def test_a_proof_of_nothing_is_not_called_proved(printed):
    path = Path(__file__).parents[1] / "end_to_end/saved/0.1.0/proved_of_nothing.json"
    result = json.loads(path.read_text())
    assert not ep.recheck(result).replays[0].applies
    code, said = printed(result)
    assert code == 0
    assert "Proved" not in said
    assert "gives no case in which the claim is defined" in said
    assert not ep.recheck(result | {"instance": {"n": 1, "witness": {"A": [["1"]]}}})
