import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netlab as nl
from tests.io.reading import answers, arcs, read, saved

PEOPLE = {("Zoë", "Jon Snow"): 1.5, ("Jon Snow", "Ann"): 2, ("Ann", "Zoë"): 30.25}
GEPHI = "Source,Target,Type,Id,Label,Weight\n" + "".join(
    f"{u},{v},Directed,{i},,{w}\n" for i, ((u, v), w) in enumerate(PEOPLE.items())
)
NUMBERS = {(1, 2): 0.5, (2, 30): 7, (30, 1): 2.25}
PLAIN = "".join(f"{u} {v} {w}\n" for (u, v), w in NUMBERS.items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C# Go\nGo F#", {("C#", "Go"): None, ("Go", "F#"): None}),
        ("5 900000", {(5, 900000): None}),
        ("007 7\n7 NA", {("007", "7"): None, ("7", "NA"): None}),
        ("NA 7\n007 7", {("NA", "7"): None, ("007", "7"): None}),
        ("1 2 5\n2 3 7", {(1, 2): 5, (2, 3): 7}),
        ("-1 9223372036854775807", {(-1, 2**63 - 1): None}),
        ("1 9223372036854775808", {("1", str(2**63)): None}),
        ("<b> $x$", {("<b>", "$x$"): None}),
        (
            '"Snow, Jon",Ann\nAnn,"say ""hi"""',
            {("Snow, Jon", "Ann"): None, ("Ann", 'say "hi"'): None},
        ),
        ('"Jon Snow" Ann\nAnn Bo', {("Jon Snow", "Ann"): None, ("Ann", "Bo"): None}),
        ("Jon Snow\tAnn Lee", {("Jon Snow", "Ann Lee"): None}),
        ("n1 n2\nn3 n1", {("n1", "n2"): None, ("n3", "n1"): None}),
        ("u,v\n1,2", {(1, 2): None}),
        ("left right much\n1 2 5", {(1, 2): 5}),
        ("1,2.0\n2,3.0", {(1, 2): None, (2, 3): None}),
        ("1e+05 1\n100000 2", {(100000, 1): None, (100000, 2): None}),
        ("1 1.5\n1 1.50", {("1", "1.5"): None, ("1", "1.50"): None}),
        ('from,to,text\na,b,"x\n#y z"\nb,c,', {("a", "b"): None, ("b", "c"): None}),
        ("# u v\n1 2\n# 2 3\n3 4", {(1, 2): None, (3, 4): None}),
        ("user_1,user_2\nann,bo", {("ann", "bo"): None}),
        ("a b 0,5\nb c 1,25", {("a", "b"): 0.5, ("b", "c"): 1.25}),
        ("a;b;1.234,5\nb;c;2.000", {("a", "b"): 1234.5, ("b", "c"): 2000}),
        ("1 2 {}\n2 3 {}", {(1, 2): None, (2, 3): None}),
        ("1 2 {'weight': 4}", {(1, 2): 4}),
        ("a b {'color': 'red', 'weight': np.float64(0.5)}", {("a", "b"): 0.5}),
        ("a,b,{}", {("a", "b"): None}),
        ('"V1" "V2"\n"1" 10 20\n"2" 20 30', {(10, 20): None, (20, 30): None}),
        ('"V1","V2","V3"\n1,2,0.5', {(1, 2): 0.5}),
        ("0,1\na,b", {("a", "b"): None}),
        (",0,1,2\n0,5,6,0.5", {(5, 6): 0.5}),
        ("gene1,gene2,source\na,b,BioGRID", {("a", "b"): None}),
        ("airline,source_airport,destination_airport\nx,a,b", {("a", "b"): None}),
        ('"Smith, J." "Doe, A."', {("Smith, J.", "Doe, A."): None}),
        ("# i j t\n1 2 3", {(1, 2): None}),
        ("1|2|0,5", {(1, 2): 0.5}),
        ("1\t2\t1\u00a0200\n2\t3\t4\u00a0000,5", {(1, 2): 1200, (2, 3): 4000.5}),
        ("of the 9\nfrom to 3", {("of", "the"): 9, ("from", "to"): 3}),
        (
            "of the\nfrom to\nof it",
            dict.fromkeys([("of", "the"), ("from", "to"), ("of", "it")]),
        ),
        ("1 2 2004-04-15 14:56", {(1, 2): None}),
        (",To,From\n0,a,b", {("b", "a"): None}),
        ("% bip unweighted\n1 1\n1 2", {("L1", "R1"): None, ("L1", "R2"): None}),
        ("% sym unweighted\n1 2 1 999", {(1, 2): None}),
    ],
)
def test_labels_and_weights_are_read_whole(text, expected):
    assert arcs(read(text)) == expected


RESAVED = {
    "as it is": lambda text, separator: text,
    "a byte-order mark": lambda text, separator: "\ufeff" + text,
    "UTF-16": lambda text, separator: text.encode("utf-16"),
    "CRLF": lambda text, separator: text.replace("\n", "\r\n"),
    "bare CR": lambda text, separator: text.replace("\n", "\r"),
    "blank rows": lambda text, separator: "\n" + text.replace("\n", "\n \n"),
    "rows of separators": lambda text, separator: text.replace(
        "\n", f"\n{separator * 5}\n"
    ),
    "empty columns": lambda text, separator: text.replace("\n", f"{separator * 2}\n"),
    "tabs": lambda text, separator: text.replace(separator, "\t"),
    "padding": lambda text, separator: text.replace(separator, f" {separator} "),
    "decimal commas": lambda text, separator: text.replace(separator, ";").replace(
        ".", ","
    ),
    "Excel's hint": lambda text, separator: "sep=|\n" + text.replace(separator, "|"),
    "comments": lambda text, separator: f"# made by me\n{text}% the end\n",
    "a hard space": lambda text, separator: text.replace(" ", "\u00a0", 1),
    "loose accents": lambda text, separator: text.replace("ë", "e\u0308", 1),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_again_reads_as_the_clean_one(way):
    assert arcs(read(RESAVED[way](PLAIN, " "))) == NUMBERS
    graph = read(RESAVED[way](GEPHI, ","))
    assert (arcs(graph), graph.directed) == (PEOPLE, True)


@pytest.mark.parametrize(
    "text",
    [
        f"Friends, 2024\nExported today\n\n{GEPHI}",
        GEPHI.replace("Source,Target,Type", "SOURCE,target,TYPE").replace(
            "Directed", "directed"
        ),
        GEPHI + GEPHI.splitlines()[0],
    ],
)
def test_titles_and_headers_are_no_edges(text):
    assert arcs(read(text)) == PEOPLE


def test_a_list_that_begins_with_a_hubs_weighted_edges_is_in_no_doubt():
    rows = [(0, v, 17 * v % 40 + 1) for v in range(1, 900)] + [
        (v, v + 1, 2) for v in range(1, 99)
    ]
    assert read("".join(f"{u} {v} {w}\n" for u, v, w in rows)).m == len(rows)


def test_a_space_far_down_a_list_of_numbers_and_tabs_is_a_separator_too():
    assert read(LONG.replace(" ", "\t") + "7 8").m == 391


def test_columns_that_are_lined_up_by_hand_are_read():
    assert arcs(read("1 2\t0.5\n2\t\t30  7\n 30\t1 2.25")) == NUMBERS


@pytest.mark.parametrize("top", ["My network\n", "Title\n", "A title\na b c\n"])
def test_a_title_over_no_known_header_is_asked_about(top):
    assert NUMBERS in map(arcs, answers(saved(top + PLAIN)).values())


def test_a_first_line_of_counts_is_no_edge_and_keeps_isolated_nodes():
    clique = "".join(f"{u} {v} 9\n" for u in range(5) for v in range(u))
    graph = read(f"6 10\n{clique}")
    assert (graph.labels.tolist(), graph.m) == ([0, 1, 2, 3, 4, 5], 10)
    assert read("6 9\n0 1\n1 2\n2 0\n2 3").m == 5
    found = answers(saved("6 4\n0 1\n1 2\n2 0\n2 3"))
    sizes = {call: (graph.n, graph.m) for call, graph in found.items()}
    assert sizes == {"header=True": (6, 4), "header=False": (6, 5)}


@pytest.mark.parametrize(
    ("top", "directed"),
    [
        ("% sym unweighted", False),
        ("% asym posweighted", True),
        ("# Undirected graph: x", False),
        ("# Directed graph: x", True),
        ("# It is not directed", False),
        ("# directed: false", False),
    ],
)
def test_direction_comes_from_the_file_unless_it_is_overruled(top, directed):
    assert read(f"{top}\n1 2").directed == directed
    assert read(f"{top}\n1 2", directed=not directed).directed != directed


def test_edges_listed_both_ways_are_arcs_or_count_once():
    text = "# Directed graph\n# FromNodeId\tToNodeId\n1\t2\n2\t1\n2\t3\n3\t2"
    assert (read(text).m, read(text, directed=False).m) == (4, 2)


def test_an_undirected_row_among_directed_ones_leads_both_ways():
    graph = read("Source,Target,Type\na,b,Directed\nb,c,Undirected")
    assert set(arcs(graph)) == {("a", "b"), ("b", "c"), ("c", "b")}


def timed(times):
    return "".join(f"{i * 3 + 100} {i + 200} {time}\n" for i, time in enumerate(times))


def test_unix_times_are_not_taken_for_weights():
    times = [1082155839, 1082040961]
    with pytest.warns(UserWarning, match="looks like times; weight=2"):
        assert read(timed(times)).weights is None
    assert read(timed(times), weight=2).weights.tolist() == times
    assert read(f"source target timestamp\n{timed(times)}").weights is None
    assert nl.read_events(saved(timed(times)))["time"].tolist() == sorted(times)


@pytest.mark.parametrize("third", [[1999, 1987], [1, 3, 3, 9, 20, 21, 50, 80], [1, 0]])
def test_a_third_column_that_may_be_no_weight_is_asked_about(third):
    found = answers(saved(timed(third)))
    assert found["weight=2"].weights.tolist() == [x for x in third if x]
    assert (found["weight=False"].weights, found["weight=False"].m) == (
        None,
        len(third),
    )


@pytest.mark.parametrize(
    ("text", "message", "call", "edges"),
    [
        ("1 2\n3\n4 5", "line 2 has '' for an end", None, None),
        ("a,b\n,a\nb,d", "line 2 has '' for an end", None, None),
        ('a,b\nb,"d\ne"', "line 2 has 'd.ne' for an end", None, None),
        ('a,b\nb,"d', "close any open quote", None, None),
        (
            "from,to\nSnow, Jon,Ann\nAnn,Bo",
            "line 2 has 'Ann' in a nameless",
            None,
            None,
        ),
        ("node1,node2,x\na,b,c\nd", "line 3", None, None),
        ("", "no edges", None, None),
        ("Source,Target", "no edges", None, None),
        ("1\n2\n3", "two different columns", None, None),
        (b"ELF\2\0\0\0" * 9, "not text", None, None),
        ("1 2\n3 4 5\n4 5", "line 3.*other rows", "format='adjlist'", 4),
        ("1 2 7\n3 4 9\n4 5", "line 3.*other rows", "format='edgelist'", 3),
        ("1 2 7\n\n2 3 x\n1 3 8", "line 3 has 'x' as its weight", "weight=False", 3),
        ("from,to,weight\n1,2,inf", "line 2 has 'inf'", "weight=False", 1),
        ("from,to,count,rating\n1,2,3,4", "weights", "weight='rating'", 1),
        ("ego,alter,kin,likes\na,b,0,yes\nb,c,0,no", "no tie", "weight='likes'", 1),
        ("a;b;1,234", "'1,234' may hold a decimal", "decimal=','", 1),
        ("a;b;1.234", "'1.234' may hold a decimal", "decimal='.'", 1),
        ("Lee, A;Bo, C\nBo, C;Di, E", "may separate", "separator=';'", 2),
        ("a b\n#c a", "line 2.*a row or a comment", "comments=''", 2),
        ("#a #b\n#b #c", "line 1.*a row or a comment", "comments=''", 2),
        ("who,friend\na,b\nb,c", "line 1 may be a heading", "header=True", 2),
        ("n1 n2\nn3 n4", "line 1 may be a heading", "header=False", 2),
        ("0,1\n0,7\n1,7", "line 1 may be a heading", "header=True", 2),
        ("Title\na,b\nb,c", "line 1", "header=False, skip=1", 2),
        ("Zoë Ann".encode("cp1252"), "encoding=", "encoding='cp1252'", 1),
        (
            "No.,Who,Friend\n1,a,b",
            "line 1",
            "source='Who', target='Friend', header=True",
            1,
        ),
        ("#,a,b\n1,10,20", "a comment", "comments=''", 1),
        ("1 -> 2\n2 -> 3", "the ends", "source=0, target=2", 2),
        ("1246262420 7 8\n1246262440 7 9", "the ends", "source=1, target=2", 2),
        ("2020-01-01,1,2", "the ends", "source=1, target=2", 1),
        ("x 3 2 y z", "the ends", "source=1, target=2", 1),
        ("0 2 5\n2 0 3\n5 3 0", "a matrix", "format='matrix'", 3),
        ("From,To,Type\na,b,Directed\nb,c,Dirceted", "line 3", "directed=True", 2),
    ],
)
def test_a_fault_gets_its_line_and_a_doubt_its_calls(text, message, call, edges):
    found = answers(saved(text), match=f"cannot read edges.txt: .*{message}")
    assert found[call].m == edges if call else not found


def test_doubts_that_would_follow_each_other_are_asked_at_once():
    text = "Zoë;wen;wie\nAnn;Bo;1.234\n#Cy;Bo;2.000\n".encode("cp1252")
    found = answers(saved(text))["comments='', decimal=',', encoding='cp1252'"]
    assert arcs(found) == {("Ann", "Bo"): 1234, ("#Cy", "Bo"): 2000}


@pytest.mark.parametrize(
    "text", ["x,2.0\n2,x", "(1, 2)\n(2, 1)", "Ann Bo\nbo Ann", "Ann Bo\nBo. Ann"]
)
def test_labels_that_may_be_one_node_get_a_warning(text):
    with pytest.warns(UserWarning, match="are read as two nodes"):
        assert read(text, header=False).n > 2


def test_a_table_may_have_its_ends_in_its_index():
    calls = pd.DataFrame({"a": ["x", "x"], "b": ["y", "y"]}).groupby(["a", "b"]).size()
    assert arcs(nl.read_graph(calls.rename("calls").to_frame())) == {("x", "y"): 2}


@pytest.mark.parametrize(
    "text",
    [
        "source,target\n1,2\n2,3\nx,1",
        "source,target\n1,2.0\n2,3.0",
        "Friends,\nsource,target\na,b\nb,c",
        ",Ann,Bo,Cy\nAnn,0,2,\nBo,,0,1\nCy,4,,",
        ",source,target\n0,a,b\n1,b,c",
        GEPHI,
    ],
)
def test_a_file_and_the_dataframe_read_from_it_give_one_graph(text):
    path = saved(text)
    of_file, of_frame = nl.read_graph(path), nl.read_graph(pd.read_csv(path))
    assert of_frame.labels.tolist() == of_file.labels.tolist()
    assert (arcs(of_frame), of_frame.directed) == (arcs(of_file), of_file.directed)


@pytest.mark.parametrize("index", [[5, 2], ["r", "s"], pd.to_datetime([1, 2])])
def test_positions_count_the_columns_of_a_dataframe_and_not_its_index(index):
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 4], "c": [5, 6]}, index)
    graph = nl.read_graph(frame, source=1, target=0, weight=2)
    assert arcs(graph) == {(3, 1): 5, (4, 2): 6}


def test_a_fault_that_no_reading_gets_past_is_shown_in_place_of_the_question():
    assert answers(saved("who,whom\na,b\nb,"), match="line 3 has '' for an end") == {}


def test_labels_1_and_x_in_one_column_leave_1_one_node():
    frame = pd.read_csv(saved("source,target\n1,2\n2,3\n3,1\nx,1"))
    assert sorted(nl.read_graph(frame).labels) == ["1", "2", "3", "x"]


def test_an_edge_that_pandas_took_for_a_header_is_asked_about():
    found = answers(pd.read_csv(saved("a,b\nb,c\nc,a")))
    assert (found["header=True"].m, found["header=False"].m) == (2, 3)
    assert nl.read_graph(pd.DataFrame([("a", "b"), ("c", "d")])).m == 2


def test_columns_are_chosen_by_name_or_position():
    text = "day,calls,caller,called\n1,4,a,b\n2,6,b,c"
    graph = read(text, header=True, source="Caller", target=3, weight="calls")
    assert arcs(graph) == {("a", "b"): 4, ("b", "c"): 6}
    with pytest.raises(ValueError, match=r"weight= must pick one column.*'calls'"):
        read(text, header=True, source=2, target=3, weight="cost")


LONG = "".join(f"{i} {i + 1}\n" for i in range(10, 400))


@pytest.mark.filterwarnings("ignore:.*two nodes")
@pytest.mark.parametrize("label", ["007", "+7", "-0", "7.50", "1e3", "x", "9" * 30])
def test_one_odd_label_far_down_a_list_of_numbers_makes_them_all_text(label):
    assert set(arcs(read(f"{LONG}7 {label}\n"))) >= {("10", "11"), ("7", label)}


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", "  "])
def test_a_long_list_of_numbers_reads_as_its_short_parts_do(separator):
    lines = [separator.join(map(str, (i, i + 1, 7 * i % 5 + 0.5))) for i in range(300)]
    parts = [arcs(read("\n".join(lines[i : i + 50]))) for i in range(0, 300, 50)]
    assert arcs(read("\n".join(lines))) == {k: v for x in parts for k, v in x.items()}


def test_a_fault_far_down_a_list_of_numbers_gets_its_line():
    assert read(LONG).labels.tolist() == list(range(10, 401))
    with pytest.raises(ValueError, match="line 392"):
        read(f"# top\n{LONG}7\n")
    with pytest.raises(ValueError, match=r"line 391.*a row or a comment"):
        read(f"{LONG}#7 8\n")


@settings(max_examples=25)
@given(
    st.lists(
        st.text('abÉ7 ,;"#', min_size=1)
        .map(str.strip)
        .filter(lambda x: x.strip(',;" ')),
        min_size=2,
        max_size=8,
        unique=True,
    ),
    st.sampled_from(",;\t"),
    st.data(),
)
@pytest.mark.filterwarnings("ignore:.*two nodes")
def test_what_pandas_writes_is_read_back(labels, separator, data):
    weights = data.draw(
        st.lists(st.floats(-9, -1e-9), min_size=len(labels), max_size=len(labels))
    )
    table = pd.DataFrame({"Source": labels[1:], "Target": "hub", "Weight": weights[1:]})
    graph = read(table.to_csv(sep=separator), comments="")
    assert list(arcs(graph)) == [(label, "hub") for label in labels[1:]]
    np.testing.assert_allclose(graph.weights, weights[1:], rtol=1e-9, atol=1e-300)
    assert arcs(nl.read_graph(table)).keys() == arcs(graph).keys()


@settings(max_examples=60)
@given(st.text('ab12 \t\n,;"#%.-*', max_size=40))
def test_any_text_gives_a_graph_or_a_clear_error(text):
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            outcome = repr(read(text))
        except ValueError as error:
            outcome = str(error)
    assert outcome.startswith(("<Graph", "cannot read edges.txt: "))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("a b 2004-04-16 09:00\nb c 2004-04-15 14:56", "2004-04-15 14:56"),
        ("from;to;date\na;b;16.04.2004\nb;c;03.04.2004", "2004-04-03"),
        ("a,b,4/16/04 9:05 PM,7\nb,c,4/3/04 1:00 PM,9", "2004-04-03 13:00"),
        ("a,b,5 May 2020\nb,c,6 Apr 2020", "2020-04-06"),
        (
            "from,to,date,time\na,b,2020-01-02,09:05\nb,c,2020-01-01,10:00",
            "2020-01-01 10:00",
        ),
        ("a,b,4/16/2004\nb,c,4/3/2004", "2004-04-03"),
        ("a,b,2004-04-03T12:00+02:00\nb,c,2004-04-03T11:00Z", "2004-04-03 10:00"),
    ],
)
def test_dates_are_put_in_order(text, first):
    assert nl.read_events(saved(text))["time"][0] == pd.Timestamp(first)


def test_a_date_that_reads_two_ways_needs_its_format():
    path = saved("a,b,01/02/2024\nb,c,02/01/2024")
    found = answers(path, nl.read_events, "day or the month")
    assert found["time_format='%d/%m/%Y'"]["source"].tolist() == ["b", "a"]
    assert found["time_format='%m/%d/%Y'"]["source"].tolist() == ["a", "b"]
    for text in "1 2", "% sym posweighted\n1 2 5":
        with pytest.raises(ValueError, match="time="):
            nl.read_events(saved(text))


def test_a_year_of_two_digits_is_not_put_in_the_future_unasked():
    path = saved("a,b,25/02/65\nb,c,26/02/03")
    found = answers(path, nl.read_events, "two digits").values()
    years = [events["time"].dt.year.tolist() for events in found]
    assert years == [[1965, 2003], [2003, 2065]]


def test_two_columns_that_could_hold_the_times_are_asked_about():
    found = answers(saved("a,b,1999,0.5\nb,c,1987,0.7"), nl.read_events)
    assert found["time=2"]["time"].tolist() == [1987, 1999]
    assert found["time=3"]["time"].tolist() == [0.5, 0.7]


def test_a_timestamped_file_gives_the_attachment_exponent_of_its_events():
    events = nl.datasets.events("college-messages")
    again = nl.read_events(saved(events.to_csv(index=False)))
    assert nl.attachment_exponent(again) == nl.attachment_exponent(events)


@pytest.mark.parametrize("cell", ["Bo, Cy", "Bo;Cy", ["Bo", "Cy"]])
def test_a_cell_that_lists_several_nodes_is_not_taken_for_one(cell):
    survey = pd.DataFrame({"from": ["Bo", "Cy", "Di"], "to": ["Cy", "Di", cell]})
    found = answers(survey, match="line 4 has .* several nodes")
    assert {call: graph.n for call, graph in found.items()} == {"format='edgelist'": 4}


def test_a_short_adjacency_list_is_not_taken_for_a_matrix_with_blanks():
    found = answers(saved("0 1 2 3\n1\n2\n3"))
    assert set(arcs(found["format='adjlist'"])) == {(0, 1), (0, 2), (0, 3)}
    assert answers(saved("0,1,\n1,0,1\n,1,"))["format='matrix'"].m == 2


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        ([1, 2, 3], "V1,V2,V3"),
        ([7, 8, 9], "X7,X8,X9"),
        (["Ann Lee", "Bo", "Cy-Di"], "Ann.Lee,Bo,Cy.Di"),
    ],
)
def test_a_matrix_whose_columns_r_has_renamed_is_read(rows, columns):
    u, v, w = rows
    text = f'"",{columns}\n{u},0,2,5\n{v},2,0,3\n{w},5,3,0'
    assert arcs(read(text)) == {(u, v): 2, (u, w): 5, (v, w): 3}


def test_a_square_table_of_other_columns_than_rows_is_no_adjacency_matrix():
    with pytest.raises(ValueError, match='not its columns; is it format="incidence"'):
        read(",Go,Art\nAnn,0,1\nBo,1,0")


@pytest.mark.filterwarnings("error")
def test_a_workbook_is_read_without_a_warning_and_without_its_readme():
    path = saved("", "book.xlsx")
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Collected in March": []}).to_excel(book, sheet_name="ReadMe")
        pd.DataFrame({"from": ["a"], "to": ["b"]}).to_excel(book, sheet_name="Ties")
    assert arcs(nl.read_graph(path)) == {("a", "b"): None}
    with pytest.raises(ValueError, match=r"sheet= from \['ReadMe', 'Ties'\]"):
        nl.read_graph(path, sheet="Tise")
