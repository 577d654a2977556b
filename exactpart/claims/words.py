"""Two decorators that make a Python function a word of the vocabulary.

A `primitive` is a function of values, and a `definition` is a function of terms. Their annotations
give the sorts. Either becomes one public function: on values it computes, on terms it builds.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import lru_cache, partial, wraps
from inspect import signature
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    Protocol,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

from flint import fmpq, fmpq_mat

from exactpart.arithmetic.printing import rounded, short_text
from exactpart.arithmetic.reals import Number, as_integer
from exactpart.claims.judge import Case
from exactpart.claims.sorts import PARTITIONS, PHI, AnySort, Arrow, Range, Sort
from exactpart.claims.terms import Plain, Term, applied, arguments, as_term
from exactpart.claims.tree import CONVERSIONS, WORDS, Apply, Const, Node, Parameter, Var, Word
from exactpart.claims.values import public_value
from exactpart.errors import Undefined
from exactpart.partitions.crisp import Given, Partition
from exactpart.partitions.fuzzy import AnyPartition, FuzzyPartition


class Public(Protocol):
    """A word as users call it."""

    @overload
    def __call__(self, first: Term, /, *args: Any, **options: Any) -> Term: ...
    @overload
    def __call__(self, *args: Any, **options: Any) -> Any: ...


EXPORTED: dict[str, Any] = {}

Function = TypeVar("Function", bound=Callable[..., Any])
Decorator: TypeAlias = Callable[[Callable[..., Any]], Public]
Subset: TypeAlias = frozenset[Any]
Sizes: TypeAlias = tuple[fmpq, ...]
Numbers: TypeAlias = Annotated[Sequence[Number], Range(Sort.NUMBER)]
Truths: TypeAlias = Annotated[Sequence[bool], Range(Sort.TRUTH)]

TruthTerm: TypeAlias = Annotated[Term, Sort.TRUTH]
NumberTerm: TypeAlias = Annotated[Term, Sort.NUMBER]
CrispTerm: TypeAlias = Annotated[Term, Sort.CRISP]
FuzzyTerm: TypeAlias = Annotated[Term, Sort.FUZZY]
MatrixTerm: TypeAlias = Annotated[Term, Sort.MATRIX]
SubsetTerm: TypeAlias = Annotated[Term, Sort.SUBSET]
PhiTerm: TypeAlias = Annotated[Term, PHI]

_SORTS: dict[Any, Sort] = {
    bool: Sort.TRUTH,
    int: Sort.NUMBER,
    fmpq: Sort.NUMBER,
    Number: Sort.NUMBER,
    Partition: Sort.CRISP,
    FuzzyPartition: Sort.FUZZY,
    AnyPartition: Sort.FUZZY,
    fmpq_mat: Sort.MATRIX,
    Sizes: Sort.SIZES,
    Subset: Sort.SUBSET,
    str: Sort.TEXT,
}


@overload
def primitive(function: Callable[..., Any], **traits: Any) -> Public: ...
@overload
def primitive(**traits: Any) -> Decorator: ...
def primitive(function: Any = None, **traits: Any) -> Any:
    """A word that is computed. It may be given another name, and the traits of a `Word`.

    A parameter annotated ``int`` is undefined on other numbers.
    """
    if function is None:
        return partial(primitive, **traits)
    fields = _sorts_of(function, ambient=traits.get("ambient", False))
    return _register(Word(**fields | _computing(function) | traits), function)


@overload
def definition(function: Callable[..., Any]) -> Public: ...
@overload
def definition(*, shortcut: Callable[..., Any] | None = None, **traits: Any) -> Decorator: ...
def definition(function: Any = None, *, shortcut: Any = None, **traits: Any) -> Any:
    """A word that is defined from others, and computed by the `shortcut` if it has one."""
    if function is None:
        return partial(definition, shortcut=shortcut, **traits)

    def expand(node: Apply) -> Node:
        options = {name: _for_definition(value) for name, value in node.options}
        return as_term(function(*map(_for_definition, node.args), **options), node.sort).node

    fields = _sorts_of(function) | (_computing(shortcut) if shortcut else {})
    return _register(Word(definition=expand, **fields | traits), function)


def _for_definition(node: Node) -> Any:
    return node.value if isinstance(node, Const) and node.sort is Sort.TEXT else Term(node)


def _sorts_of(function: Any, *, ambient: bool = False) -> dict[str, Any]:
    hints = get_type_hints(function, include_extras=True)
    declared = _declared(function, ambient=ambient)
    parameters = {p: _parameter(p.name, hints[p.name]) for p in declared}
    return {
        "name": function.__name__,
        "parameters": tuple(parameters[p] for p in declared if p.kind is not p.KEYWORD_ONLY),
        "options": tuple(parameters[p] for p in declared if p.kind is p.KEYWORD_ONLY),
        "variadic": any(p.kind is p.VAR_POSITIONAL for p in declared),
        "result": _sort(hints["return"]),
    }


def _declared(function: Any, *, ambient: bool) -> list[inspect.Parameter]:
    """The parameters that users give: the judge passes the objects to an ambient word."""
    declared = list(signature(function).parameters.values())
    return declared[1:] if ambient else declared


def _parameter(name: str, hint: Any) -> Parameter:
    if get_origin(hint) is Literal:
        return Parameter(name, Sort.TEXT, get_args(hint))
    return Parameter(name, _sort(hint))


def _sort(hint: Any) -> AnySort:
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        sort: AnySort = args[1]
        return sort
    if origin in (Union, UnionType) and NoneType in args:
        return _sort(args[0])
    if origin is Callable:  # with no argument, it is a lazy word's unevaluated argument
        return Arrow(_SORTS[args[0][0]], _SORTS[args[1]]) if args[0] else _sort(args[1])
    return _SORTS[hint]


def _computing(function: Any) -> dict[str, Any]:
    """The fields of a word that this function computes. It gets Python's integers where it asks."""
    hints = get_type_hints(function)
    places = {x: i for i, x in enumerate(signature(function).parameters) if hints[x] is int}

    def checked(*args: Any, **options: Any) -> Any:
        values = list(args)
        for i in places.values():
            values[i] = as_integer(args[i])
            if values[i] is None:
                given = short_text(args[i]) or f"about {rounded(args[i])}"
                raise Undefined(f"a count or a bound must be an integer, not {given}")
        return function(*values, **options)

    return {"compute": checked if places else function, "integers": tuple(places)}


def _register(word: Word, function: Any) -> Public:
    WORDS.setdefault(word.name, []).append(word)
    if word.implicit:
        CONVERSIONS[word.parameters[0].sort, word.result] = word
    public = public_function(WORDS[word.name], function)
    return exported(public) if function.__name__ == word.name else public


def exported(function: Function) -> Function:
    """What users import under a word's name. That is its public function, unless one is marked."""
    EXPORTED[function.__name__] = function
    return function


def public_function(words: Sequence[Word], function: Any) -> Public:
    """The function that users call, with the name and the documentation of `function`."""

    @wraps(function, assigned=("__module__", "__name__", "__qualname__", "__doc__"))
    def call(*args: Any, **options: Any) -> Any:
        word, checked, keywords = arguments(words, args, options)
        given = [*args, *options.values()]
        given = [part for x in given for part in (x if isinstance(x, Given) else (x,))]
        every = [*checked, *keywords.values()]
        partitions = [x.value for x in every if isinstance(x, Plain) and x.sort in PARTITIONS]
        terms = [x.node for x in given if isinstance(x, Term)]
        if (
            word.ambient
            or any(isinstance(x, Node) and x.free for x in every)
            or any(not (partitions and _is_bound_or_phi(node)) for node in terms)
        ):
            return Term(applied(word, checked, keywords))
        return _computed(word, checked, keywords, partitions)

    # The annotations describe the values inside, which users neither give nor get.
    declared = _declared(function, ambient=words[-1].ambient and not words[-1].definition)
    plain = inspect.Signature([x.replace(annotation=x.empty) for x in declared])
    vars(call).update(__signature__=plain)
    return call


def _is_bound_or_phi(node: Node) -> bool:
    """Beside a partition that is a value, one_block, singletons and a closed Φ are values too."""
    return node.sort == PHI or (isinstance(node, Apply) and not node.args)


def _computed(
    word: Word,
    args: Sequence[Node | Plain],
    options: dict[str, Node | Plain],
    partitions: Sequence[AnyPartition],
) -> Any:
    # Values go in through variables, so that the tree is built once and holds no data.
    values: dict[Var, Any] = {}
    objects = partitions[0].objects if partitions else ()

    def stand_in(argument: Node | Plain) -> Node:
        if isinstance(argument, Node):
            return argument
        if argument.sort is Sort.TEXT:
            return Const(argument.value, Sort.TEXT)
        variable = Var(f"#{len(values)}", argument.sort)
        shared = argument.sort in PARTITIONS and not word.separate_objects
        values[variable] = argument.value.on(objects) if shared else argument.value
        return variable

    nodes = tuple(map(stand_in, args))
    node = _kept(word, nodes, tuple((name, stand_in(x)) for name, x in options.items()))
    return public_value(node, Case(objects, values))


_kept = lru_cache(maxsize=512)(Apply)
