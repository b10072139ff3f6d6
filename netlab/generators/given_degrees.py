"""Random graphs in which each node has a given degree."""

import heapq
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from netlab._support.arguments import (
    Array,
    Seed,
    generator,
    whole_number,
    whole_numbers,
)
from netlab._support.compiled import kernel
from netlab._support.limits import MAX_EDGES, MAX_NODES, require_size
from netlab._support.shuffling import shuffled
from netlab.generators.switching import switch_edges
from netlab.graph import Graph, from_positions
from netlab.graph.edge_lists import merge_repeats
from netlab.graph.labels import as_labels, positions_in


def match_stubs(degrees: Any, *, in_degrees: Any = None, rng: Seed = None) -> Array:
    """Give each node as many stubs as its degree, and pair all the stubs at random.

    All pairings are equally likely (Bollobás, 1980). Chapter 11 counts the loops and
    repeats that result. Takes O(n + m) time.

    Parameters
    ----------
    degrees : list, Series or dict of int
        Each node's degree: a list for the nodes 0 to n − 1, or a Series or dict by
        label.
    in_degrees : list, Series or dict of int, optional
        With these the edges are directed, and `degrees` are the out-degrees.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    array of shape (m, 2)
        The edges, by label, loops and repeats included. With `in_degrees`, each runs
        from an out-stub to an in-stub.

    See Also
    --------
    erased_configuration : The same as a graph, without loops and repeats.
    configuration_model : A simple graph with exactly these degrees.

    Examples
    --------
    >>> nl.match_stubs([4]).tolist()
    [[0, 0], [0, 0]]
    """
    out, into, labels = _read(degrees, in_degrees)
    edges = _match(out, into, generator(rng))
    return edges.astype(np.int64) if labels is None else np.asarray(labels).take(edges)


def erased_configuration(
    degrees: Any, *, in_degrees: Any = None, rng: Seed = None
) -> Graph:
    """Return the graph of `match_stubs`, with its loops and repeats erased.

    It is quick, but some nodes, hubs above all, end with less than their degree.
    Chapter 11 measures the loss.

    Parameters
    ----------
    degrees : list, Series or dict of int
        Each node's degree: a list for the nodes 0 to n − 1, or a Series or dict by
        label.
    in_degrees : list, Series or dict of int, optional
        With these the edges are directed, and `degrees` are the out-degrees.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Graph
        A simple graph in which each node has at most its given degree.

    See Also
    --------
    match_stubs : The edges before any is erased.
    configuration_model : Slower, but the degrees are exact.

    Examples
    --------
    >>> nl.erased_configuration([3, 3], rng=1)
    <Graph: undirected, 2 nodes, 1 edge>
    """
    out, into, labels = _read(degrees, in_degrees)
    return erased(len(out), _match(out, into, generator(rng)), into is not None, labels)


def erased(
    n: int, edges: Array, directed: bool, labels: pd.Index | None = None
) -> Graph:
    """Return the graph of these edges, by position, without its loops and repeats."""
    edges = edges.compress(edges[:, 0] != edges[:, 1], axis=0)
    edges, _ = merge_repeats(edges, None, n, directed)
    return from_positions(n, edges, directed, labels)


def configuration_model(
    degrees: Any,
    *,
    in_degrees: Any = None,
    steps_per_edge: float = 100,
    rng: Seed = None,
) -> Graph:
    """Draw a simple graph with exactly these degrees, all such graphs equally likely.

    One graph is built by rule (Havel, 1955; Hakimi, 1962; Kleitman and Wang, 1973),
    which succeeds if any such graph exists. Then `switch_edges` shuffles it, so the
    draw is as uniform as `steps_per_edge` makes it. The steps take nearly all the time.
    Chapter 11 explains the model.

    Parameters
    ----------
    degrees : list, Series or dict of int
        Each node's degree: a list for the nodes 0 to n − 1, or a Series or dict by
        label.
    in_degrees : list, Series or dict of int, optional
        With these the edges are directed, and `degrees` are the out-degrees.
    steps_per_edge : float, default 100
        The number of switches to try for each edge, at most 10⁶.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    Graph
        A graph with these degrees. If there is none, a ValueError says why.

    See Also
    --------
    switch_edges : Start from a graph that you have.
    erased_configuration : Quicker, but hubs lose some edges.

    Examples
    --------
    >>> nl.degrees(nl.configuration_model([3, 3, 2, 2, 2])).tolist()
    [3, 3, 2, 2, 2]
    """
    out, into, labels = _read(degrees, in_degrees)
    directed = into is not None
    order = np.argsort(-out, kind="stable")
    need = out[order]
    room = need if into is None else into[order]
    edges, stuck = _havel_hakimi(need, room, directed)
    if stuck < len(out):
        node = int(order[stuck]) if labels is None else labels.tolist()[order[stuck]]
        raise ValueError(
            f"no simple graph has these degrees: node {node!r} needs "
            f"{out[order[stuck]]:,} different neighbours, and too few nodes have a "
            "stub to spare"
        )
    graph = from_positions(len(out), order.astype(np.int32)[edges], directed, labels)
    return switch_edges(graph, steps_per_edge=steps_per_edge, rng=rng)


def _by_label(name: str, degrees: Any) -> tuple[Array, pd.Index | None]:
    """Return the degrees, and their labels unless those are 0 to n − 1."""
    values = whole_numbers(name, degrees, 2 * MAX_EDGES)
    if not isinstance(degrees, pd.Series | Mapping):
        return values, None
    keys = degrees.keys()
    if isinstance(keys, pd.Index) and keys.equals(pd.RangeIndex(len(keys))):
        return values, None
    return values, as_labels(keys, name)


def _read(degrees: Any, in_degrees: Any) -> tuple[Array, Array | None, pd.Index | None]:
    """Return the degrees, the in-degrees if any, and the labels if any."""
    out, labels = _by_label("degrees", degrees)
    whole_number("the number of degrees", len(out), 0, MAX_NODES)
    total = int(out.sum())
    m = total / 2 if in_degrees is None else total
    require_size(m, "a graph with these degrees")
    if in_degrees is None:
        if total % 2:
            raise ValueError(
                f"degrees must have an even sum, since an edge has two ends, but their "
                f"sum is odd: {total:,}"
            )
        return out, None, labels

    into, in_labels = _by_label("in_degrees", in_degrees)
    if len(into) != len(out) or into.sum() != total:
        raise ValueError(
            "degrees and in_degrees must have the same length and the same sum, not "
            f"lengths {len(out):,} and {len(into):,}, sums {total:,} and {into.sum():,}"
        )
    if isinstance(in_degrees, pd.Series | Mapping):
        numbers = pd.RangeIndex(len(out))
        wanted = numbers if labels is None else labels
        given = numbers if in_labels is None else in_labels
        into = into[positions_in(given, wanted)]
    return out, into, labels


def _match(out: Array, into: Array | None, rng: np.random.Generator) -> Array:
    nodes = np.arange(len(out), dtype=np.int32)
    if into is None:
        return shuffled(nodes.repeat(out), rng).reshape(-1, 2)
    return np.column_stack([nodes.repeat(out), shuffled(nodes.repeat(into), rng)])


# Havel–Hakimi: each node in turn is joined to those with the most room left. The nodes
# are sorted by need, and a tie goes to the one whose turn comes soonest. So the heap
# holds (−room, turn), where a node that has had its turn gets n more. If the graph is
# undirected, `need` and `room` are one array. Return the edges, and the node that
# fails, or n.
@kernel
def _havel_hakimi(need: Array, room: Array, directed: bool) -> tuple[Array, int]:
    edges = np.empty((need.sum() if directed else need.sum() // 2, 2), np.int32)
    n, m = len(need), 0
    heap = [(-room[v], v) for v in range(n) if room[v] > 0]
    heapq.heapify(heap)
    for u in range(n):
        first = m
        while m < first + need[u]:
            if not heap:
                return edges, u
            _, turn = heapq.heappop(heap)
            if turn > u:  # or else the entry is u's own, or out of date
                edges[m, 0], edges[m, 1] = u, turn % n
                m += 1
        for v in edges[first:m, 1]:
            room[v] -= 1
            if room[v] > 0:
                heapq.heappush(heap, (-room[v], v + n if v < u else v))
        if directed and room[u] > 0:
            heapq.heappush(heap, (-room[u], u + n))
    return edges, n
