"""The usual measures of a graph, in one table."""

import math

import pandas as pd

from netlab._support.arguments import Seed
from netlab.experiment.estimate import Estimate
from netlab.graph import GraphLike, as_graph
from netlab.measures.clustering import local_shares, neighbour_pairs, overall_share
from netlab.measures.components import component_sizes
from netlab.measures.degrees import degree_array
from netlab.measures.distances import mean_of, pairs_by_distance, sample_pairs


def summary(
    graph: GraphLike, *, sources: int | None = None, rng: Seed = None
) -> pd.Series:
    """Return the graph's size, degrees, components, clustering and distances.

    Chapter 1 defines each measure. Each treats direction as its own function does:
    degrees count edges both in and out, components and clustering ignore direction, and
    distances follow it. "joined pairs" is the share of the pairs of nodes that a path
    joins. The mean distance and the diameter are over those pairs.

    Parameters
    ----------
    graph : Graph or networkx graph
        The graph to measure.
    sources : int, optional
        Sample the distances from this many nodes, as `estimate_mean_distance` does;
        exact ones take O(nm) time. The mean distance and the joined pairs are then
        Estimates, and the diameter, which no sample can settle, is NaN.
    rng : int or numpy Generator, optional
        A seed or a source of randomness, for that sample.

    Returns
    -------
    Series
        The measures, by name.

    See Also
    --------
    compare_models : Set such measures beside those of the models.

    Examples
    --------
    >>> nl.summary(nl.Graph.from_edges([(0, 1), (1, 2), (2, 0), (2, 3)], n=5))
    nodes                        5
    edges                        4
    mean degree                1.6
    largest degree               3
    components                   2
    largest component            4
    triangles                    1
    average clustering    0.466667
    transitivity               0.6
    mean distance         1.333333
    diameter                     2
    joined pairs               0.6
    dtype: object
    """
    graph = as_graph(graph)
    n, m = graph.n, graph.m
    distance: float | Estimate
    joined: float | Estimate
    if sources is None:
        by_distance = pairs_by_distance(graph)
        distance = mean_of(by_distance)
        longest = len(by_distance) - 1 if m else math.nan
        joined = int(by_distance.sum()) / (n * (n - 1)) if n > 1 else math.nan
    else:
        distance, joined = sample_pairs(graph, sources, rng)
        longest = math.nan
    sizes = component_sizes(graph)
    closed, pairs = neighbour_pairs(graph)
    clustering = local_shares(closed, pairs, 0.0)
    measures = {
        "nodes": n,
        "edges": m,
        "mean degree": 2 * m / n if n else math.nan,
        "largest degree": int(degree_array(graph).max()) if n else math.nan,
        "components": len(sizes),
        "largest component": int(sizes.max(initial=0)),
        "triangles": int(closed.sum()) // 3,
        "average clustering": float(clustering.mean()) if n else math.nan,
        "transitivity": overall_share(closed, pairs),
        "mean distance": distance,
        "diameter": longest,
        "joined pairs": joined,
    }
    return pd.Series(measures, dtype=object)  # as objects, counts stay integers
