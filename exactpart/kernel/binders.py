"""Sums over ranges, and the terms inside them, for `normal_form`.

A bound variable becomes free indices (`ranges`), a condition becomes its indicator, a function
becomes an array (`functions`), and the sum runs over the indices. So Σ_S |S|² over the blocks of p
has the normal form of the total of R(p):

>>> from exactpart.claims.parser import parse
>>> from exactpart.kernel import WorkLimit, openings
>>> claim = parse("sum(size(S) ** 2 for S in blocks_of(p)) == total(R(p))")
>>> [(_, branch)] = openings(claim, WorkLimit(10_000))
>>> branch.evident(claim)[0]
True

Any other term in a bound variable is an unknown array. What stands after an `if`, or in a range
that may be empty, need not be defined: there the form `is_guarded`, and learns no law from a term.
"""

from __future__ import annotations

from collections.abc import Hashable
from itertools import count as naturals
from typing import TYPE_CHECKING

from exactpart.claims.sorts import PARTITIONS, Sort
from exactpart.claims.tree import Apply, Const, Lambda, Node, Var, Word, is_word, substitute, walk
from exactpart.kernel import functions, ranges
from exactpart.kernel.functions import factored, flattened
from exactpart.kernel.quotients import COLUMN, ROW, Quotient, added, contracted
from exactpart.kernel.ranges import cells, count, members, span, subscript
from exactpart.kernel.refusals import require
from exactpart.kernel.relabellings import Relabelled
from exactpart.kernel.sums import ONE, Polynomial, Symbol, combined, single
from exactpart.kernel.terms import (
    N,
    as_sum,
    definition_of,
    element,
    element_of,
    ground_set,
    has_bound,
    is_index,
    is_whole,
    unfolded,
    word,
)

if TYPE_CHECKING:
    from exactpart.kernel.normal_form import NormalForm


def value(form: NormalForm, node: Node) -> Quotient | None:
    """The value of a sum, or of a word on elements of ranges, if it has a rule here."""
    sums = form.sums
    match node:
        case Apply(Word("sum"), (generator,)) if not definition_of(node):
            return _summed(form, generator)
        case Apply(Word("mean"), (generator,)) if mean := Relabelled.of(node):
            if not has_bound(node):  # one number, known by its range and its sum
                key = "mean", form.key(mean.range), _summed(form, generator).key
                return Quotient(single((sums.symbol(key, Symbol(node=node)), (), 1)))
        case Apply(Word("size"), (x,)):
            if x.sort in PARTITIONS and ground_set(x) is N:
                return form.value(N)
            return Quotient(
                count(form, cells(form, x)[0] if x.sort in PARTITIONS else members(form, x))
            )
        case Apply(Word("entry"), (M, i, j)) if any(map(element_of, i.free | j.free)):
            return None if node.expansion else _entry(form, M, i, j)
        case Apply(Word("row"), (M, i)) if (places := subscript(form, i)) is not None:
            matrix = form.value(M)
            require(matrix.shape[0] == next(iter(places.values()), None), "a subscript may not fit")
            return contracted(
                sums, [(matrix, dict(zip([ROW], places, strict=False)))], (None, matrix.shape[1])
            )
        case Var() if element_of(node) and node.sort is Sort.NUMBER:
            return None if (entry := span(form, node).value) is None else Quotient(entry)
        case Apply(Word("phi_sum" | "blocks" | "groups"), (p, *_)) if p.sort is Sort.CRISP:
            if has_bound(node) or any(element_of(x) and x.sort is Sort.SUBSET for x in p.free):
                cells(form, p)  # if they are not known, the word is best left whole
                return form.value(as_sum(node))
    return _function(form, node) if has_bound(node) and node.sort is Sort.NUMBER else None


def _function(form: NormalForm, node: Node) -> Quotient | None:
    """A function of numbers that depend on a bound variable."""
    sums = form.sums
    match node:
        case Apply(Word("/"), (x, y)) if has_bound(y):
            return _times(form, functions.product(sums, [(u, -k) for u, k in factored(form, y)]), x)
        case Apply(Word("**"), (x, y)) if not has_bound(y):
            exponent = form.value(y).rational
            if exponent is None or exponent.q > 1:
                return None if (u := functions.real_power(form, x, y)) is None else Quotient(u)
        case Apply(Word("log2"), (x,)):
            return Quotient(functions.logarithm(form, x))
        case Apply(Word("abs"), (x,)):
            return Quotient(functions.absolute(sums, flattened(sums, form.value(x))))
        case Apply(Word("min" | "max" as name), (x, y)):
            twice = word(
                "-" if name == "min" else "+", word("+", x, y), word("abs", word("-", x, y))
            )
            return form.value(word("/", twice, 2))
        case Apply(Word("where"), (condition, then, otherwise)):
            holds = indicator(form, condition)
            first, second = _only_if(form, holds, then), _only_if(form, _not(holds), otherwise)
            return added(sums, first, second)
    return None


def _times(form: NormalForm, weight: Polynomial, node: Node) -> Quotient:
    return contracted(form.sums, [(Quotient(weight), {}), (_terms(form, node), {})])


def _only_if(form: NormalForm, holds: Polynomial, node: Node) -> Quotient:
    """An indicator times a number or a generator's sum, which is defined where that is 1."""
    if holds == ONE or not holds:
        return _terms(form, node) if holds else Quotient({})
    with form.guarded():
        return Quotient(form.sums.multiplied(holds, flattened(form.sums, _terms(form, node))))


def _terms(form: NormalForm, node: Node) -> Quotient:
    return form.value(node) if node.sort is Sort.NUMBER else _summed(form, node)


def _summed(form: NormalForm, generator: Node) -> Quotient:
    match node := unfolded(generator):
        case Apply(Word("yield"), (body,)):
            return form.value(body)
        case Apply(Word("if"), (condition, rest)):
            return _only_if(form, indicator(form, condition), rest)
        case Apply(Word("for"), (over, Lambda(variable, rest))):
            outer = (x for x in map(element_of, node.free) if x and not x.is_named)
            depth = 1 + max((x.number for x in outer), default=-1)
            require(depth < ranges.MAX_DEPTH, "the sums nest too deep")
            x = element(variable.name, over, depth, is_named=False)
            places, guard, _ = span(form, x)
            rest = substitute(rest, {variable: x})
            is_never_empty = is_word(over, "blocks_of")
            terms = (_times if is_never_empty else _only_if)(form, guard, rest)
            total = contracted(form.sums, [(terms, {})], over=places)
            return total if total.above else Quotient({})
    raise AssertionError(f"{node} is no generator")


def _entry(form: NormalForm, matrix: Node, i: Node, j: Node) -> Quotient:
    """M[i, j], where an element picks the row or the column."""
    if is_index(i) or is_index(j):
        names = {k: x.domain.place for k, x in ((ROW, i), (COLUMN, j)) if is_index(x)}
        rest = word("row", word("transpose", matrix), j) if is_index(i) else word("row", matrix, i)
        rest = word("transpose", rest) if is_index(i) else rest
        return contracted(form.sums, [(form.value(rest), names)])
    return form.value(word("total", word("row", word("transpose", word("row", matrix, i)), j)))


def _not(holds: Polynomial) -> Polynomial:
    return combined([(1, ONE), (-1, holds)])


def indicator(form: NormalForm, claim: Node) -> Polynomial:
    """1 where a claim is true, and 0 where it is false."""
    if (truth := form.known.get(claim, form.closed(claim))) is not None:
        return ONE if truth else {}
    sums = form.sums
    with form.guarded():
        match claim:
            case Apply(Word("negation"), (x,)):
                return _not(indicator(form, x))
            case Apply(Word("all_of"), args):
                return sums.multiplied(*(indicator(form, x) for x in args))
            case Apply(Word("any_of"), args):
                return _not(sums.multiplied(*(_not(indicator(form, x)) for x in args)))
            case Apply(Word("in"), (x, subset)):
                [place] = span(form, x).places
                return sums.contracted([(members(form, subset), {ROW: place})], {})
            case Apply(Word("=="), (x, y)) if (same := _same_indices(form, x, y)) is not None:
                return same
            case Apply(Word("=="), (x, y)) if x.sort is Sort.NUMBER:
                if _is_a_share(_less(form, x, y)):
                    return {}
                return _not(functions.is_not_zero(sums, factored(form, _less(form, x, y))))
            case Apply(Word("<" | "<=" as name), (x, y)):
                return indicator(form, word(name.replace("<", ">"), y, x))
            case Apply(Word(">="), (x, Const() as y)) if is_whole(x) and is_whole(y) and y.value:
                return functions.is_above_zero(form, _less(form, x, word("-", y, 1)))
            case Apply(Word(">="), (x, y)):
                return _not(functions.is_above_zero(form, _less(form, y, x)))
            case Apply(Word(">"), (x, y)):
                return functions.is_above_zero(form, _less(form, x, y))
        if inner := definition_of(claim):
            return indicator(form, inner)
        return unknown(form, claim)


def _less(form: NormalForm, x: Node, y: Node) -> Node:
    """x − y, written so that the factors of x stay in sight."""
    return x if form.value(y).rational == 0 else word("-", x, y)


def _is_a_share(number: Node) -> bool:
    """Whether it is the size of a block, or that over a number, and so is not 0."""
    match unfolded(number):
        case Apply(Word("/"), (x, _)):
            return _is_a_share(x)
        case Apply(Word("size"), (S,)) if own := element_of(S):
            return isinstance(own.range, Apply) and own.range.word.name == "blocks_of"
    return False


def _same_indices(form: NormalForm, x: Node, y: Node) -> Polynomial | None:
    """The indicator that two objects, two groups, or two blocks of one partition are equal."""
    first, second = element_of(x), element_of(y)
    if not first or not second:
        return None
    if x.sort is Sort.NUMBER:
        if subscript(form, x) is None or subscript(form, y) is None:
            return None
    elif x.sort is not Sort.OBJECT and (
        x.sort is not Sort.SUBSET or first.range is not second.range
    ):
        return None
    left, right = span(form, x).places, span(form, y).places
    if list(left.values()) != list(right.values()):
        return None
    return form.sums.normal(tuple(map(form.sums.delta, left.values(), left, right)))


def unknown(form: NormalForm, node: Node) -> Polynomial:
    """A number or an indicator as an array over the indices of its bound variables, if it has any.

    It is keyed like any unknown, with a variable of which nothing is known for each bound one. The
    key lists these variables, since the term may also have those of an unknown around it.
    """
    sums = form.sums
    with form.guarded():
        if isinstance(node, Apply) and (found := _of_one_number(form, node)) is not None:
            return found
        bound = _bound_variables(node)
        ranges_of = [own.range for own in map(element_of, bound) if own]
        taken = {x.name for term in (node, *ranges_of) for x in term.free}
        names = (name for k in naturals() if (name := f"${k}") not in taken)
        generic = {x: Var(name, x.sort) for x, name in zip(bound, names, strict=False)}
        meanings = tuple(_meaning(form, x, generic) for x in bound)
        key = form.structure(substitute(node, generic)), tuple(generic.values()), meanings
        places = {i: size for x in bound for i, size in span(form, x).places.items()}
    is_claim = node.sort is Sort.TRUTH
    is_new = key not in sums.numbers
    symbol = sums.symbol(key, Symbol(tuple(places.values()), None, is_claim, at_most_one=is_claim))
    if is_new and is_claim:
        free = tuple(range(-1, -1 - len(places), -1))
        sums.add_law(((symbol, free, 2),), single((symbol, free, 1)))
    return sums.normal(((symbol, tuple(places), 1),))


def _of_one_number(form: NormalForm, node: Apply) -> Polynomial | None:
    """Φ(u), floor(u) and the like, keyed by the normal form of u. Only u has bound variables."""
    varying = [x for x in node.children if has_bound(x)]
    if node.sort is not Sort.NUMBER or node.word.lazy or node.word.opaque or node.options:
        return None
    if len(varying) != 1 or varying[0].sort is not Sort.NUMBER:
        return None
    u = functions.argument(form.sums, flattened(form.sums, form.value(varying[0])))
    others = tuple(None if x is varying[0] else form.key(x) for x in node.args)
    return u.at_places(form.sums, u.array(form.sums, (node.word, others), Symbol())[0])


def _bound_variables(node: Node) -> list[Var]:
    """In order of appearance, and then those that their ranges depend on."""
    found = [x for x in walk(node) if isinstance(x, Var) and has_bound(x)]
    for x in found:
        if (own := element_of(x)) and x.sort is not Sort.OBJECT:
            found += [y for y in _bound_variables(own.range) if y not in found]
    return found


def _meaning(form: NormalForm, x: Var, generic: dict[Var, Var]) -> Hashable:
    """Variables with one meaning have the same value at the same indices."""
    own = element_of(x)
    assert own
    is_position = x.sort is Sort.OBJECT or subscript(form, x) is not None
    over = None if is_position else form.structure(substitute(own.range, generic))
    return x.sort, over, tuple(span(form, x).places.values())
