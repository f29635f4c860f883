"""Each form of file gives the rows of the clean CSV file, or says what is wrong and where."""

import gzip
import io
import json
import random
import tarfile
import zipfile
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from purenb import TextNB
from purenb.tables import TableError, read_table, sheet

from .helpers import CLEAN, X, Y, read, refusal
from .test_fuzz import PIECES, fuzz

ARFF = """\
% Six melons % of three colours

@RELATION 'some melons'
@attribute colour { green, 'black', "white", pink}
@Attribute 'weight'\tREAL
@attribute sweet {yes,no}
@data
green,1.5,yes % a comment
'black', 2.25, YES

% another
green,?,no
white\t0.75\tno
{0 black, 1 3.5}
"white",1.25,no
"""
JSON_LINES = "\n".join(
    json.dumps({**{k: v for k, v in x.items() if v is not None}, "sweet": y}) for x, y in zip(X, Y)
)
ALIGNED = """\
  colour   weight  sweet
  green      1.5     yes
  black      2.25    yes
  green \t      ?      no
  white      0.75     no
  black      3.5     yes
  white      1.25     no
"""


def from_r(sep):
    """As write.table gives it."""
    rows = [
        (f'"{i}"', f'"{x["colour"]}"', x["weight"] or "NA", f'"{Y[i]}"') for i, x in enumerate(X)
    ]
    return "\n".join(
        sep.join(map(str, row)) for row in [('"colour"', '"weight"', '"sweet"'), *rows]
    )


FORMS = {
    "csv": CLEAN,
    "arff": ARFF,
    "json lines": JSON_LINES,
    "aligned": ALIGNED,
    "aligned, with decimal commas": ALIGNED.replace(".", ","),
    "aligned, with a title": "Melons\n\n" + ALIGNED,
    **{f"R {sep!r}": from_r(sep) for sep in " \t,"},
    "R without quotes": from_r(" ").replace('"', ""),
}
MODEL = read(CLEAN, "sweet").fit()


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_rows(form, pack):
    content = pack(FORMS[form].replace("\n", "\r\n").encode())
    for target in "sweet", "last":
        table = read(content, target)
        assert (table.X, table.y) == (X, Y)
    rows = read(content, model=MODEL)
    assert (rows.X, rows.y) == ([tuple(x.values()) for x in X], Y)


def test_arff_declares_its_kinds_categories_and_label():
    assert read(ARFF).fit().categories_ == {"colour": ["black", "green", "pink", "white"]}
    table = read(
        "@relation r\n@attribute CLASS {1,U}\n@attribute n integer [0,9]\n@attribute k {1,2,3}\n"
        "@attribute q {'?',NA,a,A}\n@attribute s string\n@data\n"
        "1,0,1,'?','it\\'s, 5%'\nU,1,2,?,x\n1,0,3,NA,?\nU,1,3,A,x\n"
    )
    assert table.kinds == {"n": "gaussian", "k": "categorical", "q": "categorical", "s": "text"}
    assert [tuple(x.values()) for x in table.X] == [
        (0, 1, "?", "it's, 5%"),
        (1, 2, None, "x"),
        (0, 3, "NA", None),
        (1, 3, "A", "x"),
    ]
    assert table.y == ["1", "U", "1", "U"]


def test_cells_with_spaces():
    table = read("city       sea level  y\nNew York   1.5        a\nOslo       2.5        b\n", "y")
    assert table.X[0] == {"city": "New York", "sea level": 1.5}
    table = read('"name" "y"\n"1" "Li, \\"Bo\\"" "a"\n"2" "Wu, An" "b"\n', "y")
    assert table.X[0] == {"name": 'Li, "Bo"'}


def test_an_extra_cell_in_every_row_is_not_always_a_row_name():
    assert "line 2: the row has 4 cells" in refusal("id,w,y\n1,2,5,a\n2,3,5,b\n", "y")
    assert "line 2: the row has 3 cells" in refusal("w\ty\n1.5\tu\ta\n2.5\tv\tb\n", "y")
    assert "line 2: the row has 3 cells" in refusal("age,y\n31,a,late\n45,b,paid\n", "y")
    assert read("w,y\n1,a,\n2,b,\n", "y").y == ["a", "b"]


def test_json_values():
    table = read(
        '{"a": true, "y": 1}\n\n{"y": 2, "a": false, "b": ["x"]}\n{"a": null, "y": 1}', "y"
    )
    assert table.X[:2] == [{"a": "true", "b": None}, {"a": "false", "b": '["x"]'}]
    assert table.y == [1, 2, 1]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (ARFF.replace("green,?", "grey,?"), "line 12: 'grey' is not a declared value of 'colour'"),
        (ARFF.replace("green,?", "green,"), "line 12: the row has 2 values"),
        (ARFF.replace("green,?", "green,x"), "line 12, column 'weight': 'x'"),
        (ARFF.replace("green,?,no", "green,?,'no"), "line 12: the quote"),
        (ARFF.replace("green,?,no", "green,?,no,{2}"), "line 12: a weight"),
        (ARFF.replace("1 3.5", "3 3.5"), "line 14: a sparse row"),
        (ARFF.replace("REAL", "relational"), "line 5: the type of 'weight'"),
        (ARFF.replace("'weight'", "colour"), "line 5: two attributes"),
        (ARFF.partition("@data")[0], "no line @data"),
        ("# exported today\n" + JSON_LINES, "line 1: this is not JSON"),
        (JSON_LINES + '\n{"a": }', "line 7: this is not JSON"),
        (JSON_LINES + '\n{"a": 1} {"a": 2}', "line 7: this is not JSON: Extra data"),
        (JSON_LINES + "\n[1]", "line 7: each line must be a JSON object"),
        (JSON_LINES + '\n{"colour": "\\ud83d"}', "line 7: an escape"),
        (JSON_LINES + "\n" + "[" * 10**5, "line 7: "),
        (json.dumps(X, indent=1), "one JSON document"),
        (ALIGNED.replace("?", ""), "line 4: the row has 2 cells"),
        ("+1 1:0.5 3:1\n-1 2:1e-3\n", "libsvm file"),
        (gzip.compress(CLEAN.encode())[:-9], "gzip file is damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Excel workbook"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_its_cause_and_line(content, said):
    assert said in refusal(content, "sweet")


def test_archives_are_recognised():
    with zipfile.ZipFile(workbook := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    assert "Save As" in refusal(workbook.getvalue(), "y")
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a"))
    assert "tar archive" in refusal(packed.getvalue(), "y")


@pytest.mark.parametrize("form", ["csv", "arff", "json lines", "aligned"])
def test_limits_apply_after_decompression(form):
    content = FORMS[form].replace("1.25", "1" * (sheet.MAX_CELL + 1))
    assert "longer than the limit" in refusal(gzip.compress(content.encode()), "sweet")


def test_a_folder_of_classes(tmp_path):
    texts = {"ham/1.txt": "lunch,\nat noon", "spam/2.txt.gz": "win cash", "README": "about"}
    for name, text in {**texts, "ham/.DS_Store": "x"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes((gzip.compress if ".gz" in name else bytes)(text.encode()))
    table = read_table(tmp_path)
    assert (table.X, table.y) == (
        [{"text": "lunch,\nat noon"}, {"text": "win cash"}],
        ["ham", "spam"],
    )
    assert "left out 1 row without a label (empty)" in table.notes
    named = read("note,kind\nwin some cash,spam\nsee you soon,ham\n", "kind").fit(TextNB)
    for model in named, TextNB().fit(["hi", "win"], ["ham", "spam"]):
        rows = read_table(tmp_path, model=model)
        assert (rows.X[2], rows.y) == ("win cash", [None, "ham", "spam"])
    (tmp_path / "ham/3.txt").write_bytes(b"ok\n\xff")
    with pytest.raises(TableError, match=r"3\.txt, line 2: this is not UTF-8"):
        read_table(tmp_path)
    (tmp_path / "ham/0").mkdir()
    with pytest.raises(TableError, match="ham/0 is a folder"):
        read_table(tmp_path)


WORDS = st.text("ab 好,;%{}'\"\\?", min_size=1, max_size=5).filter(
    lambda word: word == " ".join(word.split()) and word != "?"
)


def arff_quoted(word):
    return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"


@fuzz
@given(st.lists(st.tuples(WORDS, st.floats(-1e9, 1e9), st.sampled_from("pq")), max_size=5))
def test_every_row_written_is_read_back(more):
    rows = [("a", 0.5, "p"), ("a", 1.25, "q"), *more]
    declared = ",".join(map(arff_quoted, {word for word, _, _ in rows}))
    head = (
        f"@relation r\n@attribute c {{{declared}}}\n@attribute w real\n@attribute y {{p,q}}\n@data"
    )
    files = [
        [head, *(f"{arff_quoted(c)},{w},{y}" for c, w, y in rows)],
        [json.dumps(dict(zip("cwy", row))) for row in rows],
    ]
    if not any("\\" in word for word, _, _ in rows):  # R does not escape a backslash
        files.append(
            ["c w y", *(f"{json.dumps(c, ensure_ascii=False)}  {w} {y}" for c, w, y in rows)]
        )
    for lines in files:
        table = read("\n".join(lines), "y", categorical="c", case="keep", decimal=".")
        assert [(x["c"], x["w"], y) for x, y in zip(table.X, table.y)] == rows


@pytest.mark.parametrize("form", FORMS)
def test_damage_gives_rows_or_a_clear_error(form):
    rng, n_read = random.Random(0), 0
    for _ in range(150):
        text, at = FORMS[form], rng.randrange(len(FORMS[form]))
        data = (
            text[:at] + rng.choice([*PIECES, *"{}'\\@["]) + text[at + rng.randrange(3) :]
        ).encode()
        try:
            table = read(gzip.compress(data) if rng.random() < 0.2 else data, "last")
            assert table.notes[0].startswith(f"{len(table.X)} rows") and len(table.X) >= 4
            assert all(
                abs(sum(p) - 1) < 1e-9 for p in MODEL.predict_proba(read(data, model=MODEL).X)
            )
            n_read += 1
        except TableError as error:
            assert str(error).startswith("the input") and "file changed" not in str(error)
    assert n_read > 10


def test_a_sparse_file_comes_in_batches_of_bounded_size():
    header = "".join(f"@attribute a{j} real\n" for j in range(600))
    rows = "{0 1, 600 q}\n{1 2}\n" * 1000
    table = read(f"@relation r\n{header}@attribute y {{p,q}}\n@data\n{rows}")
    assert max(len(lines) for lines, _, _ in table.batches()) < 1100


def test_spaces_and_braces_do_not_break_up_an_ordinary_file():
    model = read("New York,a\nSan Jose,b\n", 2, header=False).fit()
    assert read("New York\nSan Jose\n", model=model).X == [("New York",), ("San Jose",)]
    assert read('{"a":1}\tyes\n{"a":2}\tno\n', 2, header=False).y == ["yes", "no"]


def test_a_string_in_json_or_arff_is_a_value():
    rows = [("NA", "a"), ("null", "b"), ("x", "y")]  # the last looks like a header
    arff = "@relation r\n@attribute x string\n@attribute y {a,b,y}\n@data\n"
    for content in (
        "\n".join(json.dumps({"x": x, "y": y}) for x, y in rows),
        arff + "\n".join(map(",".join, rows)),
    ):
        table = read(content, "y")
        assert [(row["x"], y) for row, y in zip(table.X, table.y)] == rows


@pytest.mark.parametrize("classes", [["hid", "hId"], ["1.1", "1.10"], ["Total", "Part"]])
def test_what_arff_declares_is_never_guessed_at(classes):
    head = "% a comment\n" * 30_000 + "@relation r\n"
    head += f"@attribute y {{{','.join(classes)}}} {{0.5}}\n@attribute n numeric {{2}}\n"
    head += "@attribute k {p,q} {3}\n@data\n"
    table = read(head + f"{classes[1]},5,p\n{classes[1]},3,q\n{classes[0]},9,p\n", "y")
    assert table.y == [classes[1], classes[1], classes[0]] and table.categories == {"k": ["p", "q"]}


def test_mail_is_its_subject_and_its_body(tmp_path):
    plain, html = EmailMessage(), EmailMessage()
    plain["Subject"] = html["Subject"] = "Grüße"
    plain.set_content("fish & chips", cte="base64")
    plain.add_attachment(b"\xff\0", "application", "pdf")
    html.set_content(
        "<style>p {}</style><p>fish &amp; <b>ch</b>ips", "html", "latin-1", "quoted-printable"
    )
    for label, mail in ("a", plain), ("b", html):
        (tmp_path / label).mkdir()
        (tmp_path / label / "1.eml").write_bytes(bytes(mail))
    words = [row["text"].split() for row in read_table(tmp_path).X]
    assert words == [["Grüße", "fish", "&", "chips"]] * 2


def test_a_mail_may_be_gzipped_and_names_its_own_encoding(tmp_path):
    mail = b"Content-Type: text/plain; charset=utf-16\n\n" + "fish".encode("utf-16")
    for label, data in ("a", mail), ("b", gzip.compress(mail)):
        (tmp_path / label).mkdir()
        (tmp_path / label / "1.eml").write_bytes(data)
    assert read_table(tmp_path).X == [{"text": "fish"}] * 2
    (tmp_path / "b/1.eml").write_bytes(gzip.compress(mail)[:-9])
    with pytest.raises(TableError, match=r"1\.eml: this mail cannot be read"):
        read_table(tmp_path)


def test_keys_that_are_on_one_line_of_many_are_left_out():
    lines = (json.dumps({"x": n % 7, f"key{n}": "v", "y": n % 2}) for n in range(3000))
    assert read("\n".join(lines), "y").kinds == {"x": "gaussian"}


def test_a_key_may_first_appear_far_down():
    content = '{"colour": "green", "sweet": "no"}\n' * 1000 + '{"weight": 2, "sweet": "yes"}'
    assert read(content, model=MODEL).X[-1] == (None, 2)
    assert list(read(content, "sweet", ignore="colour").kinds) == ["weight"]
