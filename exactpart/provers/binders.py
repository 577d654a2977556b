"""The moves of the `tableau` on sums and quantifiers over ranges: name an example, apply a fact to
the named elements, and fold a sum over blocks into the entropy or the count that it spells.

>>> from exactpart.claims.parser import parse
>>> from exactpart.kernel import WorkLimit, openings
>>> [(_, branch)] = openings(parse("all(z <= 1 for z in entries(Z(A)))"), WorkLimit(10_000))
>>> next(examples(branch))[1]
{'step': 'introduce', 'fact': 0, 'names': ['z']}
"""

from collections.abc import Hashable, Iterable, Iterator
from functools import reduce
from itertools import count, islice
from typing import Any, TypeAlias

from exactpart.claims.generators import For, Generator, If
from exactpart.claims.parser import parse_built_in
from exactpart.claims.sorts import Sort
from exactpart.claims.structure import conjuncts
from exactpart.claims.tree import Apply, Const, Node, Var, Word, bind, is_word, substitute, walk
from exactpart.kernel import (
    Branch,
    Fact,
    N,
    Product,
    Rejected,
    as_sum,
    components,
    element_of,
    ground_set,
    is_member,
    word,
)
from exactpart.provers.linear import citation

Moves: TypeAlias = Iterator[tuple[Hashable, dict[str, Any]]]

_MAX_FACTS = 60  # on a branch where facts are still applied to elements
_MAX_INSTANCES = 9  # of one fact


def quantified(fact: Fact, *, universal: bool) -> Generator | None:
    """The generator of a fact that speaks of all elements, or else of some."""
    match fact.claim:
        case Apply(Word("all" | "any" as name), (terms,)):
            if ((name == "all") == fact.truth) == universal:
                return Generator.of(terms)
    return None


def new_names(branch: Branch, variables: Iterable[Var]) -> list[str]:
    """The variables' own names, numbered if they are taken."""
    names: list[str] = []
    for x in variables:
        spellings = (f"{x.name}{k or ''}" for k in count())
        names.append(next(s for s in spellings if s not in branch.variables and s not in names))
    return names


def bound_variables(generator: Generator) -> list[Var]:
    return [clause.variable for clause in generator.clauses if isinstance(clause, For)]


def examples(branch: Branch) -> Moves:
    for place, fact in enumerate(branch.facts):
        generator = quantified(fact, universal=False)
        if generator and not _has_example(branch, fact, generator):
            names = new_names(branch, bound_variables(generator))
            yield ("example", place), {"step": "introduce", "fact": place, "names": names}


def _has_example(branch: Branch, fact: Fact, generator: Generator) -> bool:
    for names in elements(branch, generator.clauses, {}):
        values = (branch.variables[name] for name in names)
        chosen = zip(bound_variables(generator), values, strict=True)
        if branch.known.get(substitute(generator.body, dict(chosen))) == fact.truth:
            return True
    return False


def instances(branch: Branch) -> Moves:
    """Apply each universal fact to the named elements that are known to meet its conditions."""
    if len(branch.facts) < _MAX_FACTS:
        for place, fact in enumerate(branch.facts):
            if generator := quantified(fact, universal=True):
                for names in islice(elements(branch, generator.clauses, {}), _MAX_INSTANCES):
                    yield (place, names), {"step": "specialise", "fact": place, "at": list(names)}


def elements(
    branch: Branch, clauses: tuple[For | If, ...], chosen: dict[Var, Node]
) -> Iterator[tuple[str, ...]]:
    """The names of elements that are known to pass the clauses, given those `chosen` earlier."""
    match clauses:
        case [If(condition), *rest]:
            parts = conjuncts(substitute(condition, chosen))
            if all(branch.is_defined(x) and branch.truth(x) for x in parts):
                yield from elements(branch, tuple(rest), chosen)
        case [For(variable, over), *rest]:
            over = substitute(over, chosen)
            for x in branch.variables.values():
                if element_of(x) and is_member(branch.form, x, over):
                    for names in elements(branch, tuple(rest), {**chosen, variable: x}):
                        yield x.name, *names
        case _:
            yield ()


def definitions(branch: Branch) -> Moves:
    """Tie the sums over blocks to the entropies, power sums and counts that they spell."""
    for term in branch.terms("phi_sum", "blocks"):
        # No lemma can be cited for a trace. One on a named block is written out already.
        if ground_set(term.args[0]) is not N and not any(map(element_of, term.free)):
            yield ("define", term), {"step": "rule", **citation("definition", term)}
    sums = branch.terms("sum")
    names = {x.word.name for term in sums for x in walk(term) if isinstance(x, Apply)}
    if sums and (branch.terms("phi_sum", "blocks") or names & {"log", "log2", "H", "meet"}):
        yield from _definitions(branch)


def _definitions(branch: Branch) -> Moves:
    for term in _spelt_sums(branch):
        yield ("define", term), {"step": "rule", **citation("definition", term)}


def folds(branch: Branch) -> Moves:
    """Rewrite by those definitions, so that products and quotients of the sums have short forms."""
    if branch.terms("sum"):
        yield from _definitions(branch)
        for place, (claim, truth) in enumerate(branch.facts):
            match claim:
                case Apply(Word("=="), (Apply(Word("phi_sum" | "blocks")) as term, written)):
                    if truth and written is as_sum(term):
                        yield ("fold", place), {"step": "rewrite", "fact": place, "expand": False}


def _spelt_sums(branch: Branch) -> Iterator[Node]:
    form, found = branch.form, dict[Product, None]()
    for claim, _ in branch.facts:
        if claim.children and claim.children[0].sort is Sort.NUMBER:
            try:
                value = form.difference(*claim.children)
            except Rejected:
                continue
            terms = [
                *value.above,
                *(term for divisor in value.below for term, _ in sorted(divisor)),
            ]
            found |= {part: None for term in terms for part in components(term)}
    functions = _functions(branch)
    for part in found:
        counts = (form.sums.symbols[x].node for x in dict.fromkeys(form.sums.ranges(part).values()))
        meet = [x.args[0] for x in counts if is_word(x, "blocks")]
        if meet:
            p = reduce(lambda x, y: word("meet", x, y), meet)
            for term in (word("blocks", p), *(word("phi_sum", p, phi) for phi in functions)):
                if branch.is_defined(term) and _has_part(branch, as_sum(term), part):
                    yield term


def _has_part(branch: Branch, number: Node, part: Product) -> bool:
    sums = branch.form.sums
    parts = (x for term in branch.form.value(number).above for x in components(term))
    return any(sums.normal(x) == sums.normal(part) for x in parts)


def _functions(branch: Branch) -> list[Node]:
    """Each Φ whose sum over shares the claim may have written out."""
    inside = [x for term in branch.terms("sum") for x in walk(term) if isinstance(x, Apply)]
    exponents = [x.args[1] for x in inside if x.word.name == "**" and x.sort is Sort.NUMBER]
    exponents += [parse_built_in("2"), parse_built_in("3")]
    functions: list[Node] = [
        bind("x", Sort.NUMBER, lambda x, y=y: word("**", x, y))  # type: ignore[misc]
        for y in dict.fromkeys(exponents)
        if y.free <= set(branch.variables.values()) and not (isinstance(y, Const) and y.value == 1)
    ]
    functions += [x.args[1] for x in branch.terms("phi_sum")]
    if any(x.word.name in ("log", "log2", "H") for x in inside):
        functions.append(parse_built_in("lambda x: x * log2(x)"))
    return list(dict.fromkeys(functions))
