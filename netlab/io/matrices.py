"""Adjacency and incidence matrices, in a table or in a Matrix Market file."""

import io
import re

import numpy as np
import pandas as pd

from netlab.io import columns, limits, margins, values
from netlab.io.lines import SPACE
from netlab.io.listing import Listing, in_order, two_sides
from netlab.io.questions import Doubt, Options
from netlab.io.table import Table


def is_adjacency(table: Table) -> bool:
    """Tell whether a table has the same labels both ways, or a diagonal of zeros."""
    count, width = table.rows.shape
    if width < 3 or width not in (count, count + 1) or table.notes:
        return False
    labelled = list(map(str, table.rows[0])) == table.names[1:]
    if labelled and values.is_word(table.names[1]):
        return True
    entries = values.numbers(pd.Series(np.ravel(table.rows.iloc[:, -count:])), ".")
    # A blank becomes 0, and a word NaN, which equals nothing.
    matrix = np.nan_to_num(entries, posinf=np.nan).reshape(count, count)
    hollow = not matrix.diagonal().any() and not columns.columns_for(table, "source")
    if hollow and (count > 3 or table.names or np.isin(matrix, [0, 1]).all()):
        return True
    if hollow or labelled or (np.array_equal(matrix, matrix.T) and not matrix.all()):
        raise Doubt("it may be a matrix", {"format": "matrix"}, {"format": "edgelist"})
    return False


def read_matrix(table: Table, options: Options) -> Listing:
    """Read a matrix, whose rows and columns may have labels. A blank is no tie."""
    rows, names, row_names = table.rows, table.names, []
    cornered = any(0 in columns.columns_for(table, role) for role in ("row", "id"))
    beside_square = options.format != "incidence" and rows.shape[1] == len(rows) + 1
    if cornered or beside_square or columns.kind_of(rows[0]) == "words":
        row_names, rows, names = list(map(str, rows[0])), rows.iloc[:, 1:], names[1:]
    if options.omit is None and names and margins.TOTAL.fullmatch(names[-1]):
        advice = "delete the totals, or if it is a node, give omit=[]"
        raise ValueError(f"its last column is {names[-1]!r}; {advice}")
    count, width = rows.shape
    cells = rows.to_numpy()
    # Spaces keep no place for a blank, so an upper triangle has slid to the left.
    spaced = table.separator == SPACE and count == width and cells[-1, -1] == ""
    if spaced and np.array_equal(cells[::-1] != "", np.tri(count, dtype=bool)):
        cells = np.array([np.roll(row, i) for i, row in enumerate(cells)])
    entries = pd.Series(cells.ravel(), rows.index.repeat(width))
    matrix = values.numbers(entries, options.decimal, table.separator)
    values.reject(entries, np.isinf(matrix), "as an entry; write 1 or 0")
    matrix = np.nan_to_num(matrix).reshape(count, width)
    limits.require(int(np.count_nonzero(matrix)), limits.MAX_CELLS // 4, "entries")
    u, v = np.nonzero(matrix)
    weights = None if (matrix[u, v] == 1).all() else matrix[u, v]

    if options.format == "incidence":
        labels = two_sides(row_names or range(count), names or range(width))
        if len({*row_names, *names}) == count + width:
            labels = in_order(row_names + names)
        return Listing(labels, np.column_stack([u, count + v]), False, weights)
    labels = in_order(row_names or names or range(count))
    if count != width or (names and _plain(in_order(names)) != _plain(labels)):
        raise ValueError('its rows are not its columns; is it format="incidence"?')
    if options.directed is None and (u < v).any() != (u > v).any():
        message = "only one half of the matrix has ties, so they may run both ways"
        raise Doubt(message, {"directed": False}, {"directed": True})
    # A symmetric matrix has each edge both ways, which counts as once.
    directed = not np.array_equal(matrix, matrix.T)
    return Listing(labels, np.column_stack([u, v]), directed, weights)


def _plain(labels: pd.Index) -> list[str]:
    """Drop what R changes in a column's name: Ann Lee is Ann.Lee, and 7 is X7 or V7."""
    return [re.sub(r"^[XV](?=\d)|\W", "", str(label)) for label in labels]


def read_matrix_market(data: bytes) -> Listing:
    """Read a matrix. A symmetric one is undirected, and an oblong one is bipartite."""
    import scipy.io  # slow to import, and needed only here

    # Network Repository may have one % in the banner, and the sizes as a comment.
    banner, _, rest = data.lstrip().lstrip(b"%").partition(b"\n")
    sizes = re.match(rb"(?:%.*\n)*?(%)\s*\d+\s+\d+\s+(\d+)\s*\n(?!%)", rest)
    if sizes and rest[sizes.end() :].strip().count(b"\n") + 1 == int(sizes[2]):
        rest = rest[sizes.end(1) :]
    # scipy would cut 0.5 short in a matrix of integers, and 0,5 in any.
    if b"," in rest and re.search(rb"^[^%\n]*,", rest, re.M):
        raise ValueError("an entry has a comma; write decimal points")
    kind = banner.lower().removeprefix(b"matrixmarket").replace(b"integer", b"real")
    data = b"%%MatrixMarket" + kind + b"\n" + rest + b"\n"
    count, width, entries, _, field, symmetry = scipy.io.mminfo(io.BytesIO(data))
    limits.require(max(count, width), limits.MAX_NODES, "nodes")
    limits.require(entries, limits.MAX_CELLS // 4, "entries")
    matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    if field == "complex" or np.isinf(matrix.data).any():
        raise ValueError("it has complex or infinite entries")
    ends = np.column_stack(matrix.coords)
    weights = None if field == "pattern" else matrix.data.astype(float)
    if count != width:
        labels = two_sides(range(1, count + 1), range(1, width + 1))
        return Listing(labels, np.add(ends, [0, count]), False, weights)
    return Listing(pd.RangeIndex(1, count + 1), ends, symmetry != "symmetric", weights)
