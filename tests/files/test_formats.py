"""MAT, Octave, NumPy and spreadsheet files, and the limits on all files."""

import datetime
import pickle
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import scipy.io
import scipy.sparse

from polybayes import PolybayesWarning
from polybayes.files import read_documents, read_labelled, read_variables, read_xy
from polybayes.files.limits import MAX_BYTES

SCIPY_DATA = Path(scipy.io.__file__).parent / "matlab" / "tests" / "data"
X = np.array([[1.5, 10], [2.5, 20], [3.5, 30], [4.5, 40]])


@pytest.fixture
def mat(tmp_path):
    def write(name="data.mat", format="5", **variables):
        scipy.io.savemat(tmp_path / name, variables, format=format, do_compression=True)
        return tmp_path / name

    return write


@pytest.mark.parametrize("version", ["4", "5"])
def test_small_integers_become_floats(mat, version):
    x = read_variables(mat(format=version, x=np.array([[0, 4]], np.uint8)))["x"]
    assert ((x**4).tolist(), (x - 1).tolist()) == ([[0, 256]], [[-1, 3]])


def test_kinds_of_variable(mat):
    path = mat(
        z=[[1j]],
        mask=[[True, False]],
        sparse=scipy.sparse.eye_array(2).tocsc(),
        s={"x": [[1, 2]], "y": [[3, 4]]},
        mixed=np.array([1, "a"], dtype=object),
    )
    with pytest.warns(PolybayesWarning, match="'mixed' is a cell array.*save it again"):
        found = read_variables(path)
    assert found["z"].tolist() == [[1j]]
    assert found["mask"].dtype == bool
    assert found["sparse"].tolist() == [[1, 0], [0, 1]]
    assert read_xy(path).y.tolist() == [3, 4]
    with pytest.raises(ValueError, match="'z'"):
        read_xy(path, x="z")
    with pytest.raises(ValueError, match="'mixed' is a cell array"):
        read_xy(path, x="mixed")


def test_files_from_matlab_itself():
    if not SCIPY_DATA.is_dir():
        pytest.skip("SciPy was installed without its test data")
    for name in ["testhdf5_7.4_GLNX86", "testdouble_4.2c_SOL2", "testdouble_6.1_SOL2"]:
        found = read_variables(SCIPY_DATA / f"{name}.mat")["testdouble"]
        np.testing.assert_allclose(found, [np.arange(9) * np.pi / 4])
    with pytest.warns(PolybayesWarning, match="is an object"):
        assert list(read_variables(SCIPY_DATA / "some_functions.mat")) == ["a", "b", "c"]


def test_version_7_3():
    """The hdf5storage package wrote this file, with X in compressed chunks."""
    with pytest.warns(PolybayesWarning, match="'words' is of class cell.*-v7"):
        found = read_variables(Path(__file__).with_name("v73.mat"))
    assert {name: array.tolist() for name, array in found.items()} == {
        "X": (np.arange(6000).reshape(2000, 3) % 7).tolist(),
        "y": [[0], [1]] * 1000,
        "mask": [[True, False]],
        "z": [[1 + 2j]],
        "title": ["café"],
        "none": [],
        "s.k": [[3]],
    }


def test_octave_text():
    with pytest.warns(PolybayesWarning) as caught:
        found = read_variables(Path(__file__).with_name("octave.txt"))
    assert [str(w.message).split("'")[1] for w in caught] == ["handle", "mixed", "scattered"]
    np.testing.assert_allclose(found.pop("range"), [[0, 0.1, 0.2, 0.3]])
    np.testing.assert_array_equal(found.pop("gaps"), [[np.nan, np.nan, np.inf]])
    assert {name: array.tolist() for name, array in found.items()} == {
        "matrix": [[1, 2, 3], [4, 5, 6]],
        "small": [[1, 2], [3, 4]],
        "mask": [[True, False]],
        "z": [[1 + 2j, 3]],
        "identity": [[1, 0], [0, 1]],
        "words": [["cat", "café"], ["dog", ""]],
        "letters": ["ab", "cd"],
        "nested.x": [[1], [2]],
        "nested.inner.k": [[3]],
        "last": [[7]],
    }


@pytest.mark.parametrize(
    "variables",
    [
        {"Y": [0, 0, 1, 1], "X": X, "n": 4},
        {"patterns": X.T, "targets": [0, 0, 1, 1]},
        {"meas": X, "kind": [0, 0, 1, 1]},
        {"a": X[:, 0], "b": X[:, 1], "y": [0, 0, 1, 1]},
        {"data": np.column_stack([X, [0, 0, 1, 1]])},
    ],
)
def test_labelled_variables(mat, variables):
    found = read_labelled(mat(**variables))
    assert (found.x.tolist(), found.y.tolist()) == (X.tolist(), [0, 0, 1, 1])


def test_choosing_among_variables(mat):
    path = mat(X=X, kind=np.array(["u", "u", "v", "v"], dtype=object), short=[1.5, 2.5])
    assert read_labelled(path, features="X(:,2)").x.tolist() == [[10], [20], [30], [40]]
    assert read_labelled(path).y.tolist() == ["u", "u", "v", "v"]
    with pytest.raises(ValueError, match=r"2 columns where one is needed.*X\(:,1\)"):
        read_xy(path)
    with pytest.raises(ValueError, match=r"has 4 rows but 'short' has 2"):
        read_xy(path, "X(:,1)", "short")


def test_a_test_files_variables_may_have_other_names(mat):
    train = read_xy(mat(x=[1, 2, np.nan], y=[3, 4, 5]))
    assert train.notes == ("Left out 1 row(s) with an empty cell: row 3.",)
    test = read_xy(mat("test.mat", yT=[7, 8], xT=[5, 6]), like=train)
    assert (test.x.tolist(), test.y.tolist()) == ([5, 6], [7, 8])
    train = read_labelled(mat(X=X, Y=[0, 0, 1, 1]))
    test = read_labelled(mat("test.mat", XT=X[1:], YT=[0, 1, 1]), like=train)
    assert (test.x.tolist(), test.y.tolist()) == (X[1:].tolist(), [0, 1, 1])
    for name in ["X", "XT"]:
        with pytest.raises(ValueError, match=r"3 .* but the training file.* has 2"):
            read_labelled(mat("test.mat", Y=[0, 0, 1, 1], **{name: np.ones((4, 3))}), like=train)


def test_column_names_beside_a_matrix_do_not_turn_it(mat):
    path = mat(data=X, colheaders=np.array(["size", "weight"], dtype=object))
    assert read_xy(path).y.tolist() == [10, 20, 30, 40]


def test_numpy_files(tmp_path):
    np.save(tmp_path / "rows.npy", X)
    np.save(tmp_path / "turned.npy", X.T)
    np.save(tmp_path / "fields.npy", np.rec.fromarrays(X.T[::-1], names="y,x"))
    np.savez(tmp_path / "both.npz", y=X[:, 1], x=X[:, 0], code=np.array([print], dtype=object))
    for name in ["rows.npy", "turned.npy", "fields.npy", "both.npz"]:
        found = read_xy(tmp_path / name)
        assert np.column_stack([found.x, found.y]).tolist() == X.tolist()
    assert "'code' is a pickle" in found.notes[0]


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["A cover page"])
    sheet = book.create_sheet("Data")
    day = datetime.date(2024, 1, 3)
    for row in [[], [None, "Sales"], [None, "day", "sold"], [None, day, 1.234]]:
        sheet.append(row)
    sheet.append([None, day.replace(day=4), None])
    sheet.append([None, datetime.datetime(2024, 1, 5, 12), 1 / 8])
    book.save(tmp_path / "data.xlsx")
    found = read_xy(tmp_path / "data.xlsx")
    assert (found.x.tolist(), found.y.tolist()) == ([0, 2.5], [1.234, 1 / 8])
    assert found.rows.tolist() == [4, 6]
    assert "'Data'" in found.notes[0]
    sheet["C5"] = "#DIV/0!"
    book.save(tmp_path / "data.xlsx")
    with pytest.raises(ValueError, match="row 5, column 'sold': '#DIV/0!'"):
        read_xy(tmp_path / "data.xlsx")


def test_files_that_cannot_be_read(file, mat, tmp_path):
    whole = mat(x=np.arange(100.0), y=np.arange(100.0)).read_bytes()
    for content, message in [
        (whole[:-40], "damaged"),
        (whole[:60], "damaged"),
        (b"PK\3\4 cut short", "damaged"),
        (pickle.dumps([1]), "pickle"),
        (b"Octave-1-L", "-v7"),
    ]:
        with pytest.raises(ValueError, match=message):
            read_xy(file(content))
    with pytest.raises(ValueError, match="there is no file"):
        read_xy(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="is a folder"):
        read_xy(tmp_path)


def test_limits(file, mat, tmp_path):
    with (tmp_path / "long.csv").open("wb") as long:
        long.truncate(MAX_BYTES + 1)
    with zipfile.ZipFile(tmp_path / "packed.npz", "w") as archive:
        archive.writestr("x.npy", b"")
        archive.getinfo("x.npy").file_size = MAX_BYTES + 1
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["CL1000000"] = 1
    book.save(tmp_path / "far.xlsx")
    paths = [
        tmp_path / "far.xlsx",
        tmp_path / "long.csv",
        tmp_path / "packed.npz",
        mat(x=scipy.sparse.csc_array((100_000, 100_000))),
        file("# name: x\n# type: double_range\n# base, limit, increment\n1 1e12 1\n", "range.mat"),
        file("1,2\n" + "\n" * 10_000_001),
    ]
    for path in paths:
        with pytest.raises(ValueError, match="above the limit"):
            read_variables(path)
    with pytest.raises(ValueError, match=r"features.* above the limit"):
        read_labelled(mat(X=np.ones((4, 5_001)), y=[0, 0, 1, 1]))


def test_small_files_do_not_import_pandas(mat, file):
    script = (
        "import sys, polybayes.files as f; [*map(f.read_xy, sys.argv[1:])]; print(*sys.modules)"
    )
    paths = mat(x=[1, 2], y=[3, 4]), file("1,2\n3,4\n")
    modules = subprocess.check_output([sys.executable, "-c", script, *paths], text=True).split()
    assert "scipy.io" in modules
    assert "pandas" not in modules


def test_course_files(data):
    for path in [*data.glob("course/*"), *data.glob("books/*"), *data.glob("text/*")]:
        assert all(array.size >= 20 for array in read_variables(path).values()), path
    problem = scipy.io.loadmat(data / "course/problem1.mat")
    np.testing.assert_allclose(read_variables(data / "course/x.mat")["x"], problem["x"], 1e-13)
    assert read_labelled(data / "course/dataset4.mat").x.shape == (200, 3)
    assert read_labelled(data / "books/synth.te").x.shape == (1000, 2)
    csv, mat = (read_labelled(data / f"books/duda_ch2.{kind}") for kind in ("csv", "mat"))
    assert (csv.x.tolist(), csv.y.tolist()) == (mat.x.tolist(), mat.y.tolist())
    bishop = data / "books/curvefitting.txt"
    assert read_xy(bishop).y.tolist() == np.loadtxt(bishop)[1].tolist()
    messages = read_documents(data / "text/SMSSpamCollection")
    assert np.unique(messages.y, return_counts=True)[1].tolist() == [4827, 747]


def test_octave_formats(data):
    expected = np.loadtxt(data / "course/dataset1a.txt")
    for kind in ["v4", "v6", "octave_text"]:
        found = read_xy(data / f"formats/dataset1a_{kind}.mat")
        assert np.column_stack([found.x, found.y]).tolist() == expected.tolist()
    with pytest.raises(ValueError, match="save it again with -v7"):
        read_xy(data / "formats/dataset1a_octave_hdf5.mat")


def test_nist_files_keep_every_digit(data):
    for path in data.glob("nist/*.dat"):
        found = read_xy(path, x=2, y="y")
        expected = np.loadtxt(path, skiprows=60, usecols=(0, 1))
        assert np.column_stack([found.y, found.x]).tolist() == expected.tolist()
