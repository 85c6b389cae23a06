"""Cut a file into its top-level statements, so that a broken one costs only itself."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

FILENAME = "submission"
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
STARTS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")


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
    lines = source.split("\n")
    starts = [row for row, line in enumerate(lines) if row == 0 or STARTS_STATEMENT.match(line)]
    start = 0
    while start < len(lines):
        # A string or a bracket may run over lines that look like starts: take the first that fits.
        ends = [row for row in starts if row > start] + [len(lines)]
        for end in ends:
            text = "\n".join(lines[start:end])
            try:
                nodes = ast.parse(text).body
            except SyntaxError, ValueError, RecursionError, MemoryError:
                continue
            for node in nodes:
                if decorators := getattr(node, "decorator_list", None):
                    node.lineno = decorators[0].lineno
                segment = ast.get_source_segment(text, node) or ""
                yield Statement(start + node.lineno, segment, isinstance(node, DEFINITIONS))
            break
        else:
            end = ends[0]
            yield Statement(start + 1, "\n".join(lines[start:end]), True)
        start = end
