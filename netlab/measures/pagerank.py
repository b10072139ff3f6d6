"""PageRank: where a random surfer spends its time."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, flag, numbers_between, real_number
from netlab._support.compiled import kernel
from netlab._support.progress import progress_bar
from netlab._support.sorting import counting_sort
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import adjacency_of, edge_array, renumbered
from netlab.graph.edge_lists import as_floats
from netlab.graph.labels import as_labels, positions_of
from netlab.measures.degrees import degree_array

# The sum over all nodes of the error in the result is at most this.
TOLERANCE = 1e-10
# Nearer to 1, rounding would hide whether the tolerance had been met.
MAX_DAMPING = 0.9999
# The sweeps from one extrapolation to the next.
ROUND = 5
# There is none unless a sweep's change is more than this share of the one before.
SLOW = 0.35


def pagerank(
    graph: GraphLike,
    *,
    damping: float = 0.85,
    weighted: bool = False,
    teleport: Iterable[Hashable] | Mapping[Hashable, float] | None = None,
) -> pd.Series:
    """Return the share of its time that a random surfer spends at each node.

    With probability `damping` the surfer follows an edge out of its node. Otherwise,
    and always at a dead end, it teleports (Brin and Page, 1998). Chapter 14 proves that
    the shares are unique. Takes O(n + m) time for each sweep, and rarely more than
    25 / (1 − damping) sweeps.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to rank. An undirected edge points both ways.
    damping : float, default 0.85
        The probability of following an edge, from 0 to 0.9999.
    weighted : bool, default False
        Whether edges are chosen in proportion to their weights.
    teleport : collection of labels, dict or Series, optional
        For personalised PageRank: the nodes to land on, or their relative chances. By
        default all nodes are equally likely.

    Returns
    -------
    Series
        The shares, by node. They sum to 1, and their errors to at most 1e-10.

    See Also
    --------
    hits : Two scores for each node, as a hub and as an authority.

    Examples
    --------
    >>> arc = nl.Graph.from_edges([("a", "b")], directed=True)
    >>> nl.pagerank(arc, damping=0.5).round(6).to_dict()
    {'a': 0.4, 'b': 0.6}
    """
    weighted = flag("weighted", weighted)
    graph = as_graph(graph, weight="weight" if weighted else None)
    damping = real_number("damping", damping, 0, MAX_DAMPING)
    order = _sweep_order(graph)
    landing = _landing(graph, teleport).take(order)
    place = np.empty(graph.n, np.uint32)
    place[order] = np.arange(graph.n)
    offsets, sources, weights, out = _incoming(graph, order, place, weighted)
    # The share of a node's rank that goes down each unit of weight, or 0 at a dead end.
    passed = damping / np.where(out > 0, out, np.inf)
    links = offsets, sources, weights, passed

    ranks = np.empty((ROUND + 1, graph.n))
    ranks[0] = landing
    sweeps = int(100 / (1 - damping))
    enough = TOLERANCE * (1 - damping)
    with progress_bar(sweeps, "ranking") as bar:
        while bar.n < sweeps:
            rank, change, rate = _sweep(*links, landing, damping, ranks, enough)
            if change <= enough:
                shares = rank.take(place) / rank.sum()
                return pd.Series(shares, graph.labels, name="pagerank", copy=False)
            bar.update(ROUND)
            # Only plain sweeps are sure to converge, so extrapolation must keep ahead.
            if rate > SLOW and change < damping**bar.n:
                rank = _extrapolated(ranks)
            ranks[0] = rank
    raise RuntimeError(f"PageRank did not converge in {sweeps:,} sweeps")


def _sweep_order(graph: Graph) -> Array:
    """Return the order in which to visit the nodes.

    Rank that flows the way of a sweep is passed on within it, so go with the edges if
    most agree. If not, take four short runs in turn, so no node waits for the last.
    """
    tails, heads = edge_array(graph).T
    falling = np.count_nonzero(tails > heads) / max(graph.m, 1)
    order = np.arange(graph.n)
    if not graph.directed or 0.25 <= falling <= 0.75:
        whole = graph.n // 256 * 256
        order[:whole] = order[:whole].reshape(-1, 4, 64).swapaxes(1, 2).ravel()
    elif falling > 0.75:
        order = order[::-1]
    if graph.directed and falling in (0, 1):
        return order  # one sweep will do
    # With equal in-degrees together, the processor foresees where each sum ends.
    degree = degree_array(graph, "in").take(order)
    return order.take(counting_sort(degree, degree.max(initial=0) + 1)[1])


def _landing(
    graph: Graph, teleport: Iterable[Hashable] | Mapping[Hashable, float] | None
) -> Array:
    """Return the chance that a teleport ends at each node."""
    if teleport is None:
        return np.ones(graph.n) / graph.n
    if (
        isinstance(teleport, pd.Series)
        and teleport.index.name is None
        and teleport.isin(graph.labels).all()
    ):
        raise ValueError(
            "this Series could hold nodes or their chances; give teleport as a list of "
            "nodes, or a dict of chances"
        )
    chances = np.zeros(graph.n)
    if isinstance(teleport, Mapping | pd.Series):
        given = as_floats("teleport", [value for _, value in teleport.items()])
        nodes = positions_of(graph.labels, as_labels(teleport.keys(), "teleport"))
        chances[nodes] = numbers_between("each value of teleport", given, 0)
    else:
        chances[positions_of(graph.labels, as_labels(teleport, "teleport"))] = 1
    if not chances.any():
        raise ValueError("teleport must give some node a positive chance")
    chances /= chances.max()  # so that their sum cannot overflow
    return np.asarray(chances / chances.sum())


def _incoming(
    graph: Graph, order: Array, place: Array, weighted: bool
) -> tuple[Array, Array, Array, Array]:
    """Return the edges into each node, their weights if any, and the weight out.

    Nodes are numbered by their `place` in the `order` of a sweep.
    """
    if not weighted:
        tails, heads = edge_array(graph).T
        backwards = renumbered(heads, tails, place)
        incoming = adjacency_of(backwards, graph.n, both_ways=not graph.directed)
        return *incoming, np.empty(0), degree_array(graph, "out").take(order)
    matrix = graph.to_scipy(weighted=True)[order][:, order].tocsc()
    offsets, sources = matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32)
    weights = numbers_between("each weight", matrix.data, 0)
    # Only the ratios of one node's weights matter. Scaled, they cannot overflow.
    heaviest = np.zeros(graph.n)
    np.maximum.at(heaviest, sources, weights)
    weights /= np.where(heaviest > 0, heaviest, 1)[sources]
    return offsets, sources, weights, np.bincount(sources, weights, graph.n)


# Gauss–Seidel: a step of the surfer, but with each new rank used as soon as it is
# known. If a sweep changes the ranks by δ in all, they are within δ/(1 − damping) of
# the answer. Each sweep fills a row of `ranks`. Return the last row filled, its δ, and
# that δ as a share of the one before.
@kernel
def _sweep(
    offsets: Array,
    sources: Array,
    weights: Array,
    passed: Array,
    landing: Array,
    damping: float,
    ranks: Array,
    enough: float,
) -> tuple[Array, float, float]:
    sent = np.empty(len(landing))
    jumping = 0.0
    for v in range(len(landing)):
        sent[v] = ranks[0, v] * passed[v]
        jumping += ranks[0, v] * (1 - damping * (passed[v] > 0))
    # Ranks can swing to and fro, and with little teleporting rounding keeps that up.
    # Under-relaxation stops it: each rank lags a little behind its new value.
    lag = 0.1 if damping > 0.95 else 0.0
    change = 1.0
    for k in range(ROUND):
        before, rank = ranks[k], ranks[k + 1]
        arriving, last_change = jumping, change
        jumping = change = total = 0.0
        for v in range(len(rank)):
            new = arriving * landing[v]
            if len(weights):
                for i in range(offsets[v], offsets[v + 1]):
                    new += sent[sources[i]] * weights[i]
            else:
                for i in range(offsets[v], offsets[v + 1]):
                    new += sent[sources[i]]
            change += abs(new - before[v])
            if lag:
                new += lag * (before[v] - new)
            total += new
            jumping += new * (1 - damping * (passed[v] > 0))
            rank[v], sent[v] = new, new * passed[v]
        change = change / total if total else 0.0
        if change <= enough:
            break
    return rank, change, change / last_change


def _extrapolated(ranks: Array) -> Array:
    """Return the mixture of a round's ranks in which their changes best cancel.

    This is reduced rank extrapolation. It about halves the sweeps of a slow graph.
    """
    changes = ranks[1:] - ranks[:-1]
    overlaps = changes @ changes.T
    overlaps.flat[:: ROUND + 1] += 1e-14 * overlaps.max()  # changes may be parallel
    mixture = np.linalg.solve(overlaps, np.ones(ROUND))
    rank: Array = np.einsum("k,kv", mixture / mixture.sum(), ranks[1:])
    return rank.clip(min=0)
