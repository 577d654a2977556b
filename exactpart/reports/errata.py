"""Errata for a paper's author: the place, the claim, a counterexample and the correction."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from exactpart.checks.verify import Checked
from exactpart.claims.judge import Scope
from exactpart.claims.sorts import PARTITIONS, Sort
from exactpart.claims.terms import Term, operate
from exactpart.claims.tree import Apply, Const, Node, Var, is_word, key_of, walk
from exactpart.errors import counted
from exactpart.partitions.crisp import Partition
from exactpart.reports.caveats import shown_variables
from exactpart.reports.document import (
    Block,
    Code,
    Equation,
    Heading,
    Paragraph,
    Prose,
    Steps,
    Strong,
    Table,
    Value,
    joined,
)
from exactpart.reports.failures import Failure, typeset_value
from exactpart.reports.results import claim_blocks, failure_blocks
from exactpart.reports.reviews import Category, Fault, Review, extent, outcome, ranges, shown_result

_MEANINGS = {
    Category.ERROR: "These are false as the paper states them.",
    Category.MISPRINT: "What is meant is clear from the context.",
    Category.TRANSCRIPTION: "These are false in our copy, and may be right in the original.",
    Category.READING: "These hold under another reading, and we do not count them as errors.",
}


def errata(review: Review, level: int) -> Iterator[Block]:
    """Under headings of this level, one for each kind of fault."""
    yield from _examples(review)
    for category in Category:
        if faults := review.faults(category):
            yield Heading(category, level)
            if review.is_built_in:
                yield Paragraph(_MEANINGS[category])
            for number, fault in enumerate(faults, 1):
                yield Heading(f"{number}. {fault.places}", level + 1)
                yield from _fault(review, fault)
    if review.is_whole and review.paper.remarks:
        yield Heading("Smaller points", level)
        yield Paragraph("These come from reading alone, and were not checked by the program.")
        yield Steps([(Strong(f"{x}."), " ", review.sentence(y)) for x, y in review.paper.remarks])


def _examples(review: Review) -> Iterator[Block]:
    """The paper's own partitions, which counterexamples then only name."""
    for name, example in review.paper.examples.items():
        yield Paragraph(("For reference, ", review.sentence(name), " is"))
        yield Equation(Value(example))


def tally(review: Review) -> str:
    """How many faults there are of each kind, and how many statements they make false."""
    sentences = []
    for category in Category:
        if faults := review.faults(category):
            count = sum(len(fault.statements) for fault in faults)
            spread = f", in {counted(count, 'statement')}" if count > len(faults) else ""
            sentences.append(f"{category}: {len(faults)}{spread}.")
    return " ".join(sentences) or "No statement was refuted."


def _fault(review: Review, fault: Fault) -> Iterator[Block]:
    if fault.sentence:
        yield Paragraph(review.sentence(fault.sentence))
    for erratum in fault.statements:
        statement = erratum.statement
        place = f" in {statement.place}" if fault.places != statement.place else ""
        note = statement.note if statement.cause else ""
        yield _lead(review, erratum, f"Claimed{place}", statement.says, note)
        if not _is_table(statement.claim):
            yield Equation(review.claim(statement))
        yield from _counterexample(review, erratum)
        if correction := review.correction(erratum):
            yield _lead(review, correction, "Correction", statement.brief)
            if _is_table(correction.statement.claim):
                yield from (x for x in claim_blocks(correction.result) if isinstance(x, Table))
            elif review.claim_text(correction.statement) != review.claim_text(statement):
                yield Equation(review.claim(correction.statement))  # else only a range changes
        elif statement.brief:
            yield Paragraph((Strong("Correction."), " ", review.sentence(statement.brief)))


def _lead(review: Review, checked: Checked, label: str, *sentences: str) -> Paragraph:
    """What comes before a claim: its id or the evidence for it, its ranges, and its words."""
    statement, result = checked
    remark = Code(statement.id) if result.case else _evidence_for(checked)
    words = [review.sentence(x) for x in sentences if x]
    if _is_table(statement.claim):
        words.append((review.claim(statement), ".") if result.case else "The table should read:")
    opening = Strong(label), " (", remark, ranges(result, "; for "), ")."
    return Paragraph(joined([opening, *words], " "))


def _is_table(claim: Node) -> bool:
    return is_word(claim, "rounds_to")


def _evidence_for(checked: Checked) -> Prose:
    found = outcome(checked)
    return f"only searched: {extent(checked.result)}" if found == "unrefuted" else found


def _counterexample(review: Review, erratum: Checked) -> Iterator[Block]:
    result = shown_result(erratum)
    assert result.case
    if _is_table(result.node):
        yield from failure_blocks(result)
        return
    case = result.case
    given = [_given(review, x, case.values[x]) for x in shown_variables(case)]
    if review.paper.notation:  # it may hide a constant on which the failure depends
        given += _constant_options(result.node)
    has_objects = result.node.ambient or any(x.sort in PARTITIONS for x in case.values)
    if case.n and has_objects and not result.objects:
        given = [(counted(case.n, "object"), ", with " if given else "", joined(given))]
    opening = ("Take ", joined(given), ". Then ") if given else "Here "
    failure = Failure(Scope(case), partial(review.typeset, statement=erratum.statement))
    sentence = opening, failure.why(result.node), "."
    yield Paragraph((Strong("Counterexample."), " ", review.typeset(sentence, erratum.statement)))


def _given(review: Review, variable: Var, value: Any) -> Prose:
    for words, example in review.paper.examples.items():
        if key_of(example) == key_of(value):
            return variable, " ", review.sentence(words)
    is_matrix = variable.sort is Sort.FUZZY and not isinstance(value, Partition)
    name = operate("Z", Term(variable)) if is_matrix else variable
    return name, " = ", typeset_value(value, variable.sort)


def _constant_options(claim: Node) -> list[Prose]:
    """Such as k = 1, for each option that has one value throughout."""
    options = dict.fromkeys(pair for x in walk(claim) if isinstance(x, Apply) for pair in x.options)
    names = [name for name, _ in options]
    return [
        (Var(name, Sort.NUMBER), " = ", value)
        for name, value in options
        if isinstance(value, Const) and value.sort is Sort.NUMBER and names.count(name) == 1
    ]
