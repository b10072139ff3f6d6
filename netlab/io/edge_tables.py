"""The network in a table: a list of edges, a list of neighbours, or a matrix."""

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.warning import warn_caller
from netlab.graph.column_names import role_of
from netlab.io import columns, limits, margins, matrices, values
from netlab.io.listing import Listing, number_labels, two_sides
from netlab.io.questions import Doubt, Options
from netlab.io.table import Table, read_table


def read_network(text: bytes, options: Options, kind: str | None) -> Listing:
    """Return the edges of a table, whose format may be known."""
    table = read_table(text, options, kind)
    margins.require_only_edges(table, options)
    is_open = kind is None and options.source is None and options.target is None
    if is_open:
        _require_edges(table)
        kind = "matrix" if matrices.is_adjacency(table) else "edgelist"
    if options.bipartite and kind in ("adjlist", "sif", "matrix"):
        raise ValueError(f"bipartite= is for lists of edges, not the format {kind!r}")
    if kind in ("adjlist", "sif"):
        return _read_neighbours(table.rows, kind)
    if kind in ("matrix", "incidence"):
        return matrices.read_matrix(table, options)

    table, declared = _take_counts(table, options)
    ends = columns.end_columns(table, options, is_open)
    positions, labels = number_ends(table, ends, options, is_open)
    if len(labels) < len(declared) and not options.bipartite:
        positions, labels = declared.get_indexer(labels)[positions], declared
    weights = columns.weights_of(table, ends, options)
    return Listing(labels, positions, _direction(table, options), weights)


def _require_edges(table: Table) -> None:
    """Stop at a table of nodes, and at rows of unequal lengths."""
    rows, names = table.rows, table.names
    if [role_of(name) for name in names[:2]] == ["id", "id"] and rows[0].is_unique:
        raise ValueError("it is a table of nodes; for edges, give source= and target=")
    last = rows.iloc[1:, -1]  # the first row may hold counts
    if not names and not table.notes and rows.shape[1] > 2:
        spaced = table.separator == " " and columns.kind_of(last) == "words"
        kinds = ["adjlist"] if spaced else ["adjlist", "edgelist", "matrix"]
        fault = "where other rows have a field; fill it in, or quote names with spaces"
        values.reject(last, last == "", fault, *({"format": kind} for kind in kinds))


def _take_counts(table: Table, options: Options) -> tuple[Table, pd.Index]:
    """Drop a first row "n m" that matches the rest, and return the n nodes too."""
    first = table.names or [str(x) for x in table.rows.iloc[0]]
    rest = table.rows if table.names else table.rows.iloc[1:]
    counts = first[0].isdecimal() and [x for x in first[1:] if x] == [str(len(rest))]
    if options.header is False or not counts or rest.empty:
        return table, pd.RangeIndex(0)
    _, nodes = number_labels(rest[[0, 1]].to_numpy().ravel())
    low = 0 if 0 in nodes else 1
    declared = pd.RangeIndex(low, low + int(first[0]))
    if len(nodes) != len(declared) and (declared.get_indexer(nodes) < 0).any():
        return table, pd.RangeIndex(0)
    if not table.names and (len(rest) <= len(declared) or len(rest) in nodes):
        raise Doubt("its first row may be counts", {"header": True}, {"header": False})
    limits.require(len(declared), limits.MAX_NODES, "nodes")
    return table._replace(rows=rest, names=[]), declared


def number_ends(
    table: Table, ends: list[int], options: Options, is_open: bool
) -> tuple[Array, pd.Index]:
    """Return the positions of each row's ends, and the labels that they stand for.

    If the format `is_open`, ask about a cell such as "Bo, Cy", from a survey's boxes.
    """
    positions, labels = number_labels(table.rows[ends].to_numpy().ravel())
    positions = positions.reshape(-1, 2)
    if labels.dtype == object:
        unfit = np.array([x == "" or "\n" in x for x in labels])[positions]
        for column, bad in zip(ends, unfit.T, strict=True):
            fault = "for an end; mend that row, or name it in omit="
            values.reject(table.rows[column], bad, fault, {"separator": " "})
    if labels.dtype == object and is_open:
        cells = table.rows[ends[1]].head(1_000).astype(str)
        parts = cells.str.strip("[']").str.split(r"'?\s*[,;|]\s*'?")
        listed = parts.map(lambda names: sum(name in labels for name in names))
        fault = "for an end; if that is several nodes, split and explode it in pandas"
        values.reject(cells, listed > 1, fault, {"format": "edgelist"})
    if readings := columns.ways_to_number(table, ends[0], ends[1], options):
        first, second = (table.names[i] for i in ends)
        doubt = f"the same number under {first!r} and {second!r} may be two nodes"
        if options.source is None and options.target is None:
            raise Doubt(doubt, *readings)
        warn_caller(f"{doubt}; it is read as one, unless bipartite=True")
    if options.bipartite or (options.bipartite is None and "bip" in table.notes):
        (u, left), (v, right) = map(pd.factorize, positions.T)
        positions = np.column_stack([u, len(left) + v])
        labels = two_sides(labels[left], labels[right])
    return positions, labels


def _direction(table: Table, options: Options) -> bool | Array:
    """Return what the table says of its direction: of all its edges, or of each."""
    said = bool(table.notes & {"asym", "directed"})
    found = columns.columns_for(table, "type")
    if not found:
        return said
    codes, distinct = pd.factorize(table.rows[found[0]])
    kinds = [str(x).strip().casefold() for x in distinct]
    known = np.isin(kinds, ["directed", "undirected", "mutual"])
    if known.all():
        return np.asarray(np.equal(kinds, "directed")[codes])
    # In other languages too, Gephi has one word, and that word with a "not".
    word = min(kinds, key=len)[:5]
    translated = word.isalpha() and all(word in kind for kind in kinds)
    if options.directed is None and (known.any() or translated):
        readings = {"directed": True}, {"directed": False}
        values.reject(table.rows[found[0]], ~known[codes], "as its type", *readings)
    return said


def _read_neighbours(rows: pd.DataFrame, kind: str) -> Listing:
    """Read rows of a node and its neighbours. SIF has a kind of tie between them."""
    if kind == "sif":
        rows = rows.drop(columns=1, errors="ignore")
    values.reject(rows[0], rows[0] == "", "for its node")
    cells = rows.to_numpy()
    row, column = np.nonzero(cells != "")
    positions, labels = number_labels(cells[row, column])
    owners = positions[column == 0]
    return Listing(labels, np.column_stack([owners[row], positions])[column > 0])
