"""Plain text, for a terminal."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import takewhile, zip_longest

from rich.cells import cell_len

from exactpart.claims.printer import text
from exactpart.claims.tree import Node
from exactpart.reports.document import (
    Argument,
    Block,
    Code,
    Display,
    Equation,
    Formula,
    Heading,
    Paragraph,
    Prose,
    Span,
    Steps,
    Strong,
    Symbols,
    Table,
    Value,
    spans,
)
from exactpart.reports.formats import unicode
from exactpart.reports.formats.boxes import WIDE
from exactpart.reports.formats.boxes import row as side_by_side
from exactpart.reports.formats.common import links
from exactpart.reports.formats.displays import printed
from exactpart.reports.formats.layout import span_box
from exactpart.reports.spelling import Grid, printable, spelling

INDENT = "  "
NARROWEST_COLUMN = 24
UNBROKEN = 24  # characters of a formula that stays on one line


def render(blocks: Sequence[Block], *, width: int = 100) -> str:
    lines: list[str] = []
    tight = True  # whether the next block may follow with no blank line
    for block, before in zip(blocks, [None, *blocks], strict=False):
        if new := list(_block(block, width)):
            single = len(new) == 1 and isinstance(block, Equation)
            if lines and not isinstance(before, Heading) and not (tight and single):
                lines.append("")
            lines += new
            tight = single
    return "".join(f"{line.rstrip()}\n" for line in lines)


def plain(prose: Prose) -> str:
    """Prose on one line, with no markup."""
    return printable("".join(map(_span, spans(prose))))


def _span(span: Span) -> str:
    match span:
        case Code(literal) | Strong(literal):
            return literal
        case Symbols(source):
            raised = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", source)
            return re.sub(r"\\([{}])", r"\1", raised)
        case Formula():
            return unicode.spelt(span_box(span))
        case Value(value, alone):
            return str(spelling(value, alone))
        case Node():
            return text(span)
    return span


def _block(block: Block, width: int) -> Iterator[str]:
    match block:
        case Heading(prose, level):
            yield from (title := _wrapped(plain(prose), width))
            if level < 3:
                yield ("=" if level == 1 else "-") * min(max(map(cell_len, title)), width)
        case Paragraph(prose):
            yield from _flowed(prose, width)
        case Steps(items):
            for number, item in enumerate(items, 1):
                yield from _flowed(item, width, f"{INDENT}{number}. ")
        case Argument():
            yield from _argument(block, width)
        case Table(header, rows):
            cells = [list(map(plain, row)) for row in (header or (), *rows) if row]
            lines = _table(cells, width - len(INDENT))
            yield from (INDENT + line for line in lines)
        case Equation():
            yield from (INDENT + line for line in _equation(block, width - len(INDENT)))


def _flowed(prose: Prose, width: int, first: str = "") -> list[str]:
    """Wrapped, but not inside a short formula or name. No printable text has a NUL of its own."""
    line = ""
    for span in spans(prose):
        words = plain(span)
        is_unbroken = isinstance(span, Symbols | Formula | Code | Strong) and len(words) <= UNBROKEN
        line += words.replace(" ", "\0") if is_unbroken else words
    line = re.sub(r"\b([A-Z][a-z]+) (?=[0-9])", "\\1\0", line)  # as in "Theorem 2"
    return [x.replace("\0", " ") for x in _wrapped(line, width, first)]


def _wrapped_formula(line: str, width: int, hanging: int = 0) -> list[str]:
    """Wrapped before a sign, and outside as many brackets as will do.

    >>> _wrapped_formula("(a + b) (c + d) + (e + f)", 20)
    ['(a + b) (c + d)', '+ (e + f)']
    """
    if len(line) <= width:
        return [line]
    line = line.replace(")/(", ") / (")  # a long fraction may break at its bar
    for longest in (width * 3 // 4, width // 3, 0):
        tied = re.sub("(?<= [-−+·/=≈≤≥<>∧∨∩∈]) ", "\0", _tied_in_brackets(line, longest))
        lines = _wrapped(tied, width, hanging=hanging)
        if max(map(len, lines)) <= width:
            break
    return [x.replace("\0", " ") for x in lines]


def _tied_in_brackets(line: str, longest: int) -> str:
    """With a NUL for each space inside brackets that are at most this far apart."""
    characters, openings = list(line), []
    for end, character in enumerate(line):
        if character in "([{":
            openings.append(end)
        elif character in ")]}" and openings and end - (start := openings.pop()) <= longest:
            characters[start:end] = line[start:end].replace(" ", "\0")
    return "".join(characters)


def _wrapped(line: str, width: int, first: str = "", hanging: int = 0) -> list[str]:
    return textwrap.wrap(
        line,
        max(width, len(first) + 1),
        initial_indent=first,
        subsequent_indent=" " * (len(first) + hanging),
        break_long_words=False,
        break_on_hyphens=False,
    ) or [""]


def _argument(argument: Argument, width: int, margin: str = INDENT) -> Iterator[str]:
    """Its displays stand in from the prose, unless the whole is indented already."""
    for line in argument.lines:
        if isinstance(line, Paragraph):
            yield from _flowed(line.prose, width)
        elif isinstance(line, Display):
            yield from (margin + x for x in _display(line, width - len(margin)))
        else:
            inner = _argument(line, width - 2 * len(INDENT), "")
            yield from (2 * INDENT + x for x in inner)


def _display(display: Display, width: int) -> Iterator[str]:
    """The label stands at the left, and a reason in brackets after its line or under it."""
    margin = f"{display.label} " if display.label else ""
    for lead, rest, reason in printed(display, width - len(margin)):
        margin += f"{unicode.spelt(lead)} " if unicode.spelt(lead) else ""
        indent = " " * sum(1 for _ in takewhile(lambda x: x == WIDE, side_by_side(rest)))
        formula = _tied_in_brackets(printable(unicode.spelt(rest)), UNBROKEN)
        *full, last = (x.replace("\0", " ") for x in _wrapped(formula, width, margin + indent))
        margin, why = " " * cell_len(margin), f"[{plain(reason)}]" if reason else ""
        if why and cell_len(last) + 3 + cell_len(why) > width:
            yield from (*full, last, *_flowed(("[", reason, "]"), width, 4 * INDENT))
        else:
            yield from (*full, f"{last}   {why}")


def _padded(line: str, width: int) -> str:
    return line + " " * (width - cell_len(line))


def _table(rows: list[list[str]], width: int) -> Iterator[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    words = [
        max(cell_len(x) for cell in column for x in cell.split(" "))
        for column in zip(*rows, strict=True)
    ]
    # The first column names the row, so the widest of the others that can wrap gives way.
    while sum(widths) + 2 * len(widths[1:]) > width:
        loose = [j for j, size in enumerate(widths) if j and size > max(words[j], NARROWEST_COLUMN)]
        if not loose:
            break
        widths[max(loose, key=widths.__getitem__)] -= 1
    for row in rows:
        cells = [
            [x] if cell_len(x) <= size else _wrapped_formula(x, size)
            for x, size in zip(row, widths, strict=True)
        ]
        for line in zip_longest(*cells, fillvalue=""):
            yield "  ".join(map(_padded, line, widths))


def _equation(equation: Equation, width: int) -> Iterator[str]:
    line: list[list[str]] = []
    for sign, factors in links(equation):
        boxes = [_box(factor) for factor in factors]
        if sign:
            boxes.insert(0, [sign])
        if len(line) > 1 and sum(cell_len(box[0]) + 1 for box in line + boxes) > width:
            yield from _line(line, width)
            if any(len(box) > 1 for box in line):
                yield ""
            line = [[" " * cell_len(line[0][0])]]
        line += boxes
    yield from _line(line, width)


def _line(line: list[list[str]], width: int) -> Iterator[str]:
    """Boxes side by side. With no matrix among them, a long line is wrapped."""
    if all(len(box) == 1 for box in line):
        name = cell_len(line[0][0])  # later lines start to the right of the first sign
        hanging = name + 3 if len(line) > 1 and name < width // 3 else 4
        yield from _wrapped_formula(next(_beside(line)), width, hanging)
    else:
        yield from _beside(line)


def _box(factor: Span | Grid) -> list[str]:
    if not isinstance(factor, Grid):
        return [plain(factor)]
    widths = [max(map(len, column)) for column in zip(*factor.rows, strict=True)]
    return [f"[{'  '.join(map(str.rjust, row, widths))}]" for row in factor.rows]


def _beside(boxes: list[list[str]]) -> Iterator[str]:
    """Boxes side by side, each centred on the middle line."""
    height = max(map(len, boxes))
    tops = [(height - 1) // 2 - (len(box) - 1) // 2 for box in boxes]
    for i in range(height):
        yield " ".join(
            box[i - top] if 0 <= i - top < len(box) else " " * cell_len(box[0])
            for box, top in zip(boxes, tops, strict=True)
        )
