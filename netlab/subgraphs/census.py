"""How many subgraphs of each class a graph has."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
import pandas as pd

from netlab._support.arguments import Array, Seed, generator, real_number, whole_number
from netlab._support.compiled import in_threads
from netlab._support.hashing import new_keys
from netlab.experiment.estimate import Estimate
from netlab.experiment.outcomes import tabulate
from netlab.graph import Graph, GraphLike, as_graph
from netlab.graph.adjacency import falling_degree_ranks
from netlab.measures.degrees import degree_array
from netlab.subgraphs import esu
from netlab.subgraphs.classes import class_id, class_index, classes_of, subgraph_size
from netlab.subgraphs.graphlets import graphlets
from netlab.subgraphs.orbits import MAX_DEGREE, orbit_counts

# Holland and Leinhardt's codes: the numbers of mutual, one-way and empty pairs.
_TRIADS = {
    "021D": "fan-out",
    "021U": "fan-in",
    "021C": "chain",
    "111D": "into a pair",
    "111U": "out of a pair",
    "030T": "feed-forward loop",
    "030C": "cycle",
    "201": "two pairs",
    "120D": "regulated pair",
    "120U": "regulating pair",
    "120C": "cycle with a pair",
    "210": "two pairs, closed",
    "300": "three pairs",
}
_CODES = pd.Index(["003", "012", "102", *_TRIADS], name="triad")


def subgraph_census(graph: GraphLike, size: int) -> pd.Series:
    """Count the connected induced subgraphs on `size` nodes, by class.

    Chapter 15 explains the census. The counts come from ESU, in about the time that
    listing the subgraphs with one node fewer would take, or from `orbit_counts` where
    that is quicker.

    Parameters
    ----------
    graph : Graph or networkx graph
        The network. If it is directed, so are the classes.
    size : int
        The number of nodes in each subgraph: 3 or 4, or up to 5 if the graph is
        undirected.

    Returns
    -------
    Series
        The exact count of every connected class, by class id.

    See Also
    --------
    subgraph_classes : What each class id stands for.
    estimate_census : A sample, for when there are too many to count.
    motifs : Which of the counts are surprising.

    Examples
    --------
    >>> paw = nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)])
    >>> nl.subgraph_census(paw, 3).to_dict()
    {78: 2, 238: 1}
    """
    graph = as_graph(graph)
    size = subgraph_size(size, graph.directed)
    census, _ = quickest_census(graph, size)
    return pd.Series(census(graph), class_index(size, graph.directed), name="count")


def estimate_census(
    graph: GraphLike,
    size: int,
    *,
    share: float = 0.001,
    runs: int = 30,
    rng: Seed = None,
) -> pd.DataFrame:
    """Estimate `subgraph_census` without bias, by RAND-ESU (Wernicke, 2006).

    Chapter 15 shows why it has no bias, and why it is good for common classes only.

    Parameters
    ----------
    graph : Graph or networkx graph
        The network. If it is directed, so are the classes.
    size : int
        The number of nodes in each subgraph: 3 or 4, or up to 5 if the graph is
        undirected.
    share : float, default 0.001
        The probability that a run meets any given subgraph. In a small graph it is
        raised, so that a run meets a hundred branches or so.
    runs : int, default 30
        The number of independent runs, from 2 to 10,000.
    rng : int or numpy Generator, optional
        A seed or a source of randomness. Without one, each call differs.

    Returns
    -------
    DataFrame
        The "mean", "stderr" and "runs", by class id. A class that no run met has 0 in
        the first two, and the error of one that few met is itself unreliable.

    See Also
    --------
    subgraph_census : The exact counts.

    Examples
    --------
    >>> triangles = nl.estimate_census(nl.gnp(20, 1), 3, rng=1).loc[238]
    >>> bool(abs(triangles["mean"] - 1140) < 5 * triangles["stderr"])
    True
    """
    graph = as_graph(graph)
    size = subgraph_size(size, graph.directed)
    share = real_number("share", share, 1e-12, 1)
    keys = new_keys(whole_number("runs", runs, 2, 10_000), generator(rng))
    # The root is always kept, and so are the leaves, which are counted in bulk.
    tosses = size - 2
    keep = max(share ** (1 / tosses), min(100 / max(graph.m, 1), 0.5))
    steps = esu_steps(graph, size) * keep**tosses
    neighbours = _hubs_first(graph)
    samples = [_by_esu(neighbours, size, steps, key, keep) for key in keys]
    estimate = Estimate.of(np.array(samples) / keep**tosses)
    index = class_index(size, graph.directed)
    return tabulate([estimate[i] for i in range(len(index))], index)


def triad_census(graph: GraphLike) -> pd.Series:
    """Count the sets of three nodes in each of the 16 directed classes.

    This is the form of chapter 15's census that the social sciences use. Takes
    O(m^1.5) time.

    Parameters
    ----------
    graph : Graph or networkx graph
        The network. An undirected edge counts as a mutual pair.

    Returns
    -------
    Series
        The exact counts, by Holland and Leinhardt's codes, "003" to "300".

    See Also
    --------
    subgraph_census : The connected classes only, by class id.

    Examples
    --------
    >>> chain = nl.Graph.from_edges([(0, 1), (1, 2)], n=4, directed=True)
    >>> census = nl.triad_census(chain)
    >>> census[census > 0].to_dict()
    {'003': 1, '012': 2, '021C': 1}
    """
    graph = as_graph(graph)
    neighbours = _hubs_first(graph)
    counts = _by_esu(neighbours, 3, esu_steps(graph, 3)).tolist()
    # The undirected classes have the ids of the directed ones with every pair mutual.
    by_id = dict(zip(classes_of(3, graph.directed).ids, counts, strict=True))
    ids = dict(zip(classes_of(3, True).names, classes_of(3, True).ids, strict=True))
    connected = {code: by_id.get(ids[name], 0) for code, name in _TRIADS.items()}

    # Each pair is in n − 2 triads. It is alone in those that are not connected.
    pairs = int(neighbours.branches[-1])
    mutual = graph.m - pairs if graph.directed else pairs
    lone_mutual, lone_arc = mutual * (graph.n - 2), (pairs - mutual) * (graph.n - 2)
    for code, count in connected.items():
        lone_mutual -= int(code[0]) * count
        lone_arc -= int(code[1]) * count
    empty = math.comb(graph.n, 3) - lone_arc - lone_mutual - sum(counts)
    census = {"003": empty, "012": lone_arc, "102": lone_mutual, **connected}
    dtype = np.int64 if empty < 2**63 else object
    numbers = np.array(list(census.values()), dtype)
    return pd.Series(numbers, _CODES.copy(), name="count", copy=False)


def quickest_census(graph: Graph, size: int) -> tuple[Callable[[Graph], Array], float]:
    """Return a function that counts each class in graphs like this, and its cost."""
    steps = esu_steps(graph, size)
    k = degree_array(graph).astype(float)
    if size > 3 and not graph.directed and k.max(initial=0) <= MAX_DEGREE[size]:
        orbit_steps = 3e6 + 300 * (graph.n + graph.m)
        if size == 5:
            orbit_steps += 2e3 * graph.n + 10 * k @ k
        if orbit_steps < steps:
            return lambda each: _by_orbits(each, size), orbit_steps
    return lambda each: _by_esu(_hubs_first(each), size, steps), steps


def esu_steps(graph: Graph, size: int, hubs_first: bool = True) -> float:
    """Guess the cost of ESU, from the stars and paths with one node fewer."""
    k = degree_array(graph).astype(float)
    tails, heads = k[graph.edge_index].T
    # To take a node is to read its row, and of an edge's ends it is the later one.
    rows = (
        np.minimum(tails, heads) if hubs_first else k[np.maximum(*graph.edge_index.T)]
    )
    each = 10 + rows.sum() / max(graph.m, 1)
    if size == 3:
        return float(each * graph.m)
    if size == 4:
        return float(each * k @ (k - 1))
    return float(each * (k * (k - 1) @ (k - 2) / 3 + 2 * (tails - 1) @ (heads - 1)))


def _by_orbits(graph: Graph, size: int) -> Array:
    """An orbit with w of a graphlet's nodes counts each copy of it w times."""
    table, counts = orbit_counts(graph, size).to_numpy(), []
    for orbits in _orbits_by_class(size):
        total = sum(table[:, orbits[0]].tolist())
        counts.append(total // orbits.count(orbits[0]))
    return np.array(counts, np.int64)


@cache
def _orbits_by_class(size: int) -> list[tuple[int, ...]]:
    """Return the orbits of each graphlet of this size, in order of class id."""
    rows = graphlets(size).itertuples(index=False)
    by_id = {class_id(shape): orbits for shape, orbits in rows if shape.n == size}
    return [by_id[number] for number in sorted(by_id)]


def _hubs_first(graph: Graph) -> esu.Neighbours:
    """Make hubs the roots, so that their long rows are not read again and again."""
    ranks = falling_degree_ranks(degree_array(graph))
    return esu.neighbours_of(ranks.take(graph.edge_index), graph.n, graph.directed)


def _by_esu(
    graph: esu.Neighbours, size: int, steps: float, key: int = 0, keep: float = 1
) -> Array:
    """Count each class, entering the inner boxes with the probability `keep`."""
    coins = np.uint64(key), np.uint64(min(int(keep * 2**64), 2**64 - 1))

    def count(search: esu.Search, first: int, last: int, stop: Array) -> None:
        esu.walk(graph, search, size, first, last, *coins, *esu.COUNT_ONLY, stop)

    searches = search_in_threads(graph, size, graph.branches[-1], steps, count)
    classes = classes_of(size, graph.bits == 2)
    counts = np.zeros(len(classes.ids) + 1, np.int64)
    np.add.at(counts, classes.place, sum(search.counts for search in searches))
    return counts[:-1]


def search_in_threads(
    graph: esu.Neighbours,
    size: int,
    items: int,
    steps: float,
    work: Callable[[esu.Search, int, int, Array], None],
) -> list[esu.Search]:
    """Call `work(search, first, last, stop)` on blocks that cover `range(items)`."""
    # One branch at a hub can outlast any patience, so the kernel must be told to stop.
    stop = np.zeros(1, bool)
    try:
        return in_threads(
            lambda search, first, last: work(search, first, last, stop),
            lambda: esu.new_search(graph, size),
            items=int(items),
            steps=int(steps),
            task="subgraphs",
        )
    finally:
        stop[0] = True
