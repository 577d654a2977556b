"""The steps of a certificate. Each turns a `Branch` into the branches that are left to close, and
reports what it used. Every counterexample on the first lies on one of the others.

>>> from exactpart.claims.parser import parse
>>> from exactpart.kernel import WorkLimit, openings
>>> [(_, branch)] = openings(parse("refines(p & q, p)"), WorkLimit(10_000))
>>> left, inference = apply(branch, {"step": "absurd", "fact": 0})
>>> left, inference.uses[0].rule
([], 'lattice laws')
"""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, TypeAlias

from exactpart.arithmetic.rationals import rational
from exactpart.claims.sorts import PARTITIONS, Interval, Sort
from exactpart.claims.structure import conjuncts
from exactpart.claims.tree import Apply, Lambda, Node, Var, Word, is_word, substitute, walk
from exactpart.errors import shown
from exactpart.kernel.arrays import square
from exactpart.kernel.binders import indicator
from exactpart.kernel.branches import Branch, Constraint, Fact, alternatives
from exactpart.kernel.choices import separate_cells
from exactpart.kernel.extremes import bound, choose
from exactpart.kernel.matrices import Direction, Transposed, nest
from exactpart.kernel.normal_form import NormalForm
from exactpart.kernel.ranges import is_member
from exactpart.kernel.reading import fact_at, field, new_names, term
from exactpart.kernel.refusals import Malformed, Rejected, require
from exactpart.kernel.relabellings import SEVERAL_OBJECTS, Relabelled
from exactpart.kernel.squares import SumOfSquares, sum_of_squares
from exactpart.kernel.sums import ONE, Polynomial, combined
from exactpart.kernel.terms import N, element_of, ground_set, unfolded, word
from exactpart.kernel.trace import Addend, Cited, Inference, Multiplicand, RuleUse

_Outcome: TypeAlias = tuple[list[Branch], Inference]
_SUMS, _LATTICE = RuleUse("indexed sums"), RuleUse("lattice laws")
_DIVISOR = RuleUse("a divisor is not zero")


def apply(branch: Branch, step: Any) -> _Outcome:
    """The branches that a step leaves, and the record of what it did."""
    if (name := field(step, "step", str)) not in _STEPS:
        raise Malformed(f"there is no step named {shown(name)}")
    left, inference = _STEPS[name](branch, step)
    # With a join or a known refinement, the normal form itself rests on the lattice.
    refined = (x.args[1] for x in branch.terms("refines") if branch.known.get(x))
    if branch.terms("join") or any(p.sort is Sort.CRISP for p in refined):
        inference = inference._replace(uses=(*inference.uses, _LATTICE))
    return left, inference


def _split(branch: Branch, step: Any) -> _Outcome:
    fact = fact_at(branch, step.get("fact"))
    require(ways := alternatives(fact), "the fact has no cases", fact.claim)
    return [branch.extended(way) for way in ways], Inference("split", fact)


def _cases(branch: Branch, step: Any) -> _Outcome:
    claim = term(branch, step.get("on"), Sort.TRUTH)
    cases = [branch.extended([Fact(claim, truth)]) for truth in (False, True)]
    return cases, Inference("cases", terms=(claim,))


def _sign(branch: Branch, step: Any) -> _Outcome:
    number = term(branch, step.get("of"), Sort.NUMBER)
    require(any(x.args[1] is number for x in branch.terms("/")), "the number may be zero", number)
    cases = [branch.extended([Fact(word(name, number, 0), True)]) for name in ("<", ">")]
    return cases, Inference("sign", terms=(number,), uses=(_DIVISOR,))


def _introduce(branch: Branch, step: Any) -> _Outcome:
    """Name something that exists: elements, a partition, a direction, or the place of an entry."""
    names = new_names(branch, field(step, "names", list))
    if "fact" in step:
        return _introduce_elements(branch, fact_at(branch, step["fact"]), names)
    node = term(branch, step.get("for"))
    truth, rule = branch.known.get(node), None
    match node, names:
        case Apply(Word("forall" | "exists" as name), (Lambda(x, body),)), [new]:
            require(truth == (name == "exists"), "the quantifier gives no example", node)
            chosen = [Var(new, Sort.CRISP)]
            fact = Fact(substitute(body, {x: chosen[0]}), name == "exists")
        case Apply(Word("psd"), (M,)), [new] if truth is False:
            square(branch.form.value(M).shape)
            v = Var(new, Sort.MATRIX, Direction(M))
            form = word("total", word("@", word("@", word("transpose", v), M), v))
            both = word("all_of", word("==", M, word("transpose", M)), word(">=", form, 0))
            chosen, fact, rule = [v], Fact(both, False), _SUMS
        case Apply(Word("rank"), (M,)), [new]:
            chosen, rule = [Var(new, Sort.MATRIX, Transposed(M))], RuleUse("generalised inverse")
            fact = Fact(word("==", word("@", word("@", M, chosen[0]), M), M), True)
        case Apply(Word("min_entry" | "max_entry"), (M,)), [_, _]:
            chosen = [Var(new, Sort.NUMBER, Interval(integer=True)) for new in names]
            fact = Fact(word("==", node, word("entry", M, *chosen)), True)
            rule = RuleUse("extremes")
        case _:
            raise Rejected("there is nothing to introduce", node)
    result = branch.extended([fact])
    result.variables.update({x.name: x for x in chosen})
    return [result], Inference("introduce", terms=tuple(chosen), uses=(rule,) if rule else ())


def _introduce_elements(branch: Branch, fact: Fact, names: list[str]) -> _Outcome:
    """If `all` is false, or `any` is true, some elements of its ranges show it."""
    chosen: list[Node] = []

    def choose(over: Node) -> Node | None:
        nonlocal branch
        if len(chosen) == len(names):
            return None
        branch, x = branch.naming(names[len(chosen)], over)
        chosen.append(x)
        return x

    shown = _at_elements("any" if fact.truth else "all", fact, choose)
    return [branch.extended([shown])], Inference("introduce", fact, tuple(chosen))


def _specialise_to_elements(branch: Branch, fact: Fact, texts: list[Any]) -> _Outcome:
    """If `all` is true, or `any` is false, it is so at any elements of its ranges."""
    terms = tuple(term(branch, text) for text in texts)
    left = iter(terms)

    def choose(over: Node) -> Node | None:
        x = next(left, None)
        require(x is None or is_member(branch.form, x, over), "it may not be in the range", x)
        return x

    special = _at_elements("all" if fact.truth else "any", fact, choose)
    return [branch.extended([special])], Inference("specialise", fact, terms)


def _at_elements(binder: str, fact: Fact, choose: Callable[[Node], Node | None]) -> Fact:
    """A quantified fact, with an element for each of its variables until `choose` has no more."""

    def at(generator: Node) -> Node:
        match unfolded(generator):
            case Apply(Word("for"), (over, Lambda(variable, rest))) if x := choose(over):
                return at(substitute(rest, {variable: x}))
            case Apply(Word("if"), (condition, rest)):
                return word("implies" if binder == "all" else "all_of", condition, at(rest))
            case Apply(Word("yield"), (body,)):
                return body
        return word(binder, generator)

    match fact.claim:
        case Apply(Word(name, opaque=False), (generator,)) if name == binder:
            return Fact(at(generator), fact.truth)
    raise Rejected(f"it is no {str(fact.truth).lower()} {binder}(...)", fact.claim)


def _specialise(branch: Branch, step: Any) -> _Outcome:
    if isinstance(step.get("at"), list):
        return _specialise_to_elements(branch, fact_at(branch, step.get("fact")), step["at"])
    fact, p = fact_at(branch, step.get("fact")), term(branch, step.get("at"), Sort.CRISP)
    match fact:
        case (Apply(Word("forall" | "exists" as name), (Lambda(x, body),)), truth):
            special = substitute(body, {x: p})
            require(
                truth == (name == "forall") and ground_set(p) is N, "the fact says nothing of it", p
            )
            require(branch.is_defined(special), "a quantifier skips what is undefined", special)
            return [branch.extended([Fact(special, truth)])], Inference("specialise", fact, (p,))
    raise Rejected("the fact has no quantifier", fact.claim)


def _cited(branch: Branch, data: Any) -> Cited:
    """What an axiom or a lemma says, once its premises are known."""
    args = tuple(term(branch, text) for text in field(data, "with", list))
    use = RuleUse(field(data, "rule", str), args)
    for x in args:
        require(x.sort not in PARTITIONS or ground_set(x) is N, "the objects may differ", x)
    claim = branch.instance(*use)
    if is_word(claim, "implies"):
        for premise in conjuncts(claim.args[0]):
            known = branch.is_defined(premise) and branch.truth(premise)
            require(known, "a premise is not known", premise)
        claim = claim.args[1]
    require(branch.is_defined(claim), "the rule may be undefined here", claim)
    return Cited(use, Fact(claim, True))


def _divisor(branch: Branch, data: Any) -> Cited:
    """A divisor is not zero. So if its sign is known, the inequality is strict."""
    number = term(branch, data.get("divisor"), Sort.NUMBER)
    require(sign := branch.sign_of_divisor(number), "it is no divisor of known sign", number)
    fact = Fact(word(">" if sign > 0 else "<", number, 0), True)
    return Cited(_DIVISOR._replace(args=(number,)), fact)


def _rule(branch: Branch, step: Any) -> _Outcome:
    use, fact = _cited(branch, step)
    return [branch.extended([fact])], Inference("rule", uses=(use,))


def _rewrite(branch: Branch, step: Any) -> _Outcome:
    fact, expand = fact_at(branch, step.get("fact")), field(step, "expand", bool)
    match fact:
        case (Apply(Word("=="), (x, y)), True) if x.sort in (Sort.MATRIX, Sort.NUMBER):

            def law(form: NormalForm) -> None:
                form.sums.add_identity(form.difference(x, y).above, expand=expand)

            return [branch.extended(law=law)], Inference("rewrite", fact)
        case (claim, truth) if any(map(element_of, claim.free)):

            def settled(form: NormalForm) -> None:
                holds = indicator(form, claim)
                form.sums.add_identity(combined([(1, holds), (-int(truth), ONE)]))

            return [branch.extended(law=settled)], Inference("rewrite", fact)
    raise Rejected("the fact is no equation", fact.claim)


def _nest(branch: Branch, step: Any) -> _Outcome:
    A, p = term(branch, step.get("fine"), Sort.FUZZY), term(branch, step.get("coarse"), Sort.CRISP)
    nested = ground_set(A) is ground_set(p) is N and branch.truth(word("refines", A, p))
    require(nested, "the partitions may not be nested", word("refines", A, p))
    result = branch.extended(law=partial(nest, fine=A, coarse=p))
    return [result], Inference("nest", terms=(A, p), uses=(RuleUse("groups within blocks"),))


def _choose(branch: Branch, step: Any) -> _Outcome:
    [name] = new_names(branch, [step.get("name")])
    result, best = choose(branch, term(branch, step.get("for"), Sort.NUMBER), name)
    return [result], Inference("choose", terms=(best,), uses=(RuleUse("extremes"),))


def _bound(branch: Branch, data: Any) -> Cited:
    best = term(branch, data.get("extreme"), Sort.NUMBER)
    rival = term(branch, data.get("at"), Sort.MATRIX)
    rule, claim = bound(branch, best, rival)
    return Cited(RuleUse(rule, (best, rival)), Fact(claim, True))


def _cells(branch: Branch, step: Any) -> _Outcome:
    p, q = (term(branch, step.get(name), Sort.CRISP) for name in ("rows", "columns"))
    require(ground_set(p) is ground_set(q) is N, "the objects may differ", p)
    result = branch.extended(law=partial(separate_cells, p=p, q=q))
    return [result], Inference("cells", terms=(p, q), uses=(RuleUse("groups within blocks"),))


def _average(branch: Branch, step: Any) -> _Outcome:
    """Replace a mean over relabellings by its closed form. Its body may be put in another way."""
    node = term(branch, step.get("of"), Sort.NUMBER)
    if not (mean := Relabelled.of(node)):
        raise Rejected("it is no mean over the relabellings of all the objects", node)
    if "exchange" in step and field(step, "exchange", bool) and not (mean := mean.exchanged()):
        raise Rejected("it may matter which partition is relabelled", node)
    if "as" in step:
        names = new_names(branch, field(step, "names", list))
        require(len(names) == 1, "one relabelling must be named")
        inside, r = branch.naming(names[0], mean.range)
        body = term(inside, step["as"], Sort.NUMBER)
        require(not inside.form.difference(mean.at(r), body).above, "the terms may differ", body)
        mean = mean._replace(body=substitute(body, {r: mean.r}))
    several = branch.known.get(SEVERAL_OBJECTS)
    closed = mean.at(mean.q) if several is False else mean.averaged(has_two_objects=bool(several))
    require(node not in walk(closed), "the mean has no closed form", node)
    result = branch.extended(
        [Fact(word("==", node, closed), True)],
        law=lambda form: form.replaced.update({node: closed}),
    )
    return [result], Inference("average", uses=(RuleUse("averaging", (node,)),))


def _absurd(branch: Branch, step: Any) -> _Outcome:
    fact = fact_at(branch, step.get("fact"))
    if branch.known[fact.claim] != fact.truth:
        return [], Inference("absurd", fact, reason="contradiction")
    truth, rule = branch.evident(fact.claim)
    require(truth == (not fact.truth), "the fact is not absurd", fact.claim)
    uses = (RuleUse(rule),) if rule else (_SUMS, _LATTICE)
    inference = Inference("absurd", fact, uses=uses, reason=rule)
    if rule == _SUMS.rule:
        both_sides = branch.form.value(fact.claim.children[0])
        inference = inference._replace(common=both_sides, symbols=tuple(branch.form.sums.symbols))
    return [], inference


def _multiplicand(branch: Branch, data: Any) -> tuple[Multiplicand, Constraint]:
    """One factor of a term of a sum, and how it compares with 0."""
    if isinstance(data, str):
        number = term(branch, data, Sort.NUMBER)
        require(not branch.form.value(number).below, "a multiplier has a divisor", number)
        return number, Constraint(branch.form.value(number).above, branch.sign(number))
    if isinstance(data, dict) and "over" in data:
        squares = sum_of_squares(branch, data)
        return squares, Constraint(squares.total(branch.form), ">=")
    if isinstance(data, dict) and "extreme" in data:
        cited = _bound(branch, data)
        return cited, branch.constraint(cited.fact.claim)
    if isinstance(data, dict):
        cited = _divisor(branch, data) if "divisor" in data else _cited(branch, data)
        return cited, branch.constraint(cited.fact.claim)
    fact = fact_at(branch, data)
    require(fact.truth, "only true comparisons can be added up", fact.claim)
    return fact, branch.constraint(fact.claim)


def _rules_behind(branch: Branch, factor: Multiplicand) -> Iterator[RuleUse]:
    """The rule that gave a comparison, if any, and the one that cleared its divisors."""
    if isinstance(factor, Cited):
        yield factor.use
        factor = factor.fact
    if isinstance(factor, Fact) and branch.form.difference(*factor.claim.children).below:
        yield _DIVISOR


def _sum(branch: Branch, step: Any) -> tuple[Inference, Polynomial, bool]:
    """Add up terms that are each at least 0, to a total that is evidently at most 0.

    Gives the record, the total with its sign turned, and whether some term is above 0.
    """
    sums, strict, uses = branch.form.sums, False, [_SUMS]
    addends, parts = [], []
    for place, item in enumerate(field(step, "terms", list), 1):
        weight = rational(field(item, "weight", str))
        factors = [_multiplicand(branch, x) for x in field(item, "of", list)]
        relations = {constraint.relation for _, constraint in factors}
        has_sign = "==" in relations or (weight > 0 and "" not in relations)
        require(has_sign, f"term {place} has no sign")
        require(weight, f"the weight of term {place} is zero")
        strict |= relations == {">"}
        uses += (use for factor, _ in factors for use in _rules_behind(branch, factor))
        addends.append(Addend(weight, tuple(factor for factor, _ in factors)))
        parts.append((-weight, reduce(sums.multiplied, (x.polynomial for _, x in factors), ONE)))
    deficit = combined(parts)
    require(sums.is_non_negative(deficit), "the terms do not cancel")
    return Inference(step["step"], uses=tuple(uses), addends=tuple(addends)), deficit, strict


def _add(branch: Branch, step: Any) -> _Outcome:
    inference, deficit, strict = _sum(branch, step)
    if strict:
        return [], inference._replace(reason="<= 0" if deficit else "== 0")
    require(branch.form.sums.is_positive(deficit), "the sum may be zero")
    return [], inference._replace(reason="< 0")


def _vanish(branch: Branch, step: Any) -> _Outcome:
    """Every term is 0. So is each summand of a sum of squares that is a term by itself."""
    inference, _, _ = _sum(branch, step)
    for _, factors in inference.addends:
        if len(factors) == 1 and isinstance(factors[0], SumOfSquares):
            branch = branch.extended(law=factors[0].vanish)
    return [branch], inference


_STEPS = {
    "split": _split,
    "cases": _cases,
    "sign": _sign,
    "introduce": _introduce,
    "specialise": _specialise,
    "rule": _rule,
    "rewrite": _rewrite,
    "nest": _nest,
    "choose": _choose,
    "cells": _cells,
    "average": _average,
    "vanish": _vanish,
    "absurd": _absurd,
    "add": _add,
}
