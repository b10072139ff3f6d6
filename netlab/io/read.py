"""Reading a network from a file or a table."""

import os
import string
from collections.abc import Iterable
from typing import Any, cast

import pandas as pd

from netlab._support.arguments import flag, one_of, whole_number, whole_numbers
from netlab.graph import Graph
from netlab.io import columns, edge_tables, files, formats, limits, markup, values
from netlab.io.margins import require_only_edges
from netlab.io.matrices import read_matrix_market
from netlab.io.pajek import read_pajek
from netlab.io.questions import Options, given, read_or_ask
from netlab.io.table import read_table

_PARSERS = {"GML": markup.read_gml, "XML": markup.read_xml, "JSON": markup.read_json}
_FOR_TABLES = {"source", "target", "bipartite", "separator", "header", "skip", "omit"}


def read_graph(
    path: str | os.PathLike[str] | pd.DataFrame,
    *,
    format: str | None = None,
    directed: bool | None = None,
    source: str | int | None = None,
    target: str | int | None = None,
    bipartite: bool | None = None,
    weight: str | int | None = None,
    separator: str | None = None,
    header: bool | None = None,
    skip: int = 0,
    omit: Iterable[int] | None = None,
    comments: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    member: str | None = None,
    sheet: str | int | None = None,
) -> Graph:
    """Read a network from a file, or from a pandas table.

    It may be a list of edges, an adjacency list, SIF, or an adjacency or incidence
    matrix, as text or in a workbook; or Matrix Market, Pajek, GML, GraphML, GEXF or
    node-link JSON. It may be compressed. If it can be read in more ways than one, the
    error shows the call for each. A weight of 0 is no tie, and a missing weight is 1.
    Chapter 12 uses it, and the page on network files has the rules and the limits.

    Parameters
    ----------
    path : str, Path or DataFrame
        The file, or a table, which is read as its CSV file would be.
    format : {"edgelist", "adjlist", "matrix", "incidence", "sif"}, optional
        What the rows of a table are.
    directed : bool, optional
        Overrules the file. If neither says, the graph is undirected.
    source : str or int, optional
        The column of each edge's first end: its name, or its position from 0.
    target : str or int, optional
        The column of the second end.
    bipartite : bool, optional
        Whether each of those columns has nodes of its own, as users and films are.
        If so, the labels begin with L and R.
    weight : str, int or False, optional
        The column or attribute of weights. False leaves weights out.
    separator : str, optional
        One character. " " stands for any run of spaces and tabs.
    header : bool, optional
        Whether the first row, after `skip` lines, names the columns.
    skip : int, default 0
        The number of lines to pass over first.
    omit : list of int, optional
        The lines, counted from 1, that hold notes or totals; [] for none.
    comments : str, optional
        The marks that begin a comment line, such as "#%"; "" for none.
    decimal : {".", ","}, optional
        The decimal mark.
    encoding : str, optional
        The code page, such as "cp1252", of a file that is not Unicode.
    member : str, optional
        The file to take from a zip or tar archive.
    sheet : str or int, optional
        The sheet of a workbook: its name, or its position from 0.

    Returns
    -------
    Graph
        The network. Its labels are integers if all are whole numbers, or else text.

    See Also
    --------
    read_events : The same for edges with times, keeping every row.
    Graph.from_edges : A graph from pairs of any Python objects.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"Source": ["a", "b"], "Target": "c", "Type": "Directed"})
    >>> nl.read_graph(table)
    <Graph: directed, 3 nodes, 2 edges>
    """
    return cast(Graph, _read("read_graph", _graph, Options(**locals())))


def read_events(
    path: str | os.PathLike[str] | pd.DataFrame,
    *,
    source: str | int | None = None,
    target: str | int | None = None,
    bipartite: bool | None = None,
    time: str | int | None = None,
    time_format: str | None = None,
    first_year: int | None = None,
    separator: str | None = None,
    header: bool | None = None,
    skip: int = 0,
    omit: Iterable[int] | None = None,
    comments: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    member: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a list of edges with times, as a table of events.

    Times are numbers, or dates, which become UTC. If the file can be read in more ways
    than one, the error shows the call for each. It suits chapters 10 and 16.

    Parameters
    ----------
    path : str, Path or DataFrame
        The file, or a table, which is read as its CSV file would be.
    source : str or int, optional
        The column of each edge's first end: its name, or its position from 0.
    target : str or int, optional
        The column of the second end.
    bipartite : bool, optional
        Whether each of those columns has nodes of its own, as users and films are.
        If so, the labels begin with L and R.
    time : str or int, optional
        The column of times. By default, the one that is named so or can only be so.
    time_format : str, optional
        How dates are written, such as "%d/%m/%Y".
    first_year : int, optional
        The earliest year that two digits can stand for: with 1950, 65 is 1965.
    separator : str, optional
        One character. " " stands for any run of spaces and tabs.
    header : bool, optional
        Whether the first row, after `skip` lines, names the columns.
    skip : int, default 0
        The number of lines to pass over first.
    omit : list of int, optional
        The lines, counted from 1, that hold notes or totals; [] for none.
    comments : str, optional
        The marks that begin a comment line, such as "#%"; "" for none.
    decimal : {".", ","}, optional
        The decimal mark.
    encoding : str, optional
        The code page, such as "cp1252", of a file that is not Unicode.
    member : str, optional
        The file to take from a zip or tar archive.
    sheet : str or int, optional
        The sheet of a workbook: its name, or its position from 0.

    Returns
    -------
    DataFrame
        The columns "source", "target" and "time", in order of time. Loops and repeats
        are kept.

    See Also
    --------
    read_graph : The network, without its times.
    attachment_exponent : Measures preferential attachment in such a table.
    temporal_motifs : Counts the patterns in it.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"from": [1, 2], "to": [3, 3], "year": [2001, 1999]})
    >>> nl.read_events(table)
       source  target  time
    0       2       3  1999
    1       1       3  2001
    """
    return _read("read_events", _events, Options(**locals()))


def _read(function: str, read: Any, options: Options) -> Any:
    path, keywords = options.path, given(options)
    if not isinstance(path, str | os.PathLike | pd.DataFrame):
        raise TypeError(f"path must be a file's name or a DataFrame, not {path!r:.60}")
    if isinstance(path, str) and path.startswith(("http://", "https://")):
        raise ValueError("netlab opens no web address; download the file first")
    one_of("separator", keywords.get("separator", ","), *" \t", *string.punctuation)
    one_of("format", keywords.get("format", "edgelist"), *formats.TABLES)
    one_of("decimal", keywords.get("decimal", "."), ".", ",")
    for name in "directed", "bipartite", "header":
        flag(name, keywords.get(name, False))
    whole_number("first_year", keywords.get("first_year", 1900), 1700, 2100)
    options.skip = whole_number("skip", options.skip)
    if options.omit is not None:
        options.omit = whole_numbers("omit", options.omit, limits.MAX_BYTES).tolist()
    return read_or_ask(function, read, files.first_rows, options)


def _graph(options: Options) -> Graph:
    text, found = files.load(options)
    kind = options.format or found
    if kind is None or kind in formats.TABLES:
        listing = edge_tables.read_network(text, options, kind)
    elif set(given(options)) & _FOR_TABLES:
        raise ValueError(f"it is {kind}, which has no columns or lines to choose")
    elif kind == "Matrix Market":
        listing = read_matrix_market(text)
    else:
        limits.require(len(text), limits.MAX_MARKUP_BYTES, f"bytes of {kind}")
        listing = _PARSERS.get(kind, read_pajek)(text.decode(), options)
    return listing.to_graph(options)


def _events(options: Options) -> pd.DataFrame:
    text, found = files.load(options)
    if found:
        raise ValueError(f"it is {found}, and times are read from lists of edges only")
    table = read_table(text, options)
    require_only_edges(table, options)
    ends = columns.end_columns(table, options, is_open=False)
    positions, labels = edge_tables.number_ends(table, ends, options, is_open=False)
    events = pd.DataFrame(labels.to_numpy()[positions], columns=["source", "target"])
    written = columns.times_of(table, ends, options)
    events["time"] = values.times(written, options, table.separator).to_numpy()
    return events.sort_values("time", kind="stable", ignore_index=True)
