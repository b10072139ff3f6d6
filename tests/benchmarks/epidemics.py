"""SIR and SIS in continuous time: netlab's call, its peer's, and the inputs.

python-igraph has no epidemics, and those of graph-tool run in discrete time.
"""

import EoN
import numpy as np

import netlab as nl
from tests.benchmarks import inputs
from tests.benchmarks.cases import Case, title

BETA, GAMMA, UNTIL = 0.5, 1, 4
OUR_RUNS, THEIR_RUNS = 300, 12


def sir(graph, theirs, seeds, rng):
    """Each call returns the number who were ever infected."""

    def by_netlab():
        run = nl.epidemic(graph, BETA, GAMMA, seeds=seeds, rng=rng)
        return run["R"].iloc[-1]

    def by_eon():
        *_, recovered = EoN.fast_SIR(theirs, BETA, GAMMA, seeds, rng=rng)
        return recovered[-1]

    return "SIR epidemic", {"netlab": by_netlab, "EoN": by_eon}


def sis(graph, theirs, seeds, rng):
    """Each call returns the number who are infected at the end."""

    def by_netlab():
        run = nl.epidemic(
            graph, BETA, GAMMA, seeds=seeds, model="SIS", until=UNTIL, rng=rng
        )
        return run["I"].iloc[-1]

    def by_eon():
        *_, infected = EoN.fast_SIS(theirs, BETA, GAMMA, seeds, tmax=UNTIL, rng=rng)
        return infected[-1]

    return "SIS epidemic", {"netlab": by_netlab, "EoN": by_eon}


def compare_means(calls):
    """Stop unless the libraries' means agree within four standard errors.

    Single runs cannot be compared: how long a few hubs stay infected decides much.
    """
    ours = [calls["netlab"]() for _ in range(OUR_RUNS)]
    theirs = [calls["EoN"]() for _ in range(THEIR_RUNS)]
    stderr = np.std(ours) * np.sqrt(1 / OUR_RUNS + 1 / THEIR_RUNS)
    np.testing.assert_allclose(np.mean(ours), np.mean(theirs), atol=4 * stderr)


GRAPHS = [
    (inputs.sparse, 1_000),
    (inputs.preferential, 1_000),
    (inputs.sparse, 30_000),
    (inputs.preferential, 30_000),
    (inputs.real, "internet"),
]


def epidemics():
    for make, size in GRAPHS:
        graph = make(size)
        theirs, seeds = graph.to_networkx(), graph.labels[::50].tolist()
        for job in sir, sis:
            name, calls = job(graph, theirs, seeds, np.random.default_rng(1))
            compare_means(calls)
            yield Case(name, title(make, size), calls)


FAMILIES = [epidemics]
