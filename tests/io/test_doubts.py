"""Tables that look like plain lists or matrices, and may mean something else."""

import pandas as pd
import pytest

import netlab as nl
from tests.io.reading import answers, arcs, read, saved

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

NAMES = "Ann,Bo\nBo,Cy\nCy,Di\nDi,Ann\nAnn,Cy\nEd,Bo\n"
NUMBERS = "1,2\n2,3\n3,4\n4,1\n1,3\n5,2\n"
WEIGHTED = NAMES.replace("\n", ",2\n")
LONG = "".join(f"{i},{i + 1}\n" for i in range(1, 300))
IDS = '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'
RATINGS = "1,1,4,964982703\n1,2,5,964981247\n2,1,3,964982224\n"
RATED = {("L1", "R1"): 4, ("L1", "R2"): 5, ("L2", "R1"): 3}


@pytest.mark.parametrize("ends", ["userId,movieId", "user,item", "id_pupil,id_club"])
def test_one_number_under_two_kinds_of_name_is_asked_about(ends):
    path = saved(f"{ends},rating,timestamp\n{RATINGS}")
    for source in path, pd.read_csv(path):
        found = answers(source, match="may be two nodes")
        assert arcs(found["bipartite=True"]) == RATED
        assert found["bipartite=False"].n == 2
    events = answers(path, nl.read_events)["bipartite=True"]
    assert events["target"].tolist() == ["R2", "R1", "R1"]


def test_a_question_about_the_ends_settles_their_kinds_too():
    found = answers(saved("userId,movieId,tag\n" + NUMBERS.replace("\n", ",fun\n")))
    assert found["source='userId', target='movieId', bipartite=True"].n == 9
    assert "source='userId', target='movieId'" not in found


def test_ends_of_two_kinds_that_the_user_chose_get_a_warning():
    with pytest.warns(UserWarning, match="read as one, unless bipartite=True"):
        assert read(f"user,item\n{NUMBERS}", source="user", target="item").n == 5


@pytest.mark.parametrize(
    "ends", ["id_1,id_2", "userA,userB", "follower,followee", "user_id,friend_id"]
)
def test_names_of_one_kind_of_node_raise_no_question(ends):
    assert arcs(read(f"{ends}\n{NUMBERS}")) == arcs(read(NUMBERS))


def test_two_kinds_that_share_no_number_keep_their_labels():
    assert arcs(read("userId,movieId,rating\n1,7,4\n2,7,5")) == {(1, 7): 4, (2, 7): 5}


def test_a_list_without_a_header_may_be_called_bipartite():
    assert arcs(read(RATINGS, bipartite=True)) == RATED
    with pytest.raises(ValueError, match="bipartite= is for lists of edges"):
        read("0 1 1\n1 0 0\n1 0 0", bipartite=True)


@pytest.mark.parametrize(
    ("header", "top", "rows", "foot", "lines"),
    [
        ("from,to\n", "", NAMES, "Total,6", [8]),
        ("from,to,weight\n", "", WEIGHTED, "Total,All,12", [8]),
        ("from,to,weight\n", "", WEIGHTED, "TOTAL,,12", [8]),
        ("from,to\n", "", NAMES, "\nSource: a survey, 2019\nAsked,twice", [9, 10]),
        ("from,to\n", "", NAMES, "Collected in March, by Jo", [8]),
        ("", "", NUMBERS, "Total,5", [7]),
        ("", "", LONG, "Edges,299", [300]),
        ("", "", NAMES.replace(",", " "), "Data from a survey", [7]),
        ("", "", ",A,B,C\nA,0,1,1\nB,1,0,0\nC,1,0,0\n", "Total,2,1,1", [5]),
        ("Q1,Q2\n", f'"Your\nname?",Who is your friend?\n{IDS}', NAMES, "", [2, 3]),
        ("source,target\n", f"Name,Friend\n{IDS}", NAMES, "Total,6", [2, 3, 10]),
        ("Q1,Q2\n", f"You,Friend\n{IDS}", LONG, "", [2, 3]),
        ("from,to,weight\n", "name,name,hours\n", WEIGHTED, "", [2]),
        ("from,to,weight\n", ",,(hours)\n", WEIGHTED, "", [2]),
    ],
)
def test_notes_totals_and_further_headers_are_asked_about(
    header, top, rows, foot, lines
):
    found = answers(saved(header + top + rows + foot), match="a note or total")
    assert arcs(found[f"omit={lines}"]) == arcs(read(rows))


def test_a_row_that_was_asked_about_may_be_kept():
    table = pd.read_csv(saved(f"from,to\n{NAMES}Total,Shell"))
    found = answers(table)
    assert (found["omit=[8]"].m, found["omit=[]"].m) == (6, 7)


def test_an_answer_with_many_further_doubts_does_not_hide_the_other_answer():
    rows = "Ann,0,3,0,1\nBo,1,0,3,3\nCy,0,0,0,1\nDi,3,3,1,1\nWho?,1,0,0,1\n"
    found = answers(saved(f",Art,Chess,Golf,Judo\n{rows}"), match="a note or total")
    assert len(found) <= 12
    assert found["format='incidence', omit=[6]"].n == 8
    assert found["format='incidence', omit=[]"].n == 9


@pytest.mark.parametrize("last", ["\nXi,Yu Li", "Total,Ann", "Who: a life,Bo"])
def test_a_last_row_that_is_like_the_rest_or_joins_them_is_an_edge(last):
    assert read(f"from,to\n{NAMES}{last}").m == 7


def test_any_row_may_be_omitted_but_only_a_row():
    assert (100, 101) not in arcs(read(LONG, omit=[100]))
    with pytest.raises(ValueError, match=r"omit=\[300\] must name"):
        read(LONG, omit=[300])


def test_the_totals_of_a_matrix_are_no_node_unasked():
    text = ",A,B,Total\nA,0,1,1\nB,1,0,1\nTotal,1,1,0"
    assert answers(saved(text), match="delete the totals") == {}
    assert read(text, omit=[]).n == 3


def test_0_1_with_a_space_is_an_edge_above_numbers_and_in_doubt_above_names():
    text = f"0,1\n{NUMBERS}".replace(",", " ")
    assert (read(text).m, read(text, header=True).m) == (7, 6)
    found = answers(saved(f"0,1,2\n{WEIGHTED}".replace(",", " ")))
    assert arcs(found["header=True"]) == arcs(read(WEIGHTED))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (",0,1,2,3\n0,0,2,3,0\n1,,0,4,0\n2,,,0,5\n3,,,,0", ""),
        (",0,1,2,3\n0,,,,\n1,2,,,\n2,3,4,,\n3,0,0,5,", ""),
        ("0 2 3 0\n0 0 4 0\n0 0 0 5\n0 0 0 0", ""),
        ("0\n2 0\n3 4 0\n0 0 5 0", "format='matrix', "),
        ("0 2 3 0\n  0 4 0\n    0 5\n      0", "format='matrix', "),
    ],
)
def test_a_half_filled_matrix_is_not_taken_for_directed_unasked(text, options):
    found = answers(saved(text))
    graph = found[f"{options}directed=False"]
    weights = {tuple(sorted(edge)): weight for edge, weight in arcs(graph).items()}
    assert weights == {(0, 1): 2, (0, 2): 3, (1, 2): 4, (2, 3): 5}
    assert not graph.directed
    assert found[f"{options}directed=True"].directed
