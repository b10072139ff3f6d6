"""What every format is read into: a list of edges, before it becomes a Graph."""

import re
import unicodedata
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from netlab._support.arguments import Array
from netlab._support.warning import warn_caller
from netlab.graph import Graph, from_positions
from netlab.graph.edge_lists import number_nodes, simplify
from netlab.io import limits, values
from netlab.io.questions import Options

# 7, and also 7.0 and 7.000e+00, as pandas, numpy and R may write it.
_INTEGER = re.compile(r"(0|-?[1-9][0-9]{0,18})(\.0+)?|-?[0-9](\.[0-9]+)?e\+[01][0-9]")


class Listing(NamedTuple):
    """`ends` has a row for each edge, with two positions in `labels`.

    `directed` says, of all edges or of each, what it is. A missing weight is NaN.
    """

    labels: pd.Index
    ends: Array
    directed: bool | Array = False
    weights: Array | None = None

    def to_graph(self, options: Options) -> Graph:
        """Make the graph. The rules that hold in every format are all here."""
        ends, weights, directed = self.ends, self.weights, options.directed
        arcs = np.broadcast_to(self.directed, len(ends))
        if weights is not None and (weights == 0).any():
            tied = weights != 0
            warn_caller(f"weight 0 means no tie; rows left out: {(~tied).sum():,}")
            ends, weights, arcs = ends[tied], weights[tied], arcs[tied]
        if weights is None or options.weight is False or np.isnan(weights).all():
            weights = None
        elif np.isnan(weights).any():
            warn_caller(f"missing weights, taken as 1: {np.isnan(weights).sum():,}")
            weights = np.nan_to_num(weights, nan=1)
        if directed is None:
            directed = bool(np.any(self.directed))
        if directed and np.any(self.directed):
            # Beside directed edges, an undirected one leads both ways.
            back = ~arcs & (ends[:, 0] != ends[:, 1])
            ends = np.vstack([ends, ends[back, ::-1]])
            weights = None if weights is None else np.append(weights, weights[back])
        n = len(self.labels)
        ends, weights = simplify(np.asarray(ends, np.int32), weights, n, directed)
        return from_positions(n, ends, directed, self.labels.rename("node"), weights)


def read_weights(column: pd.Series, options: Options, separator: str = "") -> Array:
    """Return a column of weights. If they are not wanted, only their zeros matter."""
    weights = values.numbers(column, options.decimal, separator)
    if options.weight is not False:
        fault = "as its weight; mend it, or do without weights"
        values.reject(column, np.isinf(weights), fault, {"weight": False})
    return weights


def number_labels(written: Array) -> tuple[Array, pd.Index]:
    """Return the position of each written label, and the distinct labels.

    They are integers if all are whole numbers, and otherwise text.
    """
    if written.dtype.kind == "i":
        return number_nodes(written)
    codes, distinct = pd.factorize(written)
    texts = [unicodedata.normalize("NFC", str(x).strip()) for x in distinct]
    if all(map(_is_integer, texts)):
        positions, labels = number_nodes(np.fromiter(map(Decimal, texts), np.int64))
    else:
        positions, labels = number_nodes(np.array(texts, object))
        _warn_of_twins(labels)
    return positions[codes], labels


def _is_integer(text: str) -> bool:
    number = Decimal(text if _INTEGER.fullmatch(text) else "Infinity")
    return abs(number) < 2**63 and number % 1 == 0


def _warn_of_twins(labels: pd.Index) -> None:
    """Warn of two labels that differ only in case, punctuation or a decimal point."""
    keys = (x.strip("()[]'\";:,.").removesuffix(".0").casefold() for x in labels)
    codes, _ = pd.factorize(np.fromiter(map(hash, keys), int))  # smaller than the keys
    twins = labels[codes == np.bincount(codes).argmax()]
    if len(twins) > 1:
        warn_caller(f"{twins[0]!r:.60} and {twins[1]!r:.60} are read as two nodes")


def in_order(written: Any) -> pd.Index:
    """Return the labels of nodes that a file lists one by one, each once."""
    positions, labels = number_labels(np.array(list(map(str, written)), object))
    if len(labels) < len(positions):
        raise ValueError(f"{labels[np.bincount(positions).argmax()]} names two nodes")
    return labels[positions]


def two_sides(left: Any, right: Any) -> pd.Index:
    """Label the nodes of a bipartite network in which each side has its own numbers."""
    limits.require(len(left) + len(right), limits.MAX_TEXTS, "nodes on two sides")
    return pd.Index([f"L{x}" for x in left] + [f"R{x}" for x in right], dtype=object)


def names_or_ids(names: Any, ids: pd.Index) -> pd.Index:
    """Label nodes by their names if they all have different ones, or else by ids."""
    given = [str(name).strip() for name in names if name not in (None, "")]
    if len(set(given)) == len(ids):
        return in_order(given)
    if given:
        warn_caller("some nodes share a name or have none, so their ids are the labels")
    return ids
