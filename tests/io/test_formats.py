import bz2
import gzip
import io
import json
import lzma
import tarfile
import zipfile

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import netlab as nl
from netlab.io import limits
from tests.graphs import networkx_graphs
from tests.io.reading import answers, arcs, read, saved

GRAPHML = '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{}</graphml>'
WEIGHT = '<key id="w" for="edge" attr.name="weight">{}</key>'
BANNER = "MatrixMarket matrix coordinate"


@settings(max_examples=20)
@given(
    networkx_graphs(),
    st.sampled_from([nx.write_gml, nx.write_graphml, nx.write_gexf, nx.write_pajek]),
)
def test_what_networkx_writes_is_read_back(theirs, write):
    theirs = nx.relabel_nodes(theirs, lambda v: f"né {v}")
    for i, (*_, data) in enumerate(theirs.edges(data=True)):
        data["weight"] = i / 4 + 1
    write(theirs, path := saved(""))
    ours = nl.read_graph(path).to_networkx()
    assert ours.is_directed() == theirs.is_directed() or not theirs.edges
    assert nx.utils.graphs_equal(ours, type(ours)(theirs))


@pytest.mark.parametrize(
    ("text", "expected", "n", "directed"),
    [
        (
            "graph [ node [ id 4 ] node [ id 7 ] edge [ source 7 target 4 value 2 ] ]",
            {(7, 4): 2},
            2,
            False,
        ),
        (
            'Creator "x"\ngraph\n[ directed 1 node [ id 0 label "Zoë" ] '
            'node [ id 1 label "directed 0" ] edge [ source 0 target 1 ] ]',
            {("Zoë", "directed 0"): None},
            2,
            True,
        ),
        (
            "graph [ Creator Gephi node [ id 0 ] node [ id 1 ] node [ id 2 ] edge [ "
            "source 0 target 1 weight 1e-05 directed 1 ] edge [ source 1 target 2 "
            "weight 2E3 directed 0 ] ]",
            {(0, 1): 1e-5, (1, 2): 2000, (2, 1): 2000},
            3,
            True,
        ),
        (
            "*Vertices 4\n*Arcs\n1 2\n*Arcs :2\n2 3",
            {(1, 2): None, (2, 3): None},
            4,
            True,
        ),
        (
            '*Network x\n*vertices 2\n1 "A b" 0.1\n2 c\n*edges\n1 2 3 c Blue',
            {("A b", "c"): 3},
            2,
            False,
        ),
        (
            "*Vertices 3\n*Arcs\n1 2 4\n*Edges\n2 3",
            {(1, 2): 4, (2, 3): 1, (3, 2): 1},
            3,
            True,
        ),
        (
            "*Vertices 3\n*Edgeslist\n1 2 3\n*Partition p\n*Vertices 3\n1\n1\n2",
            {(1, 2): None, (1, 3): None},
            3,
            False,
        ),
        ("*Vertices 2\n*Matrix\n0 5\n0 0", {(1, 2): 5}, 2, True),
        (f"%{BANNER} pattern symmetric\n% 3 3 1\n2 1", {(1, 2): None}, 3, False),
        (
            f"%%{BANNER} real symmetric\n% 9 9 9\n2 2 1\n2 1 0.5",
            {(1, 2): 0.5},
            2,
            False,
        ),
        (f"%%{BANNER} integer general\n2 2 1\n2 1 4.5", {(2, 1): 4.5}, 2, True),
        (f"%%{BANNER} pattern general\n1 2 1\n1 1", {("L1", "R1"): None}, 3, False),
        (
            GRAPHML.format(
                WEIGHT.format("<default>2</default>")
                + '<graph edgedefault="directed"><node id="a"/><node id="g">'
                '<graph><node id="b"/><node id="c"/><edge source="b" target="c"/>'
                '</graph></node><edge source="a" target="b"><data key="w">5</data>'
                "</edge></graph>"
            ),
            {("b", "c"): 2, ("a", "b"): 5},
            4,
            True,
        ),
        (
            '<gexf><graph><nodes><node id="0" label="x"/><node id="1" label="y"/>'
            '<node id="2" label="z"/></nodes><edges><edge source="0" target="1"/>'
            '<edge source="1" target="2" weight="3"/></edges></graph></gexf>',
            {("x", "y"): 1, ("y", "z"): 3},
            3,
            False,
        ),
        (
            '{"nodes": [{"name": "a"}, {"name": "b"}, {"name": "c"}], '
            '"links": [{"source": 2, "target": 0, "value": 4}]}',
            {("c", "a"): 4},
            3,
            False,
        ),
        ("0 1 0\n0 0 0\n1 0 0", {(0, 1): None, (2, 0): None}, 3, True),
        ('"a" "b" "c"\n"a" 0 2 0\n"b" 2 0 0\n"c" 0 0 0', {("a", "b"): 2}, 3, False),
    ],
)
@pytest.mark.filterwarnings("ignore:missing weights")
def test_each_format_is_known_by_its_content(text, expected, n, directed):
    graph = read(text)
    assert (arcs(graph), graph.n, graph.directed) == (expected, n, directed)
    assert read(text, weight=False).weights is None


def test_gml_may_repeat_an_edge_or_a_name():
    edge = "edge [ source 0 target 1 weight 2 ] "
    text = f'graph [ node [ id 0 label "a" ] node [ id 1 label "a" ] {edge * 2}]'
    with pytest.warns(UserWarning, match="repeated edge|share a name") as caught:
        assert arcs(read(text)) == {(0, 1): 4}
    assert len(caught) == 2


ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("graph [ node [ id 0 ] edge [ source 0 target 1 ] ]", "undefined target"),
        ("*Vertices 2\n*Edges\n1 3", "line 3.*not a vertex from 1 to 2"),
        ("*Vertices 2\n*Edges\n1", "line 3.*missing"),
        ("*Vertices 2\n*Edges\n1 2 much", "line 3 has 'much'"),
        ("*Vertices 2\n*Edges\n1 2\n*Vertices 2", "line 4.*second network"),
        ("*Vertices 2000000000", "10,000,000 nodes"),
        (
            f"%%{BANNER} pattern general\n2000000000 2000000000 1\n1 2",
            "10,000,000 nodes",
        ),
        (f"%%{BANNER} pattern general\n3 3 2\n1 2", "Truncated"),
        (f"%%{BANNER} pattern general\n3 3 90000000\n1 2", "limit of .* entries"),
        ("<graphml><graph>", "XML needs mending"),
        (GRAPHML.format("<graph/><graph/>"), "one graph"),
        (
            GRAPHML.format('<graph><node id="a"/><node id="a"/></graph>'),
            "a names two nodes",
        ),
        (
            f'<!DOCTYPE g [<!ENTITY e0 "x">{ENTITIES}]><graphml>&e9;</graphml>',
            "XML needs",
        ),
    ],
)
def test_a_damaged_file_is_refused_with_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def zipped(content, names=("net.txt", "readme.html", "__MACOSX/._net.txt")):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(file := io.BytesIO()), mode="w:bz2") as archive:
        for name in "x/README.x", "x/meta.x", "x/out.x":
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return file.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zip": zipped,
    "tar.bz2": tarred,
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_compressed_file_reads_as_the_plain_one_unless_it_is_cut_short(suffix):
    for text in b"1 2\n", b"*Vertices 2\n*Edges\n1 2\n":
        packed = PACKERS[suffix](text)
        assert arcs(nl.read_graph(saved(packed, f"net.{suffix}"))) == {(1, 2): None}
    with pytest.raises(ValueError, match="cannot be unpacked"):
        nl.read_graph(saved(packed[:30], f"net.{suffix}"))


@pytest.mark.parametrize("suffix", [*PACKERS, "txt"])
def test_a_file_past_the_limit_is_refused_compressed_or_not(suffix, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    path = saved(PACKERS.get(suffix, bytes)(b"1 2\n" * 25_001), f"net.{suffix}")
    with pytest.raises(ValueError, match="limit of 100,000 bytes"):
        nl.read_graph(path)


def test_an_archive_of_two_networks_needs_a_choice():
    path = saved(zipped(b"1 2", ["x/a.txt", "x/b.txt"]), "two.zip")
    with pytest.raises(ValueError, match=r"member=.*a\.txt.*b\.txt"):
        nl.read_graph(path)
    assert nl.read_graph(path, member="b.txt").m == 1


def test_a_workbook_of_several_sheets_needs_a_choice():
    with pd.ExcelWriter(path := saved("", "book.xlsx")) as writer:
        pd.DataFrame({"Id": [1, 2], "Label": "x"}).to_excel(writer, sheet_name="Nodes")
        edges = pd.DataFrame({"From": ["007"], "To": [7], "Date": pd.Timestamp(0)})
        edges.to_excel(writer, sheet_name="Edges", index=False)
    assert arcs(answers(path)["sheet='Edges'"]) == {("007", "7"): None}
    assert nl.read_events(path, sheet=1)["time"][0] == pd.Timestamp("1970-01-01")


def three_edges(weights):
    """Return one path in each format, with these weights; None is a missing one."""
    graph = nx.path_graph([1, 2, 3, 4])
    for (*_, data), weight in zip(graph.edges(data=True), weights, strict=True):
        data |= {} if weight is None else {"weight": weight}
    yield nx.to_pandas_edgelist(graph).to_csv(index=False)
    yield json.dumps(nx.node_link_data(graph, edges="links"))
    for lines in nx.generate_gml, nx.generate_graphml, nx.generate_gexf:
        yield "\n".join(lines(graph))
    yield "\n".join(nx.generate_edgelist(graph))
    rows = nx.generate_edgelist(graph, data=["weight"])
    yield "\n".join(["*Vertices 4", "*Edges", *rows])


@pytest.mark.parametrize("text", list(three_edges([2.0, None, 0.0])), ids=range(7))
def test_a_missing_weight_is_one_and_zero_is_no_tie_in_every_format(text):
    with pytest.warns(UserWarning, match="no tie|taken as 1") as caught:
        graph = read(text)
    assert (arcs(graph), graph.n, len(caught)) == ({(1, 2): 2, (2, 3): 1}, 4, 2)


def test_what_is_no_network_file_is_named():
    with pytest.raises(ValueError, match="no xls files; open it with Excel"):
        nl.read_graph(saved(b"\xd0\xcf", "book.xls"))
    with pytest.raises(ValueError, match="cannot be unpacked"):
        nl.read_graph(saved(b"PK", "book.xlsx"))
    with pytest.raises(ValueError, match="not in node-link form"):
        read('{"a": ["b", "c"]}')
    with pytest.raises(FileNotFoundError):
        nl.read_graph(saved("").with_name("absent.csv"))
    with pytest.raises(TypeError, match="a file's name or a DataFrame"):
        nl.read_graph([(1, 2)])
