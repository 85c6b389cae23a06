"""Tables as people save and type them."""

import numpy as np
import pandas as pd
import pytest

from polybayes.files import read_documents, read_labelled, read_table, read_variables, read_xy, text

X, Y = [1.5, -2.25, 3.0], [1234.5, 20.0, -0.125]
BODY = "1.5,1234.5\n-2.25,20\n3,-0.125\n"
SPACED = BODY.replace(",", " ")
GERMAN = BODY.replace(",", ";").replace(".", ",")

SAME = {
    "header": "x,y\n" + BODY,
    "no header": BODY,
    "other names": "time,height\n" + BODY,
    "reversed, in capitals": "Y , X \n1234.5,1.5\n20,-2.25\n-0.125,3",
    "byte-order mark": "\ufeff" + BODY,
    "Windows line ends": ("x,y\n" + BODY).replace("\n", "\r\n"),
    "old Mac line ends": ("x,y\n" + BODY).replace("\n", "\r"),
    "separator ends each line": BODY.replace("\n", ",\n"),
    "separator ends the data only": "x\ty\n" + BODY.replace(",", "\t").replace("\n", "\t\n"),
    "space after separator": "My report\n" + BODY.replace(",", ", "),
    "all quoted": '"x","y"\n"1.5","1234.5"\n"-2.25", "20"\n"3","-0.125"\n',
    "comments": "% by me, today\nx,y\n1.5,1234.5\n#9,9\n-2.25,20\n% so, far\n3,-0.125\n",
    "header in a comment": "# y x\n1234.5 1.5\n20 -2.25\n-0.125 3\n",
    "title and empty rows": "Report,\n,\n\nx,y\n1.5,1234.5\n  \n-2.25,20\n3,-0.125\n,\n",
    "title without header": "Results of the second experiment\n" + SPACED,
    "export details": "Rows,3\nAuthor,me\n\nx,y\n" + BODY,
    "units": "x,y\n(s),(m)\n" + BODY,
    "group names": "Input,Output\nx,y\n" + BODY,
    "units beside names": "time (s)   height (m)\n" + SPACED,
    "total and source": "x,y\n" + BODY + "Total,1254.375\nSource: our lab\n",
    "header repeated": "x,y\n1.5,1234.5\nx,y\n-2.25,20\n3,-0.125\n",
    "separator line": "sep=;\n" + GERMAN,
    "code fence": "```csv\nx,y\n" + BODY + "```\n",
    "Markdown": "| x | y |\n|---|---|\n| 1.5 | 1234.5 |\n| -2.25 | 20 |\n| 3 | -0.125 |\n",
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "decimal commas in quotes": 'x,y\n"1,5","1234,5"\n"-2,25",20\n3,"-0,125"\n',
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands spaces": GERMAN.replace("1234", "1\u00a0234"),
    "thousands commas": BODY.replace("1234.5", '"1,234.5"'),
    "typographic minus": BODY.replace("-", "\u2212"),
    "Fortran exponents": SPACED.replace("1234.5", "1.2345D+03"),
    "aligned by tabs and spaces": " 1.5\t\t1234.5\n-2.25\t20\n 3   -0.125\n",
    "MATLAB rows": "1.5 1234.5; % first\n-2.25 20;\n3 -0.125;\n",
    "two rows": "1.5 -2.25 3\n1234.5 20 -0.125\n",
    "two named rows": "y,1234.5,20,-0.125\nx,1.5,-2.25,3\n",
    "pandas index": ",a,b\n0,1.5,1234.5\n1,-2.25,20\n2,3,-0.125\n",
    "pandas without names": ",0,1\n0,1.5,1234.5\n1,-2.25,20\n2,3,-0.125\n",
    "R row names": '"a" "b"\n"1" 1.5 1234.5\n"2" -2.25 20\n"3" 3 -0.125\n',
    "remarks": 'a,b,note\n1.5,1234.5\n-2.25,20,"odd, but\nright"\n3,-0.125\n',
}


@pytest.mark.parametrize("kind", SAME)
def test_gives_the_same_as_a_clean_file(file, kind):
    found = read_xy(file(SAME[kind]))
    assert (found.x.tolist(), found.y.tolist()) == (X, Y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(file, encoding):
    found = read_xy(file("Durée,Température (°C)\r\n" + BODY, encoding=encoding))
    assert (found.x_names, found.y_name) == (("Durée",), "Température (°C)")
    assert found.y.tolist() == Y


@pytest.mark.parametrize("label", ["葵焕豹闯", "👩\u200d💻 ✅", "Rië Rîsü-Maçdâlä"])
def test_short_utf8_is_not_taken_for_another_encoding(file, label):
    assert read_labelled(file(f"a,kind\n1,{label}\n2,b\n")).y.tolist() == [label, "b"]


def test_rows_with_gaps_are_left_out_and_named(file):
    found = read_xy(file("x,y,z\n,1,0\n2,2,\n\n3,NA,0\n#N/A,4,0\n5,5,0\n"))
    assert found.x.tolist() == [2, 5]
    assert found.rows.tolist() == [3, 7]
    assert found.notes == ("Left out 3 row(s) with an empty cell: line 2, 5, 6.",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y\n1,2\n2,abc\n3,4\n", "line 3, column 'y': 'abc' is not a number"),
        ("x,y\n1,2\n2,3\n3,abc\n", "line 4, column 'y': 'abc' is not a number"),
        ("x,y\nabc,def\n1,2\n2,3\n", "line 2, column 'x': 'abc'"),
        ("abc,2\n2,3\n3,4\n", "line 1, column 1: 'abc'"),
        ("x,y\n#DIV/0!,2\n2,3\n3,4\n", "line 2, column 'x': '#DIV/0!'"),
        ("x,y\n1,2\nsecond part\n2,3\n3,4\n", "line 3, column 'x'"),
        ("x,y\n1,$2\n2,$3\n", r"line 2, column 'y': '\$2'"),
        ("x,y\n1,10²\n2,3\n", "line 2, column 'y'"),
        ("x,y\n1,2\n2,inf\n", "line 3, column 'y': 'inf' is infinite"),
        ("x\ty\n1\t1,234\n2\t2,500\n", "'1,234' could have a decimal comma or a thousands"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "line 2: 4 cell.* has 2"),
        ("1 2 and more\n3 4\n5 6\n", "line 1: 4 cell"),
        ("1 2\n3\n5 6\n", "line 2: 1 cell.* NaN"),
        ("a,b,c\n1,2,3\n4,5,6\n", "--x and --y from 'a', 'b', 'c'"),
        ("x,x,y\n1,2,3\n4,5,6\n", "2 columns are called 'x'"),
        ("x,y\n1,\n2,\n", "every row has an empty cell in 'y'"),
        ("1\n2\n3\n", "has one column"),
        ("x,y\n", "no rows of data"),
        ("\n", "holds no data"),
        ("<!DOCTYPE html>\n<p>Sign in</p>", "web page"),
    ],
)
def test_names_the_cause_and_the_place(file, content, message):
    with pytest.raises(ValueError, match=message):
        read_xy(file(content))


def test_other_columns_show_the_decimal_mark(file):
    assert read_xy(file("x;y\n0,5;1.234\n1,5;2.500\n")).y.tolist() == [1234, 2500]
    assert read_xy(file("x;y\n0,5;1,234\n1,5;2,500\n")).y.tolist() == [1.234, 2.5]
    assert read_xy(file("x;y\n1;1.234\n2;2.500\n")).y.tolist() == [1.234, 2.5]


def test_columns_by_name_or_number(file):
    path = file("Age,Height,Weight\n1,2,3\n4,5,6\n")
    for x, y in [("weight", "AGE"), (3, 1), ("3", "1")]:
        found = read_xy(path, x, y)
        assert (found.x.tolist(), found.y.tolist()) == ([3, 6], [1, 4])
    with pytest.raises(ValueError, match=r"no column or variable 'size'.*--y from 'Age'"):
        read_xy(path, "age", "size")
    assert read_xy(file("x,y\n1,2\n3,4\n"), x="y").y.tolist() == [1, 3]


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-03", "2024-01-15", "2024-03-01"),
        ("03/01/2024", "15/01/2024", "01/03/2024"),
        ("1/3/24", "1/15/24", "3/1/24"),
        ("03.01.2024", "15.01.2024", "01.03.2024"),
        ("20240103", "20240115", "20240301"),
        ("45294", "45306", "45352"),
        ("2024/1/3", "2024/1/15", "2024/3/1"),
        ("3 Jan 2024", "15 Jan 2024", "1 Mar 2024"),
        ("January 3, 2024", "January 15, 2024", "March 1, 2024"),
        ("1/3/2024 12:00 AM", "1/15/2024 12:00 AM", "3/1/2024 12:00 AM"),
        ("2024-01-03T00:00Z", "2024-01-15T01:00+01:00", "2024-03-01T00:00Z"),
    ],
)
def test_dates_are_days_since_the_first(file, dates):
    found = read_xy(file("sales;date\n" + "".join(f"7;{date}\n" for date in dates)))
    assert found.x.tolist() == [0, 12, 58]
    assert found.notes == ("'date' is counted in days since 2024-01-03.",)


def test_a_short_span_of_time_has_a_smaller_unit(file):
    found = read_xy(file("t,v\n2024-01-03 10:00,1\n2024-01-03 12:30,2\n"))
    assert found.x.tolist() == [0, 2.5]
    assert "hours since 2024-01-03 10:00" in found.notes[0]


def test_doubtful_dates_are_refused(file):
    with pytest.raises(ValueError, match=r"line 3.*'01/02/2024' could have the day or the month"):
        read_xy(file("t,v\n01/01/2024,1\n01/02/2024,2\n"))
    with pytest.raises(ValueError, match=r"line 3.*'2024-02-30' is not a date"):
        read_xy(file("t,v\n2024-01-01,1\n2024-02-30,2\n"))


def test_a_doubtful_century_is_refused(file):
    with pytest.raises(ValueError, match="'1/13/65' could be in either century"):
        read_xy(file("1/13/65,1\n1/13/75,2\n"))


def test_a_test_file_is_read_like_the_training_file(file):
    train = read_xy(file("v,note,day\n1,a,13/01/2024\n2,b,20/01/2024\n"))
    for content in ["DAY,V\n01/02/2024,5\n", "5,c,2024-02-01\n", "5 1.2.2024\n"]:
        test = read_xy(file(content, "test.csv"), like=train)
        assert (test.x.tolist(), test.y.tolist()) == ([19], [5])
    with pytest.raises(ValueError, match="not the training file's 'day'"):
        read_xy(file("when,v\n2024-02-01,5\n", "test.csv"), like=train)
    with pytest.raises(ValueError, match="'45323' is not a date"):
        read_xy(file("day,v\n45323,5\n", "test.csv"), like=train)


def test_read_table_and_read_variables(file):
    path = file("day;size;region\n2024-01-03;1,5;NA\n2024-01-04;;EU\n")
    frame = read_table(path)
    assert frame["day"].tolist() == [pd.Timestamp(2024, 1, 3), pd.Timestamp(2024, 1, 4)]
    assert frame["region"].tolist() == ["NA", "EU"]
    assert frame["region"].dtype == "str"
    np.testing.assert_array_equal(read_variables(path)["size"], [[1.5], [np.nan]])
    assert read_variables(file("1 2 3\n4 5 6\n", "m.txt"))["m"].tolist() == [[1, 2, 3], [4, 5, 6]]


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize(
    ("oddity", "regular"),
    [
        ("1|2|a", True),
        ("", True),
        ("1|NA|b", True),
        ('1|2|"b c"', True),
        ("1|2|NA", True),
        ("% a comment", False),
        ('1|2|"b', False),
        ("1|abc|b", False),
        ("1|True|b", False),
        ("1|2|b|c", False),
        ("1|2", None),
        ('1|2|"b\nc"', False),
    ],
)
def test_long_files_read_as_short_ones_do(file, monkeypatch, separator, oddity, regular):
    numbers = np.random.default_rng(0).normal(size=(60, 2)).tolist()
    lines = ["Title", "", "p|q|kind", *(f"{p!r}|{q!r}|{'ab'[p > 0]}" for p, q in numbers)]
    content = "\n".join([*lines[:50], oddity, *lines[50:]]).replace("|", separator)
    path = file(content.replace(".", ",") if separator == ";" else content)

    def outcome():
        try:
            found = read_labelled(path)
        except ValueError as error:
            return str(error)
        assert found.x[:3].tolist() == numbers[:3]
        return found.x.tolist(), found.y.tolist(), found.rows.tolist(), found.notes

    short = outcome()
    monkeypatch.setattr(text, "LONG", 0)
    monkeypatch.setattr(text, "HEAD_LINES", 30)
    assert outcome() == short
    if regular is not None:
        assert (text._read_regular(path, path.read_bytes()) is not None) == regular


@pytest.mark.parametrize(
    ("content", "first", "second"),
    [
        ("1,a;b\n2,a;b\n3,c;d\n4,c;d\n", 1, "a;b"),
        ("cat;1,5\ndog;2,5\ncat;1,5\ndog;3,5\n", 1.5, "cat"),
    ],
)
def test_one_comma_and_one_semicolon_on_every_line(file, content, first, second):
    found = read_labelled(file(content))
    assert (found.x[0, 0], found.y[0]) == (first, second)


@pytest.mark.parametrize(("mark", "other"), [",;", ";,"])
def test_the_labels_show_which_mark_is_punctuation(file, mark, other):
    rows = [f"{label}{mark}word {k}{other} more {k}" for k, label in enumerate(["ham", "spam"] * 2)]
    assert read_documents(file("\n".join(rows))).y.tolist() == ["ham", "spam"] * 2
