"""What to say when a word is given the wrong arguments: the likely slip, and its remedy."""

from collections.abc import Sequence
from typing import NamedTuple

from exactpart.claims.printer import text
from exactpart.claims.sorts import PARTITIONS, AnySort, Arrow, Range, Sort, fits
from exactpart.claims.tree import Node, Var, Word, hole_number, is_word
from exactpart.partitions.crisp import NO_ORDER, NO_TRANSPOSE

_ORDER = ("<", "<=", ">", ">=")
_DECLARATIONS: dict[AnySort, str] = {
    Sort.NUMBER: "'{0}>0' or 'integer {0}>=1'",
    Sort.SUBSET: "'subset {0}'",
    Sort.MATRIX: "'vector {0}'",
}
_RANGES_OF: dict[AnySort | None, str] = {
    Sort.CRISP: "blocks_of(p) for its blocks, or objects_of(p) for its objects",
    Sort.FUZZY: "groups_of(A) for its groups, or objects_of(A) for its objects",
    Sort.MATRIX: "entries(M) for its entries",
    Sort.NUMBER: "range(1, n + 1) for the numbers from 1 to n",
}


class Argument(NamedTuple):
    spelling: str
    sort: AnySort | None  # None if its type does not tell
    node: Node | None = None


def no_meaning(words: Sequence[Word], args: Sequence[Argument]) -> str:
    """None of the words of one name takes these arguments."""
    name, sorts = words[0].spelling, [x.sort for x in args]
    is_binder = any(isinstance(x.sort, Range) for word in words for x in word.parameters)
    if is_binder and (len(args) == 1 or any(x.spelling == "a lambda" for x in args)):
        return _needs_generator(name, args)
    if stray := _undeclared(words, args):
        return stray
    match name, sorts:
        case "H", [Sort.CRISP, Sort.CRISP, *_]:
            return "H takes one partition; write H(p & q) for the joint entropy, or H(p | q)"
        case "H", [Sort.CRISP, Sort.NUMBER]:
            return "H takes one partition; name the exponent, as in H(p, beta=2)"
        case "I", [Sort.CRISP, Sort.CRISP, Sort.CRISP]:
            return "I takes two partitions; write I(p, q | r) given r, or I(p, q & r)"
        case _ if name in _ORDER and any(sort in PARTITIONS for sort in sorts):
            return NO_ORDER
        case _ if name in _ORDER and Sort.MATRIX in sorts:
            return "matrices are not ordered; write min_entry(M) >= 0 for entries, or psd(M)"
        case "abs", [Sort.SUBSET]:
            return f"the number of objects in a subset is size({args[0].spelling})"
        case "transpose", [Sort.CRISP | Sort.FUZZY]:
            return NO_TRANSPOSE
        case "meet", _ if Sort.TRUTH in sorts:
            return "& is the meet of partitions; join claims with 'and', or in Python with all_of"
        case "*", [Sort.MATRIX, Sort.MATRIX]:
            return "write @ for the product of two matrices, or hadamard(M, N) entry by entry"
    wanted = " or ".join(map(_expected, words))
    return (
        f"{name} expects {wanted}, but got ({', '.join(str(x.sort or x.spelling) for x in args)})"
    )


def _expected(word: Word) -> str:
    sorts = [str(x.sort) for x in word.parameters]
    return f"({', '.join([*sorts, '...'] if word.variadic else sorts)})"


def _undeclared(words: Sequence[Word], args: Sequence[Argument]) -> str | None:
    """The remedy, if the arguments would do once a variable among them were declared."""
    given = [x.sort for x in args]
    if words[0].name in (*_ORDER, "==", "!=") and Sort.NUMBER not in given:
        return None  # two partitions are compared
    takes_subset = any([x.sort for x in word.parameters] == [Sort.SUBSET] for word in words)
    if takes_subset and given == [Sort.FUZZY] and (letter := args[0].node) and _is_letter(letter):
        return wrong_sort(letter, Sort.SUBSET)
    for word in words:
        sorts = [x.sort for x in word.parameters_for(len(args))]
        pairs = zip(args, sorts, strict=False)
        misfits = [(x.node, sort) for x, sort in pairs if x.sort and not fits(x.sort, sort)]
        letters = [x for x, sort in misfits if x and _is_letter(x) and sort is Sort.NUMBER]
        if len(sorts) == len(args) and letters and len(letters) == len(misfits):
            return wrong_sort(letters[0], Sort.NUMBER)
    return None


def _is_letter(node: Node) -> bool:
    """Whether this is a free variable that is a partition only by its spelling."""
    return isinstance(node, Var) and node.sort in PARTITIONS and hole_number(node) < 0


def wrong_sort(node: Node, expected: AnySort) -> str:
    """A term stands where another sort is expected."""
    spelling = text(node) if node.size < 20 else "this term"
    remedies = []
    if (node.sort, expected) == (Sort.FUZZY, Sort.CRISP):
        remedies.append("a capital is fuzzy, and lower case is crisp")
    if node.sort in PARTITIONS and expected is Sort.MATRIX:
        remedies.append(f"its membership matrix is Z({spelling})")
    if node.sort is Sort.SUBSET and expected is Sort.NUMBER:
        remedies.append(f"its number of objects is size({spelling})")
    if _is_letter(node) and expected in _DECLARATIONS:
        declaration = _DECLARATIONS[expected].format(spelling)
        remedies.append(f"to make it a parameter, declare it, as in --for {declaration}")
    if isinstance(expected, Arrow):
        generator = isinstance(node.sort, Range)
        remedies.append("a generator goes in all, any, sum or mean" if generator else "use lambda")
    return "; ".join([f"expected {expected}, but {spelling} is {node.sort}", *remedies])


def not_a_range(given: Argument) -> str:
    """Something else stands after ``for x in``."""
    remedy = _RANGES_OF.get(
        given.sort, "one such as blocks_of(p), objects_of(p) or range(1, n + 1)"
    )
    if is_word(given.node, "blocks", "groups"):
        remedy = f"{given.node.word.name}_of({text(given.node.args[0])}), since this only counts"
    return f"{given.spelling} is not a range; write {remedy}"


def _needs_generator(name: str, args: Sequence[Argument]) -> str:
    of_claims = name in ("all", "any")
    example = f"{name}({'size(S) > 1' if of_claims else 'size(S)'} for S in blocks_of(p))"
    match args[0].sort:
        case Range(Sort.TRUTH):
            return f"{name} needs numbers; to count cases, write sum(1 for ... if condition)"
        case Range(Sort.NUMBER):
            return f"{name} needs claims, as in {example}"
        case Sort.MATRIX if not of_claims:
            return f"{name} runs over a range; for a matrix write {name}(entries(M))"
    takes = "two numbers or more, or a generator" if name in ("min", "max") else "a generator"
    if any(x.spelling == "a lambda" for x in args):
        takes += ", not a lambda"
    return f"{name} takes {takes}, as in {example}"
