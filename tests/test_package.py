import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.slow

COUNT_VERSIONS = """
import gc, sys, numba, netlab as nl
def versions():
    compiled = numba.core.registry.CPUDispatcher
    kernels = [x for x in gc.get_objects() if issubclass(type(x), compiled)]
    kernels = [k for k in kernels if k.targetoptions.get("inline") != "always"]
    ours = [k for k in kernels if k.__module__.startswith("netlab")]
    # A set of pairs has two forms, a matrix and a hash table.
    forms = dict.fromkeys(["add", "holds", "remove", "_add_all", "_switch"], 2)
    return {len(k.signatures) / forms.get(k.__name__, 1) for k in ours}
"""


def python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        **options,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_importing_compiles_nothing_and_loads_no_heavy_extras():
    code = "print(versions(), {'matplotlib', 'sklearn', 'networkx'} & set(sys.modules))"
    assert python("-c", COUNT_VERSIONS + code) == "{0.0} set()"


def test_self_checks_need_no_grader():
    code = "import sys; from netlab.homework import hw1, hw2; print(*sys.modules)"
    assert not {"nbgrader", "nbformat", "nh3"} & set(python("-c", code).split())


def test_the_warm_up_compiles_every_kernel_in_just_the_forms_that_are_used(tmp_path):
    code = """
import netlab.warm_up
netlab.warm_up.compile_kernels()
print(versions())
worm = nl.datasets.load("celegans")
for graph in worm, nl.gnp(999, .01), nl.gnm(9, 9, directed=True):
    nl.summary(graph), nl.summary(graph, sources=9), nl.diameter(graph.to_undirected())
    nl.distances(graph.to_networkx(), 1), nl.largest_component(graph)
    nl.switch_edges(graph, keep_mutual=True), nl.hits(graph), nl.robustness(graph, [1])
    nl.pagerank(graph, weighted=graph is worm), nl.robustness(graph, "recomputed")
    k, q = nl.degrees(graph, "out"), nl.degrees(graph, "in")
    nl.configuration_model(k, in_degrees=q), nl.erased_configuration(k, in_degrees=q)
    nl.motifs(graph, samples=2), nl.estimate_census(graph, 4), nl.triad_census(graph)
    nl.connected_subgraphs(graph.to_networkx(), 3), nl.orbit_counts(graph, 5)
    nl.fit_power_law(k, k_min=1).p_value(2), nl.theory.power_law_tail([3], 2)
    nl.betweenness(graph), nl.closeness(graph), nl.core_numbers(graph)
    nl.modularity(graph, nl.communities(graph, weighted=graph is worm), resolution=2)
    nl.assortativity(graph), nl.assortativity(graph, nl.components(graph, strong=True))
    nl.epidemic(graph, 1, 2, seeds=[1], model="SIS", until=1)
nl.eigenvector_centrality(worm), nl.block_model([9], [[1]], directed=True)
nl.attachment_rates(nl.datasets.events("pubmed"), mode="in", offset=1)
for model in nl.LinearThreshold(worm, "in-degree"), nl.IndependentCascade(graph, 1):
    nl.spread(model, [1]), nl.greedy_seeds(model, 3, worlds=9), nl.Sketches(model)
    nl.sketch_seeds(model, 2), nl.reverse_sampling_seeds(model, 2)
nl.price(99, 2, a=3), nl.vertex_copying(999, 1, directed=True), nl.newman_watts(9, 2, 1)
nl.greedy_route(nl.kleinberg(9, 1, torus=True), 3, 70, torus=True)
print(versions())
"""
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    assert python("-c", COUNT_VERSIONS + code, env=environment).split() == [
        "{1.0}",
        "{1.0}",
    ]


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_summarises_a_real_network_away_from_the_checkout(
    route, tmp_path
):
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    if route == "wheel":
        python("-m", "pip", "wheel", *offline, "-w", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    site = tmp_path / "site"
    python("-m", "pip", "install", *offline, "--target", site, source)
    code = """
import netlab as nl
print(nl.__file__, len(nl.datasets.catalog()), sep="|", end="|")
print(nl.summary(nl.datasets.load("power-grid"))["triangles"])
"""
    output = python(
        "-c", code, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(site)}
    )
    assert output.split("|") == [str(site / "netlab" / "__init__.py"), "11", "651"]
