import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

RNG = np.random.default_rng(0)
x = RNG.uniform(-2, 2, 80)
y = x**3 - x + RNG.normal(0, 0.1, 80)


@pytest.fixture(autouse=True)
def files(tmp_path):
    savemat(tmp_path / "cubic.mat", {"X": x[:, None], "Y": y[:, None]})
    np.savetxt(tmp_path / "test.csv", np.c_[x, y][:9] + 0.1, delimiter=",")
    (tmp_path / "text.csv").write_text("x,y\n1,2\n2,two\n3,4\n")


def test_it_chooses_a_degree_and_refits_on_every_row(command):
    result = json.loads(command("fit", "cubic.mat", "--max-degree", 4, "--json").stdout)
    model = np.polyfit(x, y, result["degree"])
    assert (result["rows"], result["curve"]["simplest"]) == (80, 3)
    assert_allclose(result["coefficients"], model[::-1])
    assert result["train_mse"] == pytest.approx(np.mean((np.polyval(model, x) - y) ** 2))


def test_a_given_degree_and_test_file(command):
    result = json.loads(
        command("fit", "cubic.mat", "--degree", 2, "--test", "test.csv", "--json").stdout
    )
    residuals = np.polyval(np.polyfit(x, y, 2), x[:9] + 0.1) - y[:9] - 0.1
    assert result["test_mse"] == pytest.approx(np.mean(residuals**2))


def test_names_stay_text_in_the_table_and_the_plot(command, tmp_path):
    (tmp_path / "odd.csv").write_text("$\\a$,[/b]\n1,2\n2,\n3,5\n4,9\n")
    done = command("fit", "odd.csv", "--plot", "fit.SVG")
    assert "'[/b]'" in done.stdout
    assert "empty cell: line 3" in done.stdout
    assert "<!-- [/b] -->" in (tmp_path / "fit.SVG").read_text()


def test_the_course_file(command, data, tmp_path):
    done = command("fit", data / "course/problem1.mat", "--plot", "fit.png")
    assert "degree 7 is best" in done.stdout
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.mat", "no file missing.mat"),
        ("cubic.mat --x z", "'X', 'Y'"),
        ("text.csv", "line 3, column 'y'"),
        ("cubic.mat --degree 1.9", "integer"),
        ("cubic.mat --degree 1000000", "above the limit"),
        ("cubic.mat --folds 81", "only 80 rows"),
        ("cubic.mat --plot fit.jpg", "must end in"),
        ("cubic.mat --plot nowhere/fit.png", "no folder nowhere"),
        ("cubic.mat --test test.csv --plot test.csv", "is an input"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(command, tmp_path, arguments, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = command("fit", *arguments.split(), "--json")
    assert (done.returncode > 0, done.stdout) == (True, "")
    assert message in done.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_students_file_cannot_stand_in_for_a_module(command, tmp_path):
    for name in "numpy", "random":
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    assert command("fit", "cubic.mat").returncode == 0
