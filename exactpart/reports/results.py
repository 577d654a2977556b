"""The report on one claim: its verdict, with the witness, the proof or what was covered."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

from exactpart.arithmetic.conversion import number
from exactpart.checks.restatements import restates_a_rule
from exactpart.checks.results import Evidence, Result, Verdict
from exactpart.claims.abbreviations import Abbreviation
from exactpart.claims.declarations import variables_of
from exactpart.claims.judge import Case, Scope
from exactpart.claims.printer import text
from exactpart.claims.sorts import Range, Sort
from exactpart.claims.structure import parts
from exactpart.claims.tree import Apply, Const, Lambda, Node, Word, is_word
from exactpart.claims.vocabulary.printed import WrongCell, table_rows, wrong_cells
from exactpart.errors import Uncertified, Undefined, WrongShape, counted
from exactpart.kernel import TRUSTED
from exactpart.partitions.crisp import Partition
from exactpart.partitions.enumeration import all_partitions
from exactpart.partitions.fuzzy import FuzzyPartition
from exactpart.reports import plots
from exactpart.reports.binders import deciding_element, term_blocks
from exactpart.reports.caveats import caveats, shown_variables, sized_case
from exactpart.reports.document import (
    Block,
    Code,
    Equation,
    Heading,
    Paragraph,
    Picture,
    Prose,
    Report,
    Strong,
    Table,
    Value,
    joined,
)
from exactpart.reports.proofs import proof_lines, typeset

MAX_TERMS = 10
MAX_NAME = 200  # characters; a table of distances is built by a term far too long to read


@dataclass(frozen=True, repr=False)
class ResultReport(Report):
    result: Result

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.result.verdict.capitalize())
        yield from claim_blocks(self.result)
        yield from verdict_blocks(self.result)
        if self.result.case:
            yield from case_picture(self.result.case)

    def own_words(self) -> tuple[Abbreviation, ...]:
        return self.result.definitions

    def to_json(self) -> dict[str, Any]:
        return self.result.to_json()


def claim_blocks(result: Result) -> Iterator[Block]:
    """The claim, with the range of each parameter."""
    match result.node:
        case Apply(Word("rounds_to"), (exact, Const(str(printed)))):
            name = exact if len(text(exact)) <= MAX_NAME else "the exact one"
            yield Paragraph(("The claim is that this table is ", name, ", correctly rounded:"))
            columns = zip_longest(*table_rows(printed), fillvalue="")
            yield Table(None, list(zip(*columns, strict=True)))
        case claim:
            yield Equation(claim)
    yield from range_blocks(result)


def range_blocks(result: Result) -> Iterator[Block]:
    """What the user declared beside the claim: ranges and definitions."""
    if result.parameters:
        yield Paragraph(("for ", joined(map(Code, result.parameters.values()), "; ")))
    yield from definition_blocks(result.definitions)


def definition_blocks(definitions: Iterable[Abbreviation]) -> Iterator[Block]:
    if spelt := [Code(str(x)) for x in definitions]:
        yield Paragraph(("with ", joined(spelt, "; ")))


def caveat_blocks(result: Result) -> Iterator[Block]:
    yield from map(Paragraph, caveats(result))


def verdict_blocks(result: Result) -> Iterator[Block]:
    """Why the verdict is what it is, and what narrows it."""
    if result.interrupted:
        yield Paragraph((Strong("Interrupted."), " This is what had been covered by then."))
    if result.evidence:
        yield from witness_blocks(result)
        yield from _lemma_blocks(result)
        return
    if result.verdict is Verdict.UNREFUTED:
        yield Paragraph("No counterexample was found. This is a search, not a proof.")
    if result.reason:
        yield Paragraph(_sentence(result.reason))
    if result.has_empty_proof:
        yield Paragraph(
            "No case makes the claim false, but that proves nothing until one is found in which "
            "it is defined and its premise is met."
        )
    yield from caveat_blocks(result)
    yield from _lemma_blocks(result)
    if result.proof:
        yield from _instance_blocks(result)
        yield from proof_blocks(result)
    elif rows := list(_coverage(result)):
        yield Table(None, rows)
    if result.verdict is Verdict.UNREFUTED and result.tightest:
        yield Paragraph(f"The tightest case short of equality{_size(result.tightest.case)}:")
        yield from case_blocks(result.tightest.case)
        yield from _sides(result.tightest)
    yield from (Paragraph(_sentence(note)) for note in result.notes)


def _lemma_blocks(result: Result) -> Iterator[Block]:
    """The lemmas that the user offered, and what the claim owes to each."""
    if not result.using:
        return
    rows = []
    for lemma in result.using:
        is_idle = result.proof and not lemma.is_cited
        rows.append(
            (
                lemma.name,
                f"{lemma.verdict}, not needed" if is_idle else str(lemma.verdict),
                lemma.claim,
            )
        )
    yield Table(None, rows)
    if missing := [x.name for x in result.would_follow_from]:
        verb = "is" if len(missing) == 1 else "are"
        yield Paragraph(
            f"The claim would follow from {' and '.join(missing)}, which {verb} not proved."
        )


def _instance_blocks(result: Result) -> Iterator[Block]:
    """A case to which a proved claim applies, unless it plainly applies to all."""
    case = result.instance_case
    is_conditional = result.conditions or any(part.premises for part in parts(result.node))
    if case and is_conditional and (case.values or result.node.ambient):
        yield Paragraph(("It applies, for instance, with ", sized_case(case), "."))


def _sentence(words: str) -> str:
    first = words.split(" ")[0]  # a formula such as d(p, q) keeps its case
    opening = words[0].upper() if first.isalpha() and len(first) > 1 else words[0]
    return opening + words[1:].rstrip(".") + "."


def _size(case: Case) -> str:
    return f", with n = {case.n}" if case.n else ""


def witness_blocks(result: Result) -> Iterator[Block]:
    """The counterexample of a refuted claim, and what fails there."""
    assert result.evidence
    case = result.evidence.case
    if case.values or (result.node.ambient and case.n):
        yield Paragraph(f"Counterexample{size_remark(result)}")
        yield from case_blocks(case)
    yield from failure_blocks(result)
    yield from caveat_blocks(result)


def failure_blocks(result: Result) -> Iterator[Block]:
    """What fails in the counterexample."""
    assert result.evidence
    try:
        cells = misprints(result.evidence)
    except WrongShape as error:
        yield Paragraph(_sentence(str(error).partition(";")[0]))
    else:
        yield from misprint_blocks(cells) if cells else evidence_blocks(result.evidence)


def size_remark(result: Result) -> str:
    """The end of a sentence that opens with "Counterexample" or "Example"."""
    assert result.case
    least = "none has fewer objects" if result.minimal else "one with fewer objects may exist"
    remark = "the objects are fixed" if result.objects else least
    size = f" with n = {result.case.n} ({remark})" if result.case.n else ""
    return size + (":" if result.case.values else ".")


def case_blocks(case: Case) -> Iterator[Block]:
    for variable in shown_variables(case):
        yield Equation(variable, Value(case.values[variable]))


def case_picture(case: Case) -> Iterator[Block]:
    """The crisp partitions of a small case in their lattice, or else its first fuzzy one."""
    values = {x.name: case.values[x] for x in shown_variables(case)}
    marked = {name: p for name, p in values.items() if isinstance(p, Partition)}
    fuzzy = [name for name, A in values.items() if isinstance(A, FuzzyPartition)]
    if marked and not fuzzy and case.n <= plots.MAX_LATTICE:
        caption = f"The lattice of partitions for n = {case.n}, with the coarsest on top."
        yield Picture(partial(plots.plot_lattice, marked), caption)
    elif fuzzy:
        caption = f"The memberships and similarities of {fuzzy[0]}."
        yield Picture(partial(plots.plot_partition, values[fuzzy[0]]), caption)


def evidence_blocks(evidence: Evidence) -> Iterator[Block]:
    """The part of a claim that decides it in one case, and the values that go into that part."""
    case, part, _ = evidence
    scope = Scope(case)
    truth = scope.value(part)
    values = list(_sides(evidence))
    match part:
        case Apply(Word("iff"), sides):
            values = [x for side in sides for x in evidence_blocks(Evidence.of(side, case))]
        case Apply(Word("forall" | "exists" as name), (Lambda(r, body),)) if truth == (
            name == "exists"
        ):
            cases = (
                Case(case.objects, {**case.values, r: x}) for x in all_partitions(case.objects)
            )
            found = next(x for x in cases if _is(body, x, truth))
            values = [
                Equation(r, Value(found.values[r])),
                *evidence_blocks(Evidence.of(body, found)),
            ]
        case _ if element := deciding_element(part, case):
            choice, body, inner = element
            values = [Paragraph(("Take ", choice, ".")), *evidence_blocks(Evidence.of(body, inner))]
        case _:
            values += term_blocks(part, case)
    yield Paragraph(("Here ", part, " is ", str(truth).lower(), ":" if values else "."))
    yield from values


def _is(claim: Node, case: Case, truth: bool) -> bool:
    try:
        return bool(Scope(case).value(claim) == truth)
    except (Undefined, Uncertified):
        return False


def misprints(evidence: Evidence) -> list[WrongCell]:
    """The wrong cells, if what fails is a printed table. It may raise `WrongShape`."""
    match evidence.comparison:
        case Apply(Word("rounds_to"), (exact, printed), options):
            value = Scope(evidence.case).value
            return wrong_cells(value(printed), value(exact), **{k: value(x) for k, x in options})
    return []


def misprint_blocks(cells: Sequence[WrongCell]) -> Iterator[Block]:
    yield Paragraph(f"No correct rounding explains {counted(len(cells), 'cell')}:")
    rows = [(str(x.row), str(x.column), x.printed, Value(number(x.exact))) for x in cells]
    yield Table(("Row", "Column", "Printed", "Exact"), rows)


def _sides(evidence: Evidence) -> Iterator[Block]:
    """The two sides, then the terms inside them that the judge reached."""
    scope = Scope(evidence.case)
    scope.value(evidence.comparison)
    parts = (x for x in evidence.comparison.children if not isinstance(x.sort, Range))
    sides = [x for x in parts if x in scope.known]
    inner = dict.fromkeys(term for side in sides for term in _terms(side) if term not in sides)
    for node in [*sides, *inner] if len(inner) <= MAX_TERMS else sides:
        if isinstance(node, Apply) and node.sort is not Sort.TRUTH and node in scope.known:
            yield Equation(node, Value(scope.known[node]))
            yield from term_blocks(node, evidence.case)


def _terms(node: Node) -> Iterator[Node]:
    """The operands of an arithmetic expression."""
    if is_word(node, "+", "-", "*", "/", "**", "negative"):
        for child in node.args:
            yield from _terms(child)
    elif node.sort is Sort.NUMBER and not isinstance(node, Const):
        yield node


def proof_blocks(result: Result) -> Iterator[Block]:
    """The proof, and what one has to trust to accept it."""
    proof = result.proof
    assert proof
    yield typeset(proof_lines(proof, result.definitions))
    if restates_a_rule(proof):
        yield Paragraph(
            "The claim only restates a trusted rule, so this is no new evidence for it."
        )
    checked = "this and its lemmas" if set(proof.rests_on) - TRUSTED else "this"
    is_searched = result.exhaustive_to and variables_of(result.node)
    search = f" A search of every case {covered_sizes(result)} agrees." if is_searched else ""
    trusted = joined(proof.axioms, "; ")
    yield Paragraph((f"The kernel checked {checked}, trusting: ", trusted, f".{search}"))


def covered_sizes(result: Result) -> str:
    """Where every case was tried."""
    if result.objects:
        return f"on these {counted(len(result.objects), 'object')}"
    return f"with n ≤ {result.exhaustive_to}"


def search_summary(result: Result) -> str:
    """How hard the search looked, and how far it went."""
    facts = [f"{result.effort} effort"]
    if result.max_n and not result.objects:
        facts.append(f"limited to n ≤ {result.max_n}")
    elif result.largest_n > result.exhaustive_to:
        facts.append(f"some cases up to n = {result.largest_n:,}")
    if not result.exhaustive_to:
        facts.append("no size covered in full")
    return ", ".join(facts)


def _coverage(result: Result) -> Iterator[tuple[Prose, Prose]]:
    if result.exhaustive_to:
        yield "Exhaustive", f"every case {covered_sizes(result)}"
    if variables_of(result.node) or result.node.ambient:
        yield "Search", search_summary(result)
    if met := [f"{count:,} {engine}" for engine, count in result.coverage.items() if count]:
        yield "Cases that met the premise", ", ".join(met)
    for label, count in (
        ("Premise false", result.vacuous),
        ("Undefined, and skipped", result.undefined),
        ("Not certified", result.uncertified),
    ):
        if count:
            yield label, counted(count, "case")
