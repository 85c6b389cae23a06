"""Labelled rows, documents and loss tables."""

import pytest

from polybayes.files import read_documents, read_labelled, read_loss

ROWS = [(1.5, 10, "cat"), (2.5, 20, "cat"), (3.5, 30, "dog"), (4.5, 40, "dog")]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{a},{b},{kind}"),
        ("", "{kind} {a} {b}"),
        ("a,b,kind", "{a},{b},{kind}"),
        ("kind,a,b", "{kind},{a},{b}"),
        ("Label,1,2", "{kind},{a},{b}"),
        ("0,1,2", "{a},{b}.0,{kind}"),
        (",a,b,kind", "{n},{a},{b},{kind}"),
        ("Id,a,b,name,kind", "{n},{a},{b},pet {n} of ours,{kind}"),
        ("a,b,kind,remarks", "{a},{b},{kind},checked"),
    ],
)
def test_finds_the_label_and_the_features(file, header, row):
    lines = [row.format(n=n, a=a, b=b, kind=kind) for n, (a, b, kind) in enumerate(ROWS)]
    found = read_labelled(file("\n".join([header, *lines])))
    assert found.x.tolist() == [[a, b] for a, b, _ in ROWS]
    assert found.y.tolist() == [kind for *_, kind in ROWS]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (["NA", "None", "NA", "nan"], ["NA", "None", "NA", "nan"]),
        (["1", "-1", "1.0", "-1.000e+00"], [1, -1, 1, -1]),
        (["0", "NA", "1", "1"], [0, 1, 1]),
        (["a", "", "b", "b"], ["a", "b", "b"]),
        (["0.5", "1", "0.5", "1"], ["0.5", "1", "0.5", "1"]),
        (["SPAM", "spam", "spam.", "spam", "ham"], ["spam"] * 4 + ["ham"]),
        (["AA", "Aa", "aa", "Aa"], ["AA", "Aa", "aa", "Aa"]),
        (["é", "e\u0301", "b", "b"], ["é", "é", "b", "b"]),
        (["poor", "average", "poor", "average"], ["poor", "average", "poor", "average"]),
    ],
)
def test_labels(file, typed, read):
    content = "a,kind\n" + "".join(f"{n},{label}\n" for n, label in enumerate(typed))
    labels = read_labelled(file(content), label="kind").y.tolist()
    assert labels == read
    assert type(labels[0]) is type(read[0])


def test_a_first_row_is_a_header_only_if_it_is_unlike_the_rest(file):
    assert read_labelled(file("1,2,target\n3,4,clutter\n5,6,clutter\n")).rows.tolist() == [1, 2, 3]
    assert read_documents(file("tag,msg\nham,hello there\nspam,win it\n")).rows.tolist() == [2, 3]
    mixed = "a b,other\nc d,other\ne f,1\ng h,2\n"
    assert read_documents(file(mixed)).y.tolist() == ["other", "other", "1", "2"]


def test_features_by_name_or_number(file):
    path = file("a,b,c,kind\n1,2,3,0\n4,5,6,1\n")
    for features in (["C", "a"], [3, 1], "c, a", ["3,1"]):
        assert read_labelled(path, features=features).x.tolist() == [[3, 1], [6, 4]]
    with pytest.raises(ValueError, match="both a feature and the label"):
        read_labelled(path, label="a", features=["a", "b"])


def test_says_what_it_does_not_use_or_cannot_choose(file):
    assert "Not used: 'name'" in read_labelled(file("name,a,kind\nu,1,0\nv,2,1\n")).notes[0]
    with pytest.raises(ValueError, match="--label from 'a', 'b'"):
        read_labelled(file("a,b\n1.5,2.5\n3.5,4.5\n"))
    with pytest.raises(ValueError, match="--label from 'class', 'age', 'alive'"):
        read_labelled(file("class,age,alive\n1,20,0\n2,30,1\n1,40,1\n2,50,0\n"))
    with pytest.raises(ValueError, match="line 2, column 'b': '12 cm'"):
        read_labelled(file("a,b,kind\n1,12 cm,u\n2,13 cm,v\n"))
    with pytest.raises(ValueError, match="line 2, column 'a': 'abc'"):
        read_labelled(file("a,kind\nabc,u\n2,u\n3,v\n4,v\n"))


def test_a_test_file_has_the_training_files_columns_and_labels(file):
    train = read_labelled(file("a,b,kind\n1,2,7\n3,4,Other\n"))
    for content in ["KIND,extra,B,A\n7,0,6,5\nother,0,8,7\n", "5 6 7\n7 8 OTHER\n"]:
        test = read_labelled(file(content, "test.csv"), like=train)
        assert (test.x.tolist(), test.y.tolist()) == ([[5, 6], [7, 8]], ["7", "Other"])
    assert read_labelled(file("5,6,7\n", "test.csv"), like=train).y.tolist() == ["7"]
    with pytest.raises(ValueError, match="2 columns but the training file has 3"):
        read_labelled(file("5,6\n", "test.csv"), like=train)
    numbered = read_labelled(file("1,2,0\n3,4,1\n"))
    with pytest.raises(ValueError, match=r"line 1.*'cat' is not a whole number"):
        read_labelled(file("5,6,cat\n", "test.csv"), like=numbered)


TEXTS = ['"Hi there', "#1 prize, 100% free", "See you; bye", 'Win a screen of 40"']
KINDS = ["ham", "spam", "ham", "spam"]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{kind}\t{text}"),
        ("", "{text}\t{kind}"),
        ("", "{quoted},{kind}"),
        ("v1,v2,,", "{kind},{quoted},,"),
        ("Our mail\n\nMessage;Category", "{quoted};{kind}"),
        ("id,body,kind", "{n},{quoted},{kind}"),
    ],
)
def test_documents_in_a_table(file, header, row):
    lines = [
        row.format(n=n, text=text, quoted='"' + text.replace('"', '""') + '"', kind=kind)
        for n, (text, kind) in enumerate(zip(TEXTS, KINDS, strict=True))
    ]
    found = read_documents(file("\n".join([header, *lines])))
    assert (found.x, found.y.tolist()) == (TEXTS, KINDS)


def test_documents_may_be_long_and_span_lines(file):
    long = "many, many words\n\n" * 10_000 + "end"
    found = read_documents(file(f'text,label\n"{long}",1\n,0\nshort,0\n'))
    assert (found.x, found.y.tolist()) == ([long, "short"], [1, 0])
    assert found.rows.tolist() == [2, 20_004]


def test_documents_in_folders(file, tmp_path):
    for name, content in [("a/1.txt", "café"), ("b/more/2", "two"), ("b/3", ""), ("b/.hid", "x")]:
        file(content, f"mail/{name}")
    file("About this collection", "mail/README")
    found = read_documents(tmp_path / "mail")
    assert (found.x, found.y.tolist()) == (["café", "two"], ["a", "b"])
    assert "1 empty file" in found.notes[0]
    test = read_documents(file("one more text\ta\n"), like=found)
    assert (test.x, test.y.tolist()) == (["one more text"], ["a"])
    with pytest.raises(ValueError, match="own subfolder"):
        read_documents(tmp_path / "mail" / "a")


@pytest.mark.parametrize(
    ("content", "rows", "columns"),
    [
        ("0 5 1\n2 0 1\n", None, None),
        ("a,b,ask\n0,5,1\n2,0,1\n", None, ("a", "b", "ask")),
        ("a,0,5,1\nb,2,0,1\n", ("a", "b"), None),
        (",a,b,ask\na,0,5,1\nb,2,0,1\n", ("a", "b"), ("a", "b", "ask")),
        ("  a b ask\na 0 5 1\nb 2 0 1\n", ("a", "b"), ("a", "b", "ask")),
        (",1,2,3\n1,0,5,1\n2,2,0,1\n", ("1", "2"), ("1", "2", "3")),
        (",0,1,2\n0,0,5,1\n1,2,0,1\n", ("0", "1"), ("0", "1", "2")),
        ("truth,1,2,ask\n1,0,5,1\n2,2,0,1\n", ("1", "2"), ("1", "2", "ask")),
        ("truth,1,2,3\n1,0,5,1\n2,2,0,1\n", ("1", "2"), ("1", "2", "3")),
    ],
)
def test_loss_tables(file, content, rows, columns):
    loss = read_loss(file(content))
    assert loss.values.tolist() == [[0, 5, 1], [2, 0, 1]]
    assert (loss.row_names, loss.column_names) == (rows, columns)


def test_a_loss_table_has_no_gaps(file):
    with pytest.raises(ValueError, match="line 2, column 2"):
        read_loss(file("0,1,1\n1,,1\n1,1,0\n"))
