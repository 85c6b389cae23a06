import textwrap
from functools import cache

import pytest

from polybayes.grading import Assignment

TOY_SOLUTION = """
def double(x):
    return 2 * x

def square(x):
    return x * x
"""
TOY_CHECKS = """
from hypothesis import given, strategies as st
from polybayes.grading import check, expect

SECRET = 4242  # only a hidden check uses it

@check("double", 1, "Twice x.", "hidden")
def test_secret(student):
    expect(student.double(SECRET), 2 * SECRET)

@check("double", 2, "Twice x.")
def test_three(student):
    expect(student.double(3), 6, mistakes={"That is the square.": 9})

@check("double", 4)
@given(x=st.integers(0, 1000))
def test_any(student, x):
    assert student.double(x) == x + x

@check("square", 8)
def test_square(student):
    expect(student.square(5), 25)
"""


@pytest.fixture(scope="session")
def homework(root):
    """One of the five assignments, by its number."""
    return cache(lambda number: Assignment(next(root.glob(f"hw/hw{number}_*"))))


@pytest.fixture
def submit(tmp_path):
    """Grade a file with the given source."""

    def run(assignment, source, name="student.py"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return assignment.grade(tmp_path / name)

    return run


@pytest.fixture(scope="session")
def make_toy(tmp_path_factory):
    """Write an assignment with 7 points for `double` and 8 for `square`, and any more checks."""

    def make(more_checks="", **options):
        folder = tmp_path_factory.mktemp("toy") / "toy [1]"
        folder.mkdir()
        (folder / "README.md").write_text("Write double and square.\n")
        (folder / "starter.py").write_text("def double(x): ...\ndef square(x): ...\n")
        (folder / "solution.py").write_text(TOY_SOLUTION)
        (folder / "checks.py").write_text(TOY_CHECKS + textwrap.dedent(more_checks))
        return Assignment(folder, **options)

    return make


@pytest.fixture(scope="session")
def toy(make_toy):
    return make_toy()
