"""The handout and the Gradescope zip, unpacked and used."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from polybayes.grading import Assignment, export
from polybayes.grading.wheel import wheel


def unzip(content, folder):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)


@pytest.mark.parametrize("number", range(1, 6))
def test_a_handout_runs_its_visible_checks_and_holds_no_others(homework, tmp_path, number):
    assignment = homework(number)
    unzip(export.handout(assignment), tmp_path)
    folder = tmp_path / assignment.folder.name
    names = {path.name for path in folder.iterdir() if path.suffix != ".whl"}
    assert names == {"README.md", "CHECKING.md", "starter.py", "checks.py"}
    assert "hidden" not in (folder / "checks.py").read_text()
    report = Assignment(folder).grade(folder / "starter.py")
    assert (report.score, report.faults) == (0, ())
    assert f"{report.max_score:g} of the 100 points" in (folder / "CHECKING.md").read_text()


def test_a_handout_drops_what_only_hidden_checks_use(command, make_toy, tmp_path):
    toy = make_toy("""
        CASES = []
        for case in (777,):
            CASES.append(case)
        def oracle(x): return x**2 + 0 * 888
        # The answer is 603729.
        @check("square", 1, visibility="after_due_date")
        def test_late(student): expect(student.square(CASES[0]), oracle(CASES[0]))
    """)
    (toy.folder / "answers.txt").write_text("")
    (toy.folder / "data").mkdir()
    (toy.folder / "data/table.csv").write_text("")
    assert command("handout", toy.folder, "out.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        names, checks = archive.namelist(), archive.read("toy [1]/checks.py").decode()
    assert "toy [1]/data/table.csv" in names
    assert not [name for name in names if "answers" in name or "solution" in name]
    assert not [secret for secret in ("4242", "777", "888", "603729") if secret in checks]


@pytest.mark.parametrize(
    ("build", "checks", "words"),
    [
        (export.gradescope, "@check('x', 1)\ndef test_x(student): 1 / 0", "mend the assignment"),
        (export.handout, "@check('x', 1)\ndef test_x(student): 1 / 0", "mend the assignment"),
        (
            export.handout,
            "class TestX:\n @check('x', 1, '', 'hidden')\n def test_x(self): pass",
            "top-level function",
        ),
    ],
)
def test_unsound_assignments_are_not_exported(make_toy, build, checks, words):
    with pytest.raises(ValueError, match=words):
        build(make_toy(checks))


def test_the_wheel_installs_and_holds_the_gradescope_scripts(tmp_path):
    name, content = wheel()
    (tmp_path / name).write_bytes(content)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", "site", name], cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "site/polybayes/grading/gradescope/setup.sh").is_file()
    assert list(tmp_path.glob("site/bin/polybayes*"))


@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="needs root, on Linux")
def test_run_autograder_keeps_the_student_from_the_solution_and_the_results(command, toy, tmp_path):
    probe = [sys.executable, "-c", "import polybayes"]
    try:
        subprocess.run(probe, user="nobody", extra_groups=[], cwd="/", check=True)
    except OSError, subprocess.CalledProcessError:
        pytest.skip("the user nobody cannot run this Python")
    assert command("gradescope", toy.folder, "out.zip").returncode == 0
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111 == 0o111
    # In place of setup.sh, which needs the network, use the environment that runs the tests.
    (tmp_path / "venv").symlink_to(sys.prefix)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o777)
        shutil.unpack_archive(tmp_path / "out.zip", home / "source")
        (home / "submission").mkdir()
        (home / "submission/mine.py").write_text(
            "import os, subprocess\n"
            f"assert subprocess.run(['cat', '{home}/source/assignment/solution.py']).returncode\n"
            "assert os.getuid() and os.getgid() and not os.getgroups()\n"
            f"open('{home}/results/results.json', 'w')\n"
            "def square(x): return x * x"
        )
        places = {"AUTOGRADER": name, "GRADER_TOOLS": str(tmp_path)}
        subprocess.run(["bash", "-n", home / "source/setup.sh"], check=True)
        subprocess.run(
            ["bash", home / "source/run_autograder"], env=os.environ | places, check=True
        )
        results = json.loads((home / "results/results.json").read_text())
    assert results["score"] == 8
    (note,) = results["output"].splitlines()
    assert note.startswith("Line 4")
    assert "PermissionError" in note
