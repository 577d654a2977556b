"""Following the `hints` of an argument. The `tableau` proves what each leaves unsaid.

>>> from exactpart.claims.parser import parse
>>> from exactpart.provers import prove
>>> square = Termwise("for S in blocks_of(p)", By("a square is not negative", "size(S) - 2"))
>>> claim = parse("sum(size(S) ** 2 for S in blocks_of(p)) >= 4 * (n - blocks(p))")
>>> "adding up" in prove(claim, hints=[square]).proof.rests_on
True
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from exactpart.claims.generators import For, If, for_each, only_if, yielding
from exactpart.claims.printer import text
from exactpart.claims.tree import Apply, Lambda, Node, Var, Word, bind, is_word, substitute
from exactpart.kernel import Branch, Fact, Rejected, apply, unfolded, word
from exactpart.lemmas import By, Have, Hint, Induct, Rewrite, Step, Take, Termwise, Unfold
from exactpart.provers.binders import bound_variables, new_names, quantified
from exactpart.provers.iterates import induction
from exactpart.provers.linear import premises

if TYPE_CHECKING:
    from exactpart.provers.tableau import Tableau

Steps: TypeAlias = list[dict[str, Any]] | None
Rest: TypeAlias = Callable[[Branch], Steps]

HINTED = "hinted"  # marks a gap between hints, which the tableau must fill with no more of them


class Inside(NamedTuple):
    """The inside of a sum: a branch on which its variables are named, and its conditions hold."""

    branch: Branch
    clauses: tuple[For | If, ...]
    body: Node

    def generator(self, body: Node) -> Node:
        """The generator of a term in those variables."""
        rest = yielding(body)
        for clause in reversed(self.clauses):
            if isinstance(clause, If):
                rest = only_if(clause.condition, rest)
            else:
                rest = for_each(clause.range, _function_of(clause.variable, rest))
        return rest

    @property
    def spelling(self) -> str:
        return " ".join(
            f"if ({text(x.condition)})"
            if isinstance(x, If)
            else f"for {x.variable.name} in {text(x.range)}"
            for x in self.clauses
        )


def _function_of(x: Var, body: Node) -> Lambda:
    return bind(x.name, x.sort, lambda y: substitute(body, {x: y}))


def inside(branch: Branch, generator: Node) -> Inside:
    clauses: list[For | If] = []
    while True:
        match unfolded(generator):
            case Apply(Word("for"), (over, Lambda(variable, rest))):
                branch, x = branch.naming(new_names(branch, [variable])[0], over)
                generator = substitute(rest, {variable: x})
                clauses.append(For(x, unfolded(over)))
            case Apply(Word("if"), (condition, generator)):
                branch = branch.supposing(condition)
                clauses.append(If(condition))
            case other:
                return Inside(branch, tuple(clauses), other.children[0])


def follow(
    tableau: Tableau, branch: Branch, hints: Sequence[Hint], last: Rest | None = None
) -> Steps:
    """Steps that close the branch: those of the hints, and then the `last`, or the tableau's."""
    if any(branch.known[claim] != truth for claim, truth in branch.facts):
        return tableau.close(branch)  # it is absurd already
    if not hints:
        return (last or tableau.close)(branch)
    rest = partial(follow, tableau, hints=hints[1:], last=last)
    match hint := hints[0]:
        case By():
            return _cite(tableau, branch, hint.rule, [_read(branch, x) for x in hint.args], rest)
        case Have():
            return _have(tableau, branch, _read(branch, hint.claim), hint.hints, rest)
        case Step(step=step):
            latest = {"fact": len(branch.facts) - 1} if step.get("fact") == -1 else {}
            return _then(branch, step | latest, rest)
        case Rewrite():
            claim = _read(branch, hint.equation)
            rewritten = partial(_rewrite, equation=claim, expand=hint.expand, rest=rest)
            return _have(tableau, branch, claim, hint.hints, rewritten)
        case Induct():
            return follow(tableau, branch, induction(branch, hint), rest)
        case Take():
            place = max(k for k, x in enumerate(branch.facts) if quantified(x, universal=False))
            return _then(branch, {"step": "introduce", "fact": place, "names": [*hint.names]}, rest)
        case Unfold():
            step = {"step": "rewrite", "fact": len(branch.facts), "expand": True}
            rewritten = partial(_then, step=step, rest=rest)
            return _cite(tableau, branch, "definition", [_read(branch, hint.term)], rewritten)
        case Termwise():
            claim, inner = _termwise(branch, hint)
            if hint.strictly:
                rest = partial(_cite, tableau, rule="one term of a sum", args=[claim], rest=rest)
            added = partial(_cite, tableau, rule="adding up", args=[claim], rest=rest)
            return _have(tableau, branch, claim, inner, added)


def _read(branch: Branch, spelt: str) -> Node:
    return branch.parse(spelt, tuple(branch.variables.values()))


def _then(branch: Branch, step: dict[str, Any], rest: Rest) -> Steps:
    [after], _ = apply(branch, step)
    steps = rest(after)
    return None if steps is None else [step, *steps]


def _rewrite(branch: Branch, equation: Node, rest: Rest, *, expand: bool) -> Steps:
    place = branch.facts.index(Fact(equation, True))
    return _then(branch, {"step": "rewrite", "fact": place, "expand": expand}, rest)


def _have(
    tableau: Tableau, branch: Branch, claim: Node, hints: Sequence[Hint], rest: Rest
) -> Steps:
    if branch.known.get(claim):
        return rest(branch)
    step = {"step": "cases", "on": text(claim)}
    (false, true), _ = apply(branch, step)
    if generator := quantified(Fact(claim, False), universal=False):
        hints = [Take(*new_names(branch, bound_variables(generator))), *hints]
    is_small = not hints and is_word(claim, "<", "<=", ">", ">=")
    close = partial(tableau.close, done=frozenset({"termwise", HINTED}))  # none calls itself
    proof = (is_small and tableau.lemma(branch, claim)) or follow(tableau, false, hints, close)
    if proof is None:
        raise Rejected("no proof was found", claim)
    steps = rest(true)
    return None if steps is None else [{**step, "cases": [proof, steps]}]


def _cite(tableau: Tableau, branch: Branch, rule: str, args: list[Node], rest: Rest) -> Steps:
    for premise in premises(branch.instance(rule, tuple(args)))[0]:
        if not branch.truth(premise):
            return _have(
                tableau, branch, premise, (), lambda x: _cite(tableau, x, rule, args, rest)
            )
    return _then(branch, {"step": "rule", "rule": rule, "with": [text(x) for x in args]}, rest)


def _termwise(branch: Branch, hint: Termwise) -> tuple[Node, list[Hint]]:
    """The claim about all the terms, and the hints that prove it."""
    scope = inside(branch, _read(branch, f"sum(0 {hint.clauses})").children[0])
    hints, read = list(hint.hints), partial(_read, scope.branch)
    match last := hints[-1]:
        case By():
            claim = premises(scope.branch.instance(last.rule, tuple(map(read, last.args))))[1]
        case Have():
            claim = read(last.claim)
            hints[-1:] = hints[-1:] if hint.weight else last.hints
        case _:
            raise Rejected("the last hint must give an inequality")
    if hint.weight:
        assert isinstance(claim, Apply)
        less, more = claim.args if "<" in claim.word.name else reversed(claim.args)
        hints.append(By("scaling", hint.weight, text(less), text(more)))
        claim = word("<=", *(word("*", read(hint.weight), side) for side in (less, more)))
    return word("all", scope.generator(claim)), hints
