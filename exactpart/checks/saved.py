"""Reading saved results for `recheck`. Anyone may have written the file, and people read it too,
so it is refused if a reader could take it to say something other than what is replayed."""

import json
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

from exactpart.checks.results import FORMAT_VERSION
from exactpart.claims.declarations import declared, variables_of
from exactpart.claims.parser import USER_WORDS, Words, parse
from exactpart.claims.sorts import Sort
from exactpart.claims.tree import Node
from exactpart.errors import InvalidFile, TooLarge, shown

MAX_BYTES = 100_000_000

# The fields of a result that say what is claimed, and why. Any other is commentary.
_RESULT_FIELDS = (
    "claim", "parameters", "verdict", "certificate", "instance", "witness", "n", "comparison",
    "sides", "functions",
)  # fmt: skip
_FIRST_INDICES = {
    "ami", "ari", "fowlkes_mallows", "jaccard", "mirkin", "misclassification", "nmi", "rand",
    "rand_anderson", "rand_brouwer", "rand_campello", "rand_hullermeier", "van_dongen", "vi",
}  # fmt: skip

_Kind = TypeVar("_Kind")


def load(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) <= MAX_BYTES:
            return json.loads(content, object_pairs_hook=_without_repeats)
    except InvalidFile:
        raise
    except OSError as error:
        raise InvalidFile(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidFile(f"{path} is not JSON ({error}); save one with --format json") from None
    raise TooLarge(f"a saved result may have {MAX_BYTES:,} bytes at most")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidFile(f"the file is malformed: it gives the field {shown(name)} twice")
    return data


def field(data: Any, name: str, kind: type[_Kind]) -> _Kind:
    if not isinstance(data, dict) or type(data.get(name)) is not kind:
        raise InvalidFile(
            f"this is not a saved result: it needs a field {name!r} of type {kind.__name__}; "
            "save one with check --format json"
        )
    value: _Kind = data[name]
    return value


def results_in(data: Any) -> list[dict[str, Any]]:
    """The one result of `check`, or the many of `verify`."""
    _require_version(data)
    results = [data]
    if "statements" in data:
        _require_plain_fields(data, ["statements"])
        results = field(data, "statements", list)
    for result in results:
        _require_version(result)
        field(result, "claim", str)
        _require_plain_fields(result, _RESULT_FIELDS)
        if isinstance(result.get("certificate"), dict):
            _require_plain_fields(result["certificate"], ())
        if isinstance(result.get("instance"), dict):
            _require_plain_fields(result["instance"], ("n", "witness"))
    return results


def _require_version(data: Any) -> None:
    if field(data, "version", int) != FORMAT_VERSION:
        raise InvalidFile(f"only results of version {FORMAT_VERSION} can be read")


def _require_plain_fields(data: dict[Any, Any], replayed: Collection[str]) -> None:
    """Refuse a field that is not replayed here, yet looks like one that is replayed somewhere."""
    reserved = set(map(_stem, ("statements", *_RESULT_FIELDS)))
    for name in data:
        is_plain = isinstance(name, str) and re.fullmatch("[a-z][a-z0-9_]*", name)
        if not is_plain or (name not in replayed and _stem(name) in reserved):
            raise InvalidFile(
                f"the file is malformed: the field {shown(name)} is not replayed where it stands, "
                "and could mislead a reader; remove it"
            )


def _stem(name: str) -> str:
    return name.rstrip("es_0123456789")


def claim_of(result: dict[str, Any]) -> Node:
    """The claim, in which each entry of "parameters" is the range of the variable that it names."""
    ranges = field(result, "parameters", dict)
    for name, given in ranges.items():
        if not isinstance(given, str) or name not in re.findall(r"\w+", given):
            raise InvalidFile(
                f"the file is malformed: {shown(given)} is not a range for {shown(name)}"
            )
    parameters = declared(ranges.values())
    claim = parse(field(result, "claim", str), parameters, sort=Sort.TRUTH, own=_own_words(result))
    variables = variables_of(claim)
    if unused := sorted(ranges.keys() - {x.name for x in parameters if x in variables}):
        raise InvalidFile(
            f"the file is malformed: it has a range for {shown(unused[0])}, which is not a "
            "parameter of the claim"
        )
    return claim


def _own_words(result: dict[str, Any]) -> Words:
    """The names in the claim that are the user's. Definitions are saved written out."""
    if "functions" not in result:  # release 0.1.0 did not list them, and had these indices alone
        return {name: word for name, word in USER_WORDS.items() if name not in _FIRST_INDICES}
    names = field(result, "functions", list)
    for name in names:
        if not isinstance(name, str) or name not in USER_WORDS:
            raise InvalidFile(
                f"the claim calls the Python function {shown(name)}, which is not saved with it; "
                "define that word first"
            )
    return {name: USER_WORDS[name] for name in names}
