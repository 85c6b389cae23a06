"""Cut the hidden checks out of a `checks.py`, with all that only they use."""

import ast
from collections.abc import Iterable


def without(source: str, hidden: set[str]) -> str:
    r"""Drop the named functions, the definitions that nothing else needs, and loose comments.

    >>> print(without("A = 1\nB = 2\ndef test_a(): A\n# 2\ndef test_b(): B", {"test_b"}))
    A = 1
    def test_a(): A
    """
    body = ast.parse(source).body
    nodes = [node for node in body if not _defined(node) & hidden]
    kept = [node for node in nodes if _stands_alone(node)]
    while needed := [
        node for node in nodes if node not in kept and _defined(node) & _mentioned(kept)
    ]:
        kept += needed

    lines, text, end = source.split("\n"), [], 0
    for node in body:
        start = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        if node in kept:
            blank = [line for line in lines[end : start - 1] if not line.strip()]
            text += [*blank[:2], *lines[max(start - 1, end) : node.end_lineno]]
        end = node.end_lineno or start
    return "\n".join(text) + "\n"


def _defined(node: ast.stmt) -> set[str]:
    """The names that a statement makes or changes."""
    match node:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
            return {name}  # such as CASES.append(...)
        case ast.Assign(targets=targets):
            return _mentioned(targets)
        case ast.AnnAssign(target=target) | ast.AugAssign(target=target):
            return _mentioned([target])
    inner = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt))
    return {name for each in inner for name in _defined(each)}


def _stands_alone(node: ast.stmt) -> bool:
    """Whether a statement is needed though nothing names it: a test, an import, a docstring."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return node.name.startswith(("test", "Test"))
    return not _defined(node)


def _mentioned(nodes: Iterable[ast.AST]) -> set[str]:
    """The names in some code. An argument counts, since it may ask for a fixture."""
    every = (each for node in nodes for each in ast.walk(node))
    return {
        each.id if isinstance(each, ast.Name) else each.arg
        for each in every
        if isinstance(each, ast.Name | ast.arg)
    }
