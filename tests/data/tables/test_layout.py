"""Finding the separator, the header and the end of the data."""

import pytest

XY = {"x": [1, 3], "y": [2, 4]}
UNNAMED = {"column_1": [1, 3], "column_2": [2, 4]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n3,4",
        "x;y\r\n1;2\r\n3;4\r\n",
        "x\ty\r1\t2\r3\t4\r",
        "  x   y\n  1   2\n  3\t4\n",
        "x , y\n1 , 2\n3 , 4\n",
        '"x","y"\n"1","2"\n"3","4"\n',
        "| x | y |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n",
        "sep=;\nx;y\n1;2\n3;4\n",
        "x,y\n1,2,\n3,4,\n",
        ",,\n,x,y\n,1,2\n,,\n\n,3,4\n",
        "Pendulum,\n,\nx,y\n1,2\n3,4\n",
        "Pendulum, second run\n\nx,y\n1,2\n3,4\n",
        "Run 3 of 5\nx y\n1 2\n3 4\n",
        "Station:,12\nDate:,2020-01-01\nx,y\n1,2\n3,4\n",
        "# a, remark\nx,y\n1,2\n# another\n3,4\n",
        "% my data\nx y\n1 2\n3 4\n",
        "# x y\n1 2\n3 4\n",
        "x,y\ns,m/s\n1,2\n3,4\n",
        "x,y\n(days),[apples]\n1,2\n3,4\n",
        "x,y\n1,2\n3,4\n\nMeasured twice, by us\n",
        "x,y\n1,2\n3,4\nSource: Smith, 2020\n",
        "```csv\nx,y\n1,2\n3,4\n```\n",
    ],
)
def test_the_same_table_saved_in_many_ways(read, text):
    assert read(text) == XY


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,2\n3,4\n", UNNAMED),
        ("My data\n\n1,2\n3,4\n", UNNAMED),
        ("h\n1,5\n2,25\n", {"h": [1.5, 2.25]}),
        ("1,5\n2\n", {"column_1": [1.5, 2]}),
        ("a b\n1,5 2,5\n", {"a": [1.5], "b": [2.5]}),
        ("t (s) d (m)\n1 2\n", {"t (s)": [1], "d (m)": [2]}),
        ("city    my x\nNew York   1\n", {"city": ["New York"], "my x": [1]}),
        ("my name\tx\nSample 1\t5\n", {"my name": ["Sample 1"], "x": [5]}),
        ("Sample 1,5\nSample 2,7\n", {"column_1": ["Sample 1", "Sample 2"], "column_2": [5, 7]}),
        ("tags,y\na;b,1\n", {"tags": ["a;b"], "y": [1]}),
        ('"a, b" y\n"c, d" 1\n', {"a, b": ["c, d"], "y": [1]}),
        ("city\nNew York\nLos Angeles\n", {"city": ["New York", "Los Angeles"]}),
        ("site,Na\nA,1\n", {"site": ["A"], "Na": [1]}),
        ("land,2019,2020\nFR,1,2\n", {"land": ["FR"], "2019": [1], "2020": [2]}),
        ("x,x,x.1,\n1,2,3,4\n", {"x": [1], "x.2": [2], "x.1": [3], "column_4": [4]}),
        ("Size,,Mass\na,b,c\n1,2,3\n", {"a": [1], "b": [2], "c": [3]}),
        ("x,note\n1\n2,ok\n", {"x": [1, 2], "note": [None, "ok"]}),
        ("c,y\n#f00,1\n#a00,\n", {"c": ["#f00", "#a00"], "y": [1, None]}),
        ('n,y\n"a\nb, c",1\n', {"n": ["a\nb, c"], "y": [1]}),
    ],
)
def test_awkward_layouts(read, text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no rows of data"),
        ("x,y\n", "no rows of data"),
        ("x,y\n1,2\n\n3,4,5\n6,7\n", "Row 4 .* it has 3"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Row 3 .* it has 2"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "Row 2 .* it has 4"),
        ('n,y\na,1\n"b,2\nc,3\n', "Row 3 has a quotation mark"),
        ('n,y\na,1\n"b,2', "Row 3 has a quotation mark"),
        ("n,y\na,1\nb,2\nTotal,3\n", r"4 \('Total, 3'\)"),
        ("id,x\n1,2\n12b,3\n4,5\n7,8", "Row 3, column 'id': '12b'"),
        ("x\n1\n2\nabc\n", "Row 4, column 'x': 'abc'"),
        ("n,y\nBob,absent\nAl,3\n", r"2 \('Bob, absent'\)"),
        ('Title\n\nn,y\n"a\nb",2\n\nc,oops\nd,4\n', "Row 6, column 'y': 'oops'"),
    ],
)
def test_faults_are_named_by_the_row_in_the_spreadsheet(load, text, message):
    with pytest.raises(ValueError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("text", "option", "expected"),
    [
        ("Left,Right\nx,y\n1,2\n3,4\n", {"header": 1}, XY),
        ("0,1\n1.5,2.5\n", {"header": True}, {"0": [1.5], "1": [2.5]}),
        ("0,1\n1.5,2.5\n", {"header": False}, {"column_1": [0, 1.5], "column_2": [1, 2.5]}),
        ("1,05\n2,25\n", {"decimal": ","}, {"column_1": [1.05, 2.25]}),
        ("1,02\n3,04\n", {"sep": ","}, UNNAMED),
        ("Mass, kg\n1,5\n", {"decimal": ","}, {"Mass, kg": [1.5]}),
    ],
)
def test_the_option_that_a_message_names_settles_the_doubt(read, text, option, expected):
    with pytest.raises(ValueError, match=f"{next(iter(option))}="):
        read(text)
    assert read(text, **option) == expected


def test_options_spelled_as_for_pandas(read):
    assert read("x y\n1 2\n3 4\n", sep=r"\s+", header=0) == XY
    assert read("1:2\n3:4\n", sep=":", header=None) == UNNAMED


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        (
            "land,2000,2010,2015\nChad,8356,11952,14111\nPeru,26460,29028,30471",
            "2015",
            [14111, 30471],
        ),
        ("Calibration run two\n10 105\n20 211\n30 298", "column_2", [105, 211, 298]),
        ("rent\n950\n1 200", "rent", [950, 1200]),
        ("load stretch\n1.0\t2.1\n2.0\t3.9\n3.0\t6.2", "stretch", [2.1, 3.9, 6.2]),
        ("sex,x,y\nm,,\nf,1,2\nm,2,3", "sex", ["m", "f", "m"]),
        ('c,x\nred,1\n",2\n",3\nblue,5', "x", [1, 2, 3, 5]),
        ('x,c\n1,red\n2,"\n3,blue', "c", ["red", '"', "blue"]),
        ('x,c\n1,"red, dark\n"\n3,blue', "c", ["red, dark", "blue"]),
        ("省,x\n甲,1\n乙,2\n注：数字为估计值。", "x", [1, 2]),
        ("n,x\na,1\nb,2\nOpmerking: schatting,", "x", [1, 2]),
        (
            "Points,4,,0.0,1.0,\nStep,0.1,,0.1,1.2,\nInput,CH2,,0.2,1.4,\n,,,0.3,1.6,",
            "column_4",
            [1, 1.2, 1.4, 1.6],
        ),
        ('"dose" "growth"\n"1" 10 2.5\n"2" 20 4.5', "dose", [10, 20]),
        ('"dose","growth"\n"a",10,2.5\n"b",20,4.5', "growth", [2.5, 4.5]),
        ("Time,Temperature\nt,T\ns,°C\n0,20.5\n1,21.5", "Temperature", [20.5, 21.5]),
        ("RECORD,Batt,Air\nRN,Volts,Deg C\n,Min,Avg\n0,12.5,3\n1,12.4,4", "Air", [3, 4]),
    ],
)
def test_layouts_in_which_rows_or_names_are_easily_lost(read, text, column, expected):
    assert read(text)[column] == expected


@pytest.mark.parametrize("header", [True, 0])
def test_names_typed_with_spaces_lose_no_row_when_named(read, header):
    assert read("x y\n1\t2\n3\t4", header=header) == XY
