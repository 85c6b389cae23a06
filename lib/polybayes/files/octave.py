"""Read Octave's text format: a block for each variable, with nested ones following their parent."""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from polybayes.files.limits import reading
from polybayes.files.variables import Array, Variables

NUMERIC = re.compile(r"(float |u?int\d+ |null_)?(complex )?(scalar|matrix|bool|bool matrix)")


def read_octave(path: Path, text: str) -> Variables:
    """Read numbers, ranges, strings, cell arrays of strings and the fields of structs."""
    found = Variables(path)
    blocks = iter(f"\n{text}".split("\n# name: ")[1:])
    with reading(path, "Octave file"):
        for block in blocks:
            _add(found, "", block, blocks)
    return found


def _add(found: Variables, prefix: str, block: str, blocks: Iterator[str]) -> None:
    """Read one variable, and take the blocks of its parts from `blocks`."""
    name, kind, body = [*block.split("\n", 2), ""][:3]
    name, kind = prefix + name, kind.removeprefix("# type: ").removeprefix("global ")
    if kind.endswith("string"):
        return found.add(name, _strings(body))
    sizes = {key: int(size) for key, size in re.findall(r"^# (\w+): (\d+)$", body, re.MULTILINE)}
    tokens = re.sub(r"^#.*", "", body, flags=re.MULTILINE).split()
    ndims = sizes.get("ndims", 0)
    shape = tuple(map(int, tokens[:ndims])) or (sizes.get("rows", 1), sizes.get("columns", 1))
    found.reserve(shape)

    if kind == "scalar struct":
        for _ in range(sizes["length"]):
            _add(found, f"{name}.", next(blocks), blocks)
    elif kind == "cell":
        items = [_part(found, blocks) for _ in range(math.prod(shape))]
        found.add_cell(name, shape, items)
    elif kind.endswith("range"):
        base, limit, step = map(float, tokens[:3])
        count = max(math.floor((limit - base) / step + 1e-9) + 1, 0)
        found.reserve((count,))
        found.add(name, base + step * np.arange(count).reshape(1, -1))
    elif kind == "diagonal matrix":
        matrix = np.zeros(shape)
        np.fill_diagonal(matrix, _numbers(tokens, kind))
        found.add(name, matrix)
    elif NUMERIC.fullmatch(kind):
        found.add(name, _numbers(tokens[ndims:], kind).reshape(shape, order="F" if ndims else "C"))
    else:
        for _ in range(sizes.get("length", 0)):
            _part(found, blocks)
        found.refuse(name, f"Octave's {kind}")
    return None


def _part(found: Variables, blocks: Iterator[str]) -> Array | None:
    """The next block's array, which is a part of a variable and not one itself."""
    part = Variables(found.path, values=found.values)
    _add(part, "", next(blocks), blocks)
    found.values = part.values
    return part.arrays.get("<cell-element>")


def _strings(body: str) -> Array:
    """The rows of a character array. Each is preceded by its length in bytes."""
    pieces = re.split(r"^# length: (\d+)\n", body, flags=re.MULTILINE)[1:]
    rows = zip(pieces[::2], pieces[1::2], strict=True)
    return np.array(
        [text.encode()[: int(size)].decode(errors="ignore") for size, text in rows], str
    )


def _numbers(tokens: list[str], kind: str) -> Array:
    parts = [part for token in tokens for part in token.strip("()").split(",")]
    numbers = np.array(["nan" if part == "NA" else part for part in parts], dtype=np.float64)
    if "complex" in kind:
        return numbers.view(np.complex128)
    return numbers.astype(bool) if "bool" in kind else numbers
