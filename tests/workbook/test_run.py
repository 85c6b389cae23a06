import re
import shutil
import subprocess
import sys

import pytest

SCRIPT = """
from helper import TITLE
from polybayes import plots
from polybayes.workbook import say, show
say(f"# {TITLE}")
show(plots.figure()[0], "empty", "No data")
"""


@pytest.fixture
def course(tmp_path):
    for name in "one", "two":
        (tmp_path / "hw" / name).mkdir(parents=True)
        (tmp_path / "hw" / name / "explore.py").write_text(SCRIPT)
        (tmp_path / "hw" / name / "helper.py").write_text(f"TITLE = 'Part {name}'")
    return tmp_path / "hw"


def snapshot(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*.*")}


def test_the_whole_workbook(command, root, tmp_path):
    done = command("run", root / "hw")
    assert (done.returncode, done.stderr) == (0, "")
    out = tmp_path / "figures"
    shown = re.findall(r"\]\((\S+\.png)\)", (out / "README.md").read_text(encoding="utf-8"))
    assert sorted(out / name for name in shown) == sorted(out.glob("*/*.png"))
    committed = (root / "figures").glob("*/*.png")
    assert sorted(shown) == sorted(f"{path.parent.name}/{path.name}" for path in committed)
    assert sum(path.stat().st_size for path in out.rglob("*.*")) < 4e6
    before = snapshot(out)
    command("run", root / "hw/hw1_polyreg")
    assert snapshot(out) == before


@pytest.mark.parametrize("kind", ["pdf", "svg"])
def test_a_second_run_changes_no_file(command, course, tmp_path, kind):
    command("run", course, "--format", kind)
    before = snapshot(tmp_path / "figures")
    assert tmp_path / f"figures/two/empty.{kind}" in before
    assert command("run", course, "--format", kind).returncode == 0
    assert snapshot(tmp_path / "figures") == before


@pytest.mark.parametrize("fault", ["1 / 0", "raise SystemExit(3)", "def ("])
def test_a_broken_assignment_does_not_stop_the_others(command, course, tmp_path, fault):
    (course / "one/explore.py").write_text(SCRIPT + fault)
    done = command("run", course)
    assert done.returncode == 1
    assert re.search("Error in one: .*line 7", done.stderr)
    assert not (tmp_path / "figures/one").exists()
    assert "Part two" in (tmp_path / "figures/README.md").read_text()


def test_edited_pages_are_replaced_only_on_request(command, course, tmp_path):
    command("run", course / "one")
    page = tmp_path / "figures/one/README.md"
    page.write_text(edited := "My answer\n" + page.read_text())
    assert "edited by hand" in command("run", course / "one").stderr
    assert page.read_text() == edited
    assert command("run", course / "one", "--force").returncode == 0
    assert "My answer" not in page.read_text()


def test_data_that_nothing_reads_is_an_error(command, course, tmp_path):
    assert "nothing in --data" in command("run", course, "--data", course).stderr
    assert not (tmp_path / "figures").exists()


def test_the_courses_own_files(command, root, data, tmp_path):
    command("run", root / "hw/hw1_polyreg", "--data", data / "course")
    page = (tmp_path / "figures/hw1_polyreg/README.md").read_text(encoding="utf-8")
    for answer in "**D = 9**", "1.227008e+21", "1.041547e+21", "**λ = 277**", "λ = 406", "57.6908":
        assert answer in page


def test_a_users_own_texts(command, root, tmp_path):
    rows = [f"<b>,buy now {k}\n$x_$,see you at {k}" for k in range(6)]
    (tmp_path / "mine.csv").write_text("label,text\n" + "\n".join(rows))
    assert command("run", root / "hw/hw5_text", "--data", "mine.csv").returncode == 0
    assert r"\<b\>" in (tmp_path / "figures/hw5_text/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["hw3_decisions", "hw5_text"])
def test_a_script_runs_cell_by_cell_in_a_notebook_beside_it(root, tmp_path, name):
    shutil.copytree(root / "hw", tmp_path / "hw")
    cells = re.split("(?m)^(?=# %%)", (root / "hw" / name / "explore.py").read_text("utf-8"))
    notebook = f"import matplotlib; matplotlib.use('agg')\nfor cell in {cells!a}: exec(cell)"
    done = subprocess.run(
        [sys.executable, "-c", notebook], cwd=tmp_path / "hw" / name, capture_output=True
    )
    assert (done.returncode, done.stdout[:10]) == (0, b"# Homework")
