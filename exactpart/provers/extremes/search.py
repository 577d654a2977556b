"""The order in which the `inequalities` are tried, and the coefficients that they are scaled by."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from exactpart.claims.printer import text
from exactpart.claims.tree import Apply, Node, is_word, walk
from exactpart.kernel import Branch, Product, Rejected, single, word
from exactpart.provers import entropy, nonlinear
from exactpart.provers.extremes.inequalities import Inequalities
from exactpart.provers.extremes.setting import Setting
from exactpart.provers.linear import Leaf, Offer, combination

_MAX_SCALES = 4  # of one offer


def refutation(branch: Branch, *, quick: bool) -> list[dict[str, Any]] | None:
    """The steps that close the branch. If `quick`, none are looked for unless the last fact, the
    denial of a lemma, has an extreme or a number of blocks."""
    if not any(_has_extreme(claim) for claim, _ in branch.facts):
        return None
    if quick and not (_has_extreme(last := branch.facts[-1].claim) or _has_count(last)):
        return None
    try:
        setting = Setting(branch)
        if (steps := _added_up(setting, quick=quick)) or not (question := _question(setting)):
            return steps
        cases = []
        for truth in (False, True):
            if not (steps := _added_up(Setting(branch.supposing(question, truth)), quick=quick)):
                return None
            cases.append(steps)
        return [{"step": "cases", "on": text(question), "cases": cases}]
    except Rejected:
        return None


@lru_cache(maxsize=1 << 10)
def _has_extreme(claim: Node) -> bool:
    words = (x for x in walk(claim, unfold=True) if isinstance(x, Apply))
    return any(x.word.name in ("max", "min") and len(x.args) == 1 for x in words)


def _has_count(claim: Node) -> bool:
    return any(is_word(x, "blocks") for x in walk(claim))


def _added_up(setting: Setting, *, quick: bool) -> list[dict[str, Any]] | None:
    if not setting.extremes:
        return None
    leaf, source = setting.leaf, Inequalities(setting)
    facts, known = leaf.comparisons(), len(setting.start.facts)
    goals = [x for x in facts if x.spelling()[0] < known]
    offers = facts[len(goals) :]
    kinds = [source.on_objects, source.on_means, source.on_blocks, source.on_pairs]
    if nonlinear.has_products(leaf, goals):
        kinds.append(source.on_squares)
    for kind in kinds[: 2 if quick else None]:
        if new := list(kind()):
            offers += new
            counts = entropy.counts(leaf, goals + offers)
            if found := combination(_scaled(leaf, goals, offers + counts), leaf.sums):
                return setting.steps(found)
    return None


def _question(setting: Setting) -> Node | None:
    """Which side of the only matching has more groups: its even rival depends on that."""
    match [x for x in setting.best.values() if x.is_matching]:
        case [only]:
            sides = word("groups", only.source), word("groups", only.target)
            claims = word("<=", *sides), word(">=", *sides)
            return None if any(map(setting.start.truth, claims)) else claims[0]
    return None


def _scaled(leaf: Leaf, goals: list[Offer], offers: Iterable[Offer]) -> list[Offer]:
    """The goals, and each offer times the coefficients, such as 1/n, that let it cancel a product
    of a goal, or of another offer that does."""
    having: dict[Product, list[tuple[int, Product]]] = defaultdict(list)
    every = [*goals, *offers]
    for place, offer in enumerate(every):
        is_count = not any(map(leaf.core, offer.polynomial))
        for term in offer.polynomial:
            if is_count or leaf.core(term):
                having[leaf.core(term)].append((place, term))
    scales: list[set[Product]] = [{()} if k < len(goals) else set() for k in range(len(every))]
    result, seen = list(goals), set[Product]()
    for offer in result:  # which grows
        for wanted in [term for term in offer.polynomial if term not in seen]:
            seen.add(wanted)
            for place, term in having[leaf.core(wanted)]:
                above = filter(leaf.is_coefficient, wanted)
                below = ((x, at, -power) for x, at, power in filter(leaf.is_coefficient, term))
                [scale] = leaf.sums.multiplied(single(*above), single(*below))
                if scale not in scales[place] and len(scales[place]) < _MAX_SCALES:
                    scales[place].add(scale)
                    result.append(leaf.scaled(every[place], scale))
    return result
