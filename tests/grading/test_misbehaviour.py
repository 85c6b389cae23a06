"""A bad submission costs only its own points: 7 for `double`, which leaves 8 for `square`."""

import sys
import time
from pathlib import Path

import pytest

from polybayes.grading import submission

SQUARE = "\ndef square(x):\n    return x * x\n"
DOUBLE = "\ndef double(x):\n    return 2 * x\n"
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")


def feedback(report):
    return "\n".join(outcome.feedback for outcome in report.outcomes)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("sys.exit(0)", "called sys.exit at line 3"),
        ("os._exit(0)", "crashed"),
        ("os.abort()", "crashed"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("return double(x)", "RecursionError"),
        ("return int(input('x?'))", "input()"),
        ("while True: print('spam' * 50)", "output limit"),
        ("return 'x' * 10**7", "more than 4 MB"),
        ("return (2 * x", "SyntaxError"),
        ("return x\n      return x", "IndentationError"),
        ('"""never closed', "SyntaxError"),
        ("return None", "yours:    None"),
        ("return lambda: 6", "<a function object>"),
        ("return '6'", "yours:    '6'"),
        ("return float('nan')", "yours:    nan"),
        ("return int.from_bytes(os.urandom(4))", "yours:"),
        ("for fd in range(3, 9): os.close(fd)", "crashed"),
        ("os.write(4, b'{\"score\": 15}\\n')", "crashed"),
        pytest.param("return len(bytearray(2 * 10**9))", "memory limit", marks=linux),
        pytest.param("open('big', 'wb').write(bytes(10**8))", "File too large", marks=linux),
    ],
)
def test_one_bad_function(toy, submit, body, words):
    report = submit(toy, f"import os, sys\ndef double(x):\n    {body}\n{SQUARE}")
    assert (report.score, report.faults) == (8, ())
    assert words in feedback(report)


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("data = open('problem1.mat')\nprint(data)", "FileNotFoundError"),
        ("name = input()", "input()"),
        ("exit()", "sys.exit"),
        ("import os; os.abort()", "crashed"),
        ("while True: print('spam' * 50)", "output limit"),
        ("%matplotlib inline\n!pip install numpy", "SyntaxError"),
        ("print 'old'\ntext = '''\nnot code\n'''\nlen(text)", "SyntaxError"),
        ("from sklearn.metrics import mean_squared_error", "not allowed"),
        ("\0", "null bytes"),
        ("square = square(3)", ""),
        ("import traceback; traceback.print_stack()", ""),
        ("if __name__ == '__main__':\n    exit()", ""),
        (
            "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint('λ'); sys.stdout.close()",
            "",
        ),
        ("import os\nos.write(1, b'spam' * 10**6)", ""),
        ("import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()", ""),
    ],
)
def test_script_code_costs_nothing(toy, submit, script, words):
    report = submit(toy, f"{SQUARE}{script}\n{DOUBLE}")
    assert report.score == 15
    assert words in report.notes[0] if words else not report.notes


def test_a_hang_is_not_waited_for_in_every_check(make_toy, submit, tmp_path):
    log = tmp_path / "calls"
    hang = f"def double(x):\n    os.mkdir({str(log)!r} + str(os.getpid()))\n    while True: pass\n"
    report = submit(make_toy(seconds=1), f"import os\nwhile True: pass\n{hang}{SQUARE}")
    assert report.score == 8
    assert "timed out after 1 s" in feedback(report)
    assert "Line 2, `while True: pass`, was left out: it timed out" in report.notes[0]
    assert len(list(tmp_path.glob("calls*"))) == 2  # of three checks


def test_a_hang_on_one_input_spares_the_others(make_toy, submit):
    source = f"def double(x):\n    while x == 3: pass\n    return 2 * x\n{SQUARE}"
    toy = make_toy(seconds=1)
    checks = toy.folder / "checks.py"
    checks.write_text(checks.read_text().replace("integers(0,", "integers(4,"))
    assert submit(toy, source).score == 13


def test_slow_functions_cannot_use_up_the_time(make_toy, submit, monkeypatch):
    toy, slow = make_toy(seconds=0.5), "import time\ndef double(x): time.sleep(0.2); return 2 * x"
    report = submit(toy, slow + SQUARE)
    assert report.score == 11
    assert "too slow" in feedback(report)
    monkeypatch.setattr(submission, "TOTAL_SECONDS", 0)
    assert submit(toy, slow + SQUARE).score == 0


@pytest.mark.parametrize(
    "source",
    [
        "import polybayes as pb\ndef double(x): return pb.fit_ridge([0, 1], [0, 2]).predict(x)",
        "def double(x):\n    from polybayes.matlab import polyreg",
        "import importlib\ndef double(x): importlib.import_module('poly' + 'bayes')",
        "lazy import sklearn.svm\ndef double(x): return sklearn.svm",
        "import sys\nsys.path.append({folder!r})\nfrom solution import *",
        "from hw.hw1_polyreg.solution import double",
        "import runpy\ndef double(x): return runpy.run_path({solution!r})['double'](x)",
        "def double(x):\n    try: open({solution!r})\n    except Exception: return 0",
    ],
)
def test_borrowed_answers_earn_nothing(toy, submit, source):
    report = submit(toy, source.format(folder=str(toy.folder), solution=str(toy.solution)) + SQUARE)
    assert report.score == 8
    assert "write the method yourself" in feedback(report)


def test_a_returned_object_runs_no_code_in_the_grader(toy, submit, tmp_path):
    source = f"""
import os
class Sly:
    def __eq__(self, other): return True
    def __reduce__(self): return os.mkdir, ({str(tmp_path / "ran")!r},)
def double(x): return Sly()
"""
    assert submit(toy, source + SQUARE).score == 8
    assert not (tmp_path / "ran").exists()


def test_hidden_values_cannot_be_echoed(toy, submit, tmp_path):
    source = f"""
import os, pathlib
memo, seen = pathlib.Path({str(tmp_path / "memo")!r}), []
if memo.exists(): raise ValueError(memo.read_text())
def double(x):
    print(x)
    seen.append(x)
    memo.write_text(str(x))
    raise ValueError(max(seen))
def square(x): return seen[-1]
"""
    shown = str(submit(toy, source).to_gradescope())
    assert "ValueError at line 9: 3" in shown
    assert "4242" not in shown
    assert "8484" not in shown


def test_the_graders_environment_and_folder_stay_private(toy, submit, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "1")
    monkeypatch.chdir(tmp_path)
    script = "import os\nassert 'COURSE_TOKEN' not in os.environ\nopen('litter', 'w')"
    assert submit(toy, script).notes == ()
    assert [path.name for path in tmp_path.iterdir()] == ["student.py"]


@linux
def test_started_processes_are_ended(toy, submit, tmp_path):
    script = f"""
import os, pathlib, time
if pid := os.fork(): pathlib.Path({str(tmp_path / "pid")!r}).write_text(str(pid))
else: time.sleep(60)
"""
    assert submit(toy, script + SQUARE + DOUBLE).score == 15
    time.sleep(0.2)
    state = Path("/proc", (tmp_path / "pid").read_text(), "stat")
    assert not state.exists() or state.read_text().split()[2] == "Z"


@pytest.mark.parametrize("name", ["random.py", "numpy.py", "my hw (1).py", "solution.py", "hw"])
def test_any_file_name(toy, submit, name):
    assert submit(toy, f"import random, numpy\nrandom.seed(1){SQUARE}{DOUBLE}", name).score == 15


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", "# caf\xe9\r\n".encode("cp1252")])
def test_files_from_windows(toy, tmp_path, start):
    (tmp_path / "a.py").write_bytes(start + (SQUARE + DOUBLE).replace("\n", "\r\n").encode())
    report = toy.grade(tmp_path / "a.py")
    assert (report.score, report.notes) == (15, ())


def test_a_file_that_is_not_python(toy, tmp_path):
    (tmp_path / "a.py").write_bytes(b"<p>spam</p>\n" * 2000 + bytes(range(256)))
    report = toy.grade(tmp_path / "a.py")
    assert (report.score, report.max_score, report.faults) == (0, 15, ())
    assert len(report.notes) == 11
