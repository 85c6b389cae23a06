"""Cut a file into its top-level statements, so that a broken one costs only itself."""

import ast
import codeop
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

FILENAME = "submission"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
UNPARSABLE = (SyntaxError, ValueError, OverflowError, RecursionError, MemoryError)


class Statement(NamedTuple):
    """Source text that starts at `line`. One that is not valid Python is kept too."""

    line: int
    text: str
    is_definition: bool


def statements(source: str) -> Iterator[Statement]:
    r"""Find the statements, even around syntax errors.

    >>> [each.text for each in statements("def f(:\n  pass\nx = 1; y = 2")]
    ['def f(:\n  pass', 'x = 1', 'y = 2']
    """
    for row, text in [(0, source)] if _parsed(source) else _pieces(source):
        if (tree := _parsed(text)) is None:
            yield Statement(row + 1, text, is_definition=True)
            continue
        lines = text.encode().split(b"\n")  # the tree counts columns in bytes
        for node in tree.body:
            first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
            own = lines[first - 1 : node.end_lineno]
            own[-1] = own[-1][: node.end_col_offset]
            segment = b"\n".join(own)[node.col_offset :].decode()
            yield Statement(row + first, segment, isinstance(node, DEFINITIONS))


def _parsed(text: str) -> ast.Module | None:
    with suppress(*UNPARSABLE):
        return ast.parse(text)
    return None


def _pieces(source: str) -> Iterator[tuple[int, str]]:
    """Cut at the lines that are not indented, and give each piece's row and text."""
    lines = source.split("\n")
    cuts = [row for row, line in enumerate(lines) if row == 0 or STARTS_STATEMENT.match(line)]
    cuts.append(len(lines))
    start = 0
    while start < len(cuts) - 1:
        end = start + 1
        # A string or a bracket may run on over some cuts. If it never closes, it ends at the first.
        with suppress(*UNPARSABLE):
            for later in range(end, len(cuts)):
                text = "\n".join(lines[cuts[start] : cuts[later]])
                if codeop.compile_command(text + "\n", symbol="exec"):
                    end = later
                    break
        yield cuts[start], "\n".join(lines[cuts[start] : cuts[end]])
        start = end
