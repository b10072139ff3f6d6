"""Compile every kernel now, not on first use: `python -m netlab.warm_up`."""

import netlab as nl


def compile_kernels() -> None:
    """Call enough of netlab, on a small graph, to reach each kernel once."""
    graph = nl.Graph.from_edges(nl.gnm(200, 400, rng=0).edges)
    nl.summary(graph)
    nl.diameter(graph)
    nl.watts_strogatz(20, 4, 0.5)
    nl.greedy_route(nl.kleinberg(5, 2), 0, 24)
    nl.delivery_time(5, 2)
    nl.attachment_exponent(nl.barabasi_albert(200, 2, rng=0).edges)
    nl.barabasi_albert(20, 2, tau=0.5)
    nl.vertex_copying(20, 0.3)
    nl.configuration_model(nl.degrees(graph))
    nl.switch_edges(nl.ring_lattice(3_000, 2), steps_per_edge=1)  # with a hash table
    nl.fit_power_law(nl.degrees(graph)).likelihood_ratios()
    nl.robustness(graph, "recomputed")
    nl.pagerank(graph)
    nl.hits(graph)
    nl.temporal_motifs([(*e, t) for t, e in enumerate(graph.edges)], 9, samples=2)
    nl.orbit_counts(graph, 5)
    model = nl.IndependentCascade(graph, 0.1)
    nl.spread(model, nl.greedy_seeds(model, 2, worlds=2).seeds, runs=2)
    nl.Sketches(model, worlds=2)
    nl.sketch_seeds(model, 2, worlds=2)
    nl.reverse_sampling_seeds(model, 2)
    nl.block_model([5, 5], [[0.5, 0.1], [0.1, 0.5]])
    nl.betweenness(graph)
    nl.eigenvector_centrality(graph)
    nl.eigenvector_centrality(nl.gnm(9, 40, directed=True, rng=0))
    nl.core_numbers(graph)
    nl.assortativity(graph)
    nl.modularity(graph, nl.communities(graph))
    nl.epidemic(graph, 1, 1, seeds=graph.labels[:1])
    nl.plot.layout(graph)


if __name__ == "__main__":
    compile_kernels()
