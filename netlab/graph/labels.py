"""Nodes' labels, and the positions that they stand for."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from netlab._support.arguments import Array
from netlab.graph.column_names import role_of


def object_array(values: Iterable[Any]) -> Array:
    """Return the values in a row, each as it is."""
    # np.array would turn 1 beside "a" into "1", and a tuple into a row.
    return np.fromiter(values, dtype=object)


def _as_index(nodes: Iterable[Hashable], known: Iterable[Hashable] = ()) -> pd.Index:
    """Return labels as an index. `known` are the graph's labels, if it has any yet."""
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise TypeError(f"nodes must be a collection of labels, not {nodes!r}")
    if isinstance(nodes, pd.DataFrame) or getattr(nodes, "ndim", 1) > 1:
        raise TypeError(
            "nodes must be labels, not a table; pass its .index or a column"
        )
    if isinstance(nodes, pd.Series) and _may_be_by_node(nodes, known):
        raise TypeError(
            "this Series seems to hold a value for each node; its nodes are .index, "
            "or .tolist() if its values are the nodes"
        )
    if isinstance(nodes, dict) and infer_dtype(list(nodes.values())) == "boolean":
        raise TypeError("nodes must be labels, not a mask; list the keys that you want")
    if isinstance(nodes, pd.Index) and nodes.dtype == np.int64 and len(nodes):
        return pd.Index(nodes.to_numpy(), name="node", copy=True)
    index = pd.Index(
        object_array(nodes), dtype=object, tupleize_cols=False, name="node"
    )
    return index.infer_objects() if index.inferred_type == "integer" else index


def _may_be_by_node(series: pd.Series, known: Iterable[Hashable]) -> bool:
    """Tell whether the nodes could be a Series's index, and not its values."""
    if series.index.name == "node":
        return True
    if series.index.name is None and role_of(series.name) in ("id", "source", "target"):
        return False  # a table's column of nodes
    return bool(series.index.to_flat_index().isin(known).any())


def as_labels(nodes: Iterable[Hashable], name: str = "nodes") -> pd.Index:
    """Return distinct labels as an index."""
    labels = _as_index(nodes)
    if not labels.is_unique:
        twice = labels[labels.duplicated()].tolist()[0]
        raise ValueError(f"{name} lists {twice!r} twice")
    return labels


def positions_in(labels: pd.Index, nodes: Array | pd.Index) -> Array:
    """Return the position of each node among the labels."""
    positions: Array = labels.get_indexer(nodes)
    if (positions < 0).any():
        stranger = nodes[positions < 0][:1].tolist()[0]
        some = ", ".join(map(repr, labels[:3].tolist()))
        if len(labels) > 3:
            some += ", …"
        raise ValueError(
            f"{stranger!r} is not among the {len(labels):,} nodes ({some})"
        )
    return positions


def positions_of(labels: pd.Index, nodes: Iterable[Hashable]) -> Array:
    """Return the positions of the nodes that a user names."""
    index = _as_index(nodes, labels)
    if index.inferred_type == "boolean" and labels.inferred_type != "boolean":
        raise TypeError("nodes must be labels, not a mask; pass graph.labels[mask]")
    return positions_in(labels, index)
