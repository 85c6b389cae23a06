"""What a check can say, and whose fault a failure is."""

import subprocess
import sys

import numpy as np
import pytest

from polybayes.grading import check, expect
from polybayes.grading.feedback import Mismatch

SQUARE = "\ndef square(x): return x * x\n"


@pytest.mark.parametrize("got", [[1, 2], (1.0, 2.0), [[1], [2]], np.array([[1, 2 + 1e-9]])])
def test_any_layout_of_the_right_numbers(got):
    assert expect(got, np.array([1.0, 2.0])) is None


def test_mixed_values_are_compared_part_by_part():
    wanted = (0.3, np.array([1.0, 2.0]), None, {"a": 0.3})
    expect([0.1 + 0.2, [[1], [2]], None, {"a": 0.1 + 0.2}], wanted)
    with pytest.raises(Mismatch):
        expect([0.3, [1, 2], None, {"a": 0.4}], wanted)


@pytest.mark.parametrize(
    ("got", "wanted", "words"),
    [
        (1, [1, 1], r"shape \(\), where \(2,\)"),
        ([1, 2.001], [1, 2], "is wrong"),
        ([1, None], [1, 2], "is wrong"),
        ([[1], [2, 3]], [1, 2], "is wrong"),
        (["1", "2"], [1, 2], "is wrong"),
        (["b", "a"], ["a", "b"], "is wrong"),
        (np.ones((3, 3)), np.ones(3), "broadcast"),
        ([[1, 3], [2, 4]], [[1, 2], [3, 4]], "transposed"),
    ],
)
def test_wrong_answers(got, wanted, words):
    with pytest.raises(Mismatch, match=words):
        expect(got, wanted)


@pytest.mark.parametrize("arguments", [(-1,), (float("nan"),), (1, "", "secret")])
def test_bad_marks(arguments):
    with pytest.raises(ValueError, match=r"points|visibility"):
        check("problem", *arguments)


def test_feedback_shows_the_input_and_both_values(toy, submit):
    report = submit(toy, "def double(x):\n    print('\\x1b[2Jhello')\n    return x * x" + SQUARE)
    assert report.outcomes[1].feedback.splitlines() == [
        "the result is wrong.",
        "  expected: 6",
        "  yours:    9",
        "Likely mistake: That is the square.",
        "Input of double:",
        "  x = 3",
        "It printed, at the end:",
        r"  \x1b[2Jhello",
        "Hint: Twice x.",
    ]


def test_an_invariant_shows_the_smallest_failing_input(toy, submit):
    report = submit(toy, "def double(x): return 2 * x + (x >= 37)" + SQUARE)
    assert report.score == 10
    assert "75 = double(37)" in report.outcomes[2].feedback
    assert "Smallest failing input of double:\n  x = 37" in report.outcomes[2].feedback


@pytest.mark.parametrize(
    "body", ["1 / 0", "student.double(1).no_such", "expect(student.double(1), 3)", "student.nope()"]
)
def test_a_faulty_check_is_not_scored_against_the_student(make_toy, submit, body):
    toy = make_toy(f"@check('extra', 16)\ndef test_extra(student): {body}")
    report = submit(toy, "def double(x): return 0" + SQUARE)
    assert (report.score, report.max_score) == (24, 31)
    assert "the grader's and not yours" in report.outcomes[-1].feedback
    assert ["test_extra" in fault for fault in report.faults] == [True]


def test_a_handout_knows_a_fault_that_comes_before_any_call(make_toy, submit):
    toy = make_toy("@check('extra', 16)\ndef test_extra(student): open('missing.csv')")
    toy.solution.unlink()
    report = submit(toy, "def double(x): return None" + SQUARE)
    assert (report.score, len(report.faults)) == (24, 1)


def test_a_student_cannot_make_a_check_look_faulty(make_toy, submit):
    toy = make_toy("""
        import pytest
        @pytest.fixture(scope="module")
        def four(student): return student.double(2) + 0
        @check("extra", 16)
        @pytest.mark.parametrize("n", [1, 2])
        def test_extra(four, n): assert four * n == 4 * n
    """)
    report = submit(toy, "def double(x): return None" + SQUARE)
    assert (report.score, report.max_score, report.faults) == (8, 47, ())


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("def broken(:", "SyntaxError"),
        ("import no_such_module", "no_such_module"),
        ("def test_unmarked(student): pass", "test_unmarked has no points"),
    ],
)
def test_checks_that_cannot_run_score_nobody(make_toy, submit, checks, words):
    report = submit(make_toy(checks), SQUARE)
    assert (report.outcomes, report.max_score) == ((), 0)
    assert words in report.faults[0]
    assert "the grader's and not yours" in report.to_gradescope()["output"]


def test_a_check_can_ask_for_an_error(make_toy, submit):
    toy = make_toy("""
        import pytest
        from polybayes.grading import Raised
        @check("extra", 16)
        def test_extra(student):
            with pytest.raises(Raised, match="TypeError"):
                student.square(None)
    """)
    assert submit(toy, SQUARE).score == 24
    assert submit(toy, "def square(x): return 25").score == 8


def test_pytest_settings_around_do_not_matter(toy, submit, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-x")
    assert submit(toy, SQUARE).score == 8
    assert len(list(toy.folder.iterdir())) == 4  # no cache was left


def test_checks_run_under_plain_pytest(toy):
    command = [sys.executable, "-B", "-m", "pytest", "-p", "polybayes.grading.plugin", "checks.py"]
    for more, summary in (([], "4 passed"), (["--submission", "starter.py"], "4 failed")):
        arguments = [*command, *more, "-p", "no:cacheprovider"]
        done = subprocess.run(arguments, cwd=toy.folder, capture_output=True, text=True)
        assert summary in done.stdout
