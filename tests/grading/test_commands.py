"""`grade` and `gradebook`, as a teaching assistant runs them."""

import csv
import json
import re
import shutil

import pytest

from polybayes.grading import Assignment

SQUARE = "def square(x): return x * x\n"

# From gradescope-autograders.readthedocs.io/en/latest/specs
TOP_FIELDS = {
    *("score", "execution_time", "output", "output_format", "test_output_format", "tests"),
    *("test_name_format", "visibility", "stdout_visibility", "extra_data", "leaderboard"),
}
TEST_FIELDS = {
    *("score", "max_score", "status", "name", "name_format", "number", "output"),
    *("output_format", "tags", "visibility", "extra_data"),
}


def test_table_and_results(command, toy, tmp_path):
    (tmp_path / "a b.py").write_text(SQUARE + "<b>oops")
    done = command("grade", toy.folder, "a b.py", "--results", "results.json")
    assert done.returncode == 0
    assert re.search(r"Total +1 of 4 +8 +15", done.stdout)
    results = json.loads((tmp_path / "results.json").read_text())
    assert results.keys() <= TOP_FIELDS
    assert all(test.keys() <= TEST_FIELDS for test in results["tests"])
    assert (results["score"], results["output_format"]) == (8, "text")
    assert [
        (t["score"], t["max_score"], t["status"], t["visibility"]) for t in results["tests"]
    ] == [
        (0, 1, "failed", "hidden"),
        (0, 2, "failed", "visible"),
        (0, 4, "failed", "visible"),
        (8, 8, "passed", "visible"),
    ]


def test_json_stands_alone_and_a_fault_sets_the_status(command, make_toy, tmp_path):
    toy = make_toy("print('noise')\n@check('extra', 16)\ndef test_extra(student): 1 / 0")
    (tmp_path / "a.py").write_text(SQUARE + "import os\nprint('noise'); os.write(1, b'noise')")
    done = command("grade", toy.folder, "a.py", "--json")
    assert (json.loads(done.stdout)["score"], done.returncode) == (24, 1)
    assert "Grader fault" in done.stderr
    assert "ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["grade", ".", "a.py"], "has no checks.py"),
        (["grade", "toy", "nobody.py"], "there is no file"),
        (["grade", "toy", "a.py", "--results", "a.py"], "is an input"),
        (["grade", "toy", "a.py", "--results", "toy/solution.py"], "is an input"),
        (["grade", "toy", "a.py", "--user", "no such user"], "user"),
        (["gradebook", "toy", ".", "a.py"], "ends in .csv"),
        (["gradebook", "toy", "a.py", "out.csv"], "not a folder"),
    ],
)
def test_bad_arguments(command, toy, tmp_path, arguments, words):
    shutil.copytree(toy.folder, tmp_path / "toy")
    (tmp_path / "a.py").write_text(SQUARE)
    done = command(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
    assert (tmp_path / "a.py").read_text() == SQUARE


def test_gradebook(command, toy, tmp_path):
    folder = tmp_path / "class"
    for name, source in {
        "=1+1.py": SQUARE,
        "007/hw/mine.py": toy.solution.read_text(),
        "007/__MACOSX/mine.py": "",
        "Zoë, Z.py": "import os; os.abort()",
        "late.ipynb": "{}",
        "notes.txt": "",
    }.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)
    done = command("gradebook", toy.folder, folder, "grades.csv")
    assert "'notes.txt' was not graded" in done.stderr
    rows = list(csv.reader((tmp_path / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:5] for row in rows] == [
        ["submission", "double", "square", "score", "max_score"],
        ["007/", "7.0", "8.0", "15.0", "15.0"],
        ["'=1+1.py", "0.0", "8.0", "8.0", "15.0"],
        ["Zoë, Z.py", "0.0", "0.0", "0.0", "15.0"],
        ["late.ipynb", "0.0", "0.0", "0.0", "15.0"],
    ]
    assert "is a notebook" in rows[-1][-1]


def test_a_folder_as_one_submission(toy, tmp_path):
    (tmp_path / "link.py").symlink_to(toy.solution)
    assert "none was found" in toy.grade(tmp_path).notes[0]
    for name in ("starter.py", "checks.py"):
        shutil.copy(toy.folder / name, tmp_path)
    (tmp_path / "mine.py").write_text(SQUARE)
    assert toy.grade(tmp_path).score == 8
    (tmp_path / "old.py").write_text(SQUARE)
    report = toy.grade(tmp_path)
    assert (report.score, report.max_score) == (0, 15)
    assert "2 were found (mine.py, old.py)" in report.notes[0]


def test_the_manuals_new_assignment(root, tmp_path, submit):
    manual = (root / "docs/grading.md").read_text()
    for name, source in re.findall(r'```python title="(.+?)"\n(.*?)```', manual, re.DOTALL):
        (tmp_path / name).write_text(source)
    assignment = Assignment(tmp_path)
    solved = assignment.grade(assignment.solution)
    assert (solved.score, solved.max_score, solved.faults) == (10, 10, ())
    assert assignment.grade(tmp_path / "starter.py").score == 0
    report = submit(assignment, "import numpy as np\ndef variance(x): return np.var(x, ddof=1)")
    assert "Likely mistake: It was divided by N - 1" in report.outcomes[0].feedback
