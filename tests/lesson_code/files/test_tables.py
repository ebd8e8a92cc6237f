import csv
import io
import zipfile

import numpy as np
import openpyxl
import pytest

import lesson_code as lc
from lesson_code.files import limits
from tests.lesson_code.files.fuzzing import fuzz

NAMES = ["Größe", "weight, net", "Art"]
X = [[1.5, 1200.25], [-2.25, 3400], [0.125, 15000.5], [4, 980], [5.5, 1.234], [6, 7]]
KINDS = ["Möwe", "Käfer", "Möwe", "Käfer", "Bär", "Bär"]
ROWS = [NAMES, *([*x, kind] for x, kind in zip(X, KINDS, strict=True))]
pytestmark = pytest.mark.filterwarnings("error")


def as_csv(rows=ROWS, number=str, **dialect):
    cells = ([number(c) if isinstance(c, int | float) else c for c in row] for row in rows)
    csv.writer(text := io.StringIO(), **dialect).writerows(cells)
    return text.getvalue()


def as_xlsx(rows=ROWS, cover=False):
    book = openpyxl.Workbook()
    book.active["A1"] = "Read me" if cover else None
    sheet = book.create_sheet("data") if cover else book.active
    for row in rows:
        sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


@pytest.fixture
def load(tmp_path):
    def load(content, *target, **options):
        (tmp_path / "table").write_bytes(content.encode() if isinstance(content, str) else content)
        return lc.load_table(tmp_path / "table", *target, **options)

    return load


SAVED = {
    "clean": as_csv(),
    "tabs": as_csv(delimiter="\t", lineterminator="\n"),
    "old Mac lines": as_csv(lineterminator="\r"),
    "all quoted": as_csv(quoting=csv.QUOTE_ALL),
    "German": as_csv(number=german, delimiter=";"),
    "quoted decimal commas": as_csv(number=german),
    "French": as_csv(
        number=lambda v: german(v).replace(".", "\u202f").replace("-", "−"), delimiter=";"
    ),
    "thousands": as_csv(number="{:,}".format),
    "accounts": as_csv(number=lambda v: f"${v}" if v > 0 else f"(${-v})"),
    **{name: as_csv(delimiter=";").encode(name) for name in ("cp1252", "utf-8-sig", "utf-16")},
    "decomposed accents": as_csv().replace("ö", "o\u0308"),
    "title": "sep=,\nBirds, and more\n\n" + as_csv(),
    "padded title": as_csv([["Birds", "", ""], ["Saved:", "2020", ""], ["", "", ""], *ROWS]),
    "empty rows": as_csv([*ROWS[:3], [], ["", "", ""], *ROWS[3:], [], [" "]]),
    "empty columns": as_csv([["", *row, "", ""] for row in ROWS]),
    "spaces": as_csv([[f" {cell} " for cell in row] for row in ROWS]),
    "index": as_csv([[i - 1 if i else "", *row] for i, row in enumerate(ROWS)]),
    "index, saved twice": as_csv([[i or "", i or "Unnamed: 0", *r] for i, r in enumerate(ROWS)]),
    "ids": as_csv([[i or "BirdId", *row] for i, row in enumerate(ROWS)]),
    "R": as_csv([NAMES, *([i, *row] for i, row in enumerate(ROWS) if i)]),
    "totals": as_csv([*ROWS, ["Total", 20588, ""], ["Source: us"]]),
    "two files joined": as_csv([*ROWS[:4], NAMES, *ROWS[4:]]),
    "workbook": as_xlsx(),
    "untidy workbook": as_xlsx([["Birds"], [], *([None, *row] for row in ROWS)], cover=True),
    "numbers as text in a workbook": as_xlsx([*ROWS[:-1], ["6", "7", "Bär"]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_table(load, name):
    table = load(SAVED[name])
    assert (table.X.tolist(), [*table.columns, table.target]) == (X, NAMES)
    assert [table.classes[label] for label in table.labels] == KINDS
    assert bool(table.notes) == any(
        word in name
        for word in ("title", "index", "ids", "R", "totals", "joined", "untidy", "1252")
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("a,b\n", "two rows"),
        ("a\n1\n2\n", "two columns"),
        ("a,b\n1,x\n,y\n3,x\n", r"'a' has no value in row 3"),
        ("a,b\n1,x\nn/a,y\n#DIV/0!,x\n", r"'a' has no value in rows 3, 4"),
        ("a,b\n1,x\n2,\n3,y\n", r"'b' has no value in row 3"),
        ("a,b\n1,x\n\n2O,y\n3,x\n", r"'a' holds numbers, but also '2O' in row 4"),
        ("a,b\n1,x\ninf,y\n3,x\n", r"'inf' in row 3"),
        ("a,b\n1,x\n1e999,y\n", r"'1e999' in row 3, which is too large"),
        ("a;b\n1,234;x\n2,345;y\n", r"'1,234' in row 2, which may have decimals or thousands"),
        ("a;b\n1.234;x\n2;y\n", r"'1.234' in row 2, which may"),
        ("a;b\n1.5;x\n2,5;y\n", r"'1.5' in row 2 and '2,5' in row 3"),
        ("a,b\n5%,x\n0.5,y\n", r"'0.5' in row 3 and '5%' in row 2"),
        ("a,b\n$5,x\n€5,y\n", "same unit"),
        ("a,b,c\n1,2,x\n1,5,2,y\n3,4,x\n", "Row 3 has 4 cells"),
        ("a,b,c\n1,2,x\n1,y\n3,4,x\n", "Row 3 has 2 cells"),
        ('a,b\n1,x\n2,"y\n3,x\n4,y\n', "Row 3 .* quotation"),
        ("a,b\n1,x\n2,x\n", "'b', is 'x' in every row"),
        ("a,b\n" + "".join(f"{i},n{i}\n" for i in range(200)), "too many to be classes"),
        ("a,b\n" + "".join(f"n{i},{i % 2}\n" for i in range(30)), "No column is left"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
        (np.random.default_rng(0).bytes(2000), "not a text file"),
        (as_xlsx()[:900], "damaged"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_place(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_options_settle_what_a_file_cannot(load):
    content = "a;b;c\n1,234;7;0\n2,345;?!;1\n3;8;1\n"
    assert load(content, decimal=",", leave_out="b").X.tolist() == [[1.234], [2.345], [3]]
    assert load(content, decimal=".", leave_out=["B"]).X.tolist() == [[1234], [2345], [3]]
    assert load(SAVED["untidy workbook"], sheet="data").X.tolist() == X
    for options in ({"sheet": "z"}, {"target": "z"}, {"gaps": "z"}):
        with pytest.raises(ValueError, match="'z'"):
            load(SAVED["workbook"], **options)


MESSY = """n,same,colour,pet,share,y
1,5,red,NA,5%,a
,5,blue,cat,10%,b
9,5,,NA,0%,a
4,5,green,cat,1%,
2,5,red,NA,2%,b
"""


def test_gaps_text_and_constants_are_handled_in_plain_sight(load):
    table = load(MESSY, gaps="fill")
    assert table.columns == [
        "n",
        "same",
        "colour = blue",
        "colour = green",
        "colour = red",
        "pet = cat",
        "share",
    ]
    assert table.X[:3].tolist() == [
        [1, 5, 0, 0, 1, 0, 0.05],
        [2, 5, 1, 0, 0, 1, 0.1],
        [9, 5, 0, 0, 1, 0, 0],
    ]
    assert table.rows.tolist() == [2, 3, 4, 6]
    for said in (
        "no 'y': row 5",
        "'n' (row 3) now hold its median, 2",
        "'same' is the same",
        "'red'",
    ):
        assert said in repr(table)
    assert load(MESSY, gaps="drop").rows.tolist() == [2, 6]
    table.X[:] = 0
    assert load(MESSY, gaps="fill").X.any()


def test_a_target_is_classes_or_a_number(load):
    content = "a,b,c\n" + "".join(f"{i / 4},{i % 3 * 5}.0,00{i % 2}\n" for i in range(12))
    assert load(content, "b").classes == ["0", "5", "10"]
    assert load(content).classes == ["000", "001"]
    for table in (load(content, "a"), load(content, "b", kind="number")):
        assert (table.classes, table.labels[:2].tolist()) in [(None, [0, 0.25]), (None, [0, 5])]


def test_a_header_of_numbers_is_told_from_no_header(load):
    assert load("5.1,3.5,a\n4.9,3,b\n").X.tolist() == [[5.1, 3.5], [4.9, 3]]
    assert load("0,1,2\n5.1,3.5,a\n4.9,3,b\n").columns == ["0", "1"]
    assert load("x,x,y\n5.1,3.5,a\n4.9,3,b\n").columns == ["x", "x (2)"]


def test_names_stay_text(load):
    from lesson_code.pictures import draw_scaling, draw_scores

    table = load("<b>x</b>,<i>y</i>\n1,<script>\n,None\n2,None\n", gaps="fill")
    assert (table.columns, table.classes) == (["<b>x</b>"], ["<script>", "None"])
    scores = draw_scores(np.eye(3, 2), table.labels, table.classes, handles={"chosen": "row"})
    for markup in (table._repr_html_(), draw_scaling(table.X, table.columns).svg, scores.svg):
        assert "&lt;" in markup
        assert not any(tag in markup for tag in ("<b>x", "<i>", "<script"))


def test_files_past_a_limit_are_refused(load, tmp_path):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.filelist[0].file_size = 10**9
    for content, message in [
        (bomb.getvalue(), "300 MB once it is unzipped"),
        (b"a,b\n" + b"1,2\n" * (limits.ROWS + 1), "500,000 rows"),
        ((b"a," * limits.COLUMNS + b"a\n") * 3, "2,000 columns"),
    ]:
        with pytest.raises(ValueError, match=message):
            load(content)
    with (tmp_path / "large").open("wb") as file:
        file.truncate(51_000_000)
    with pytest.raises(ValueError, match="50 MB"):
        lc.load_table(tmp_path / "large")


def test_damaged_tables_open_or_are_refused(tmp_path):
    for name, content in [("a", MESSY.encode()), ("b", SAVED["German"].encode()), ("c", as_xlsx())]:
        (tmp_path / name).write_bytes(content)
    assert fuzz("table", sorted(tmp_path.iterdir()), rounds=150) == {"opened", "refused"}
