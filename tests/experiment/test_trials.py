import functools
import itertools
import random
import subprocess
import sys
import tracemalloc
import warnings

import joblib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import netlab as nl

OUTER = np.random.default_rng(1)


@pytest.fixture(scope="module")
def cluster():
    from distributed import Client  # slow to import

    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(host="127.0.0.1", **options) as client:
        yield client


def experiments(**options):
    def trial(p, rng):
        graph = nl.gnp(60, p, rng=rng)
        return {"edges": graph.m, "largest": nl.component_sizes(graph)[0]}

    one = nl.simulate(lambda rng: trial(0.03, rng), 130, rng=7, **options)
    return one, nl.sweep(trial, [0.01, 0.05], 70, rng=7, **options).to_dict()


@pytest.mark.parametrize("runs", [2, 63, 64, 65, 1_000])
def test_the_estimate_summarises_exactly_the_runs_asked_for_all_different(runs):
    drawn = []
    estimate = nl.simulate(
        lambda rng: drawn.append(rng.random()) or drawn[-1], runs, rng=1
    )
    assert estimate.runs == len(drawn) == len(set(drawn)) == runs
    assert estimate.mean == pytest.approx(np.mean(drawn))
    assert estimate.stderr == pytest.approx(stats.sem(drawn))


def test_values_of_a_sweep_and_later_calls_get_fresh_numbers():
    rng = np.random.default_rng(1)
    tables = [
        nl.sweep(lambda _, rng: rng.random(), ["a", "b"], 5, rng=rng) for _ in "12"
    ]
    assert pd.concat(tables)["mean"].nunique() == 4


def test_dicts_series_and_reused_arrays_are_summarised_entry_by_entry():
    counter, buffer = itertools.count(), np.zeros(2)

    def trial(rng):
        buffer[:] = next(counter)
        shuffled = pd.Series({"x": 1, "y": 2}).sample(frac=1, random_state=rng)
        return {"array": buffer, "series": shuffled}

    result = nl.simulate(trial, 5, rng=1)
    assert result["array"].mean.tolist() == [2, 2]
    assert result["series"] == {"x": nl.Estimate(1, 0, 5), "y": nl.Estimate(2, 0, 5)}


def test_tables_are_averaged_by_label():
    table = pd.DataFrame({"x": [1, 5]}, index=["a", "b"])
    result = nl.simulate(lambda rng: table.sample(frac=1, random_state=rng), 40, rng=1)
    assert result == {"x": {"a": nl.Estimate(1, 0, 40), "b": nl.Estimate(5, 0, 40)}}


def test_a_sweep_of_dicts_has_a_table_for_each_key():
    table = nl.sweep(lambda x, rng: {"twice": 2 * x, "square": x * x}, [3, 1], 4)
    assert table["square"].to_dict("index") == {
        3: {"mean": 9, "stderr": 0, "runs": 4},
        1: {"mean": 1, "stderr": 0, "runs": 4},
    }


@pytest.mark.parametrize("n_jobs", [1, 2, -1])
def test_threads_give_the_serial_result(n_jobs):
    assert experiments(n_jobs=n_jobs) == experiments()


@pytest.mark.slow
def test_a_dask_cluster_does_the_work_and_gives_the_serial_result(cluster):
    def on_a_worker(rng):
        from distributed import get_worker

        return get_worker().address.startswith("tcp://127.0.0.1")

    with joblib.parallel_config(backend="dask"):
        assert nl.simulate(on_a_worker, 10, n_jobs=-1).mean == 1
        on_dask = experiments(n_jobs=-1)
    assert on_dask == experiments()


@pytest.mark.slow
def test_an_outer_generator_is_caught_on_a_cluster(cluster):
    outer = np.random.default_rng(1)
    with (
        joblib.parallel_config(backend="dask"),
        pytest.raises(ValueError, match="outer"),
    ):
        nl.simulate(lambda _: outer.random(), 10, rng=2, n_jobs=-1)


ON_PROCESSES = """
import joblib, numpy as np, pytest, netlab as nl

def experiment(**options):
    return nl.simulate(lambda rng: rng.normal(size=3), 130, rng=7, **options)

with joblib.parallel_config(backend={backend!r}):
    assert experiment(n_jobs=2) == experiment()
    with pytest.raises(ValueError, match="outer generator"):
        nl.simulate(lambda rng: rng.random() + np.random.random(), 9, n_jobs=2)
"""


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["multiprocessing", "loky"])
def test_processes_give_the_serial_result_and_share_no_global_generator(backend):
    script = ON_PROCESSES.format(backend=backend)
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_each_block_of_runs_has_a_generator_spawned_from_the_seed():
    root = np.random.SeedSequence(np.random.default_rng(5).integers(2**63, size=2))
    blocks = [np.random.default_rng(seed).random(2) for seed in root.spawn(64)]
    drawn = []
    nl.simulate(lambda rng: drawn.append(rng.random()) or 0, 128, rng=5)
    assert drawn == np.concatenate(blocks).tolist()


def test_a_large_mean_does_not_swamp_a_small_spread():
    drawn = []

    def trial(rng):
        drawn.append(rng.integers(10))
        return 1e10 + drawn[-1]

    estimate = nl.simulate(trial, 1_000, rng=1)
    assert estimate.stderr == pytest.approx(stats.sem(drawn), rel=1e-5)
    assert estimate.mean == (1e13 + sum(drawn)) / 1_000
    assert nl.simulate(lambda rng: 0.1, 1_000).stderr == 0


def test_memory_does_not_grow_with_the_runs():
    size = 20_000
    tracemalloc.start()
    try:
        nl.simulate(lambda rng: rng.random(size), 500, rng=1)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 25 * 8 * size


def seeded_helper():
    return np.random.default_rng(1).random()


@pytest.mark.parametrize("n_jobs", [None, 2])
@pytest.mark.parametrize(
    "trial",
    [
        lambda rng: nl.gnp(100, 0.1, rng=1).m,
        lambda rng: {"m": nl.gnp(100, 0.1, rng=np.random.default_rng(1)).m},
        lambda rng: nx.gnp_random_graph(9, 0.5, seed=1).size(),
        lambda rng: seeded_helper(),
        lambda rng: nl.simulate(lambda inner: inner.random(), 2, rng=1),
        lambda rng: nl.gnp(100, 0.1).m,
    ],
)
def test_a_trial_that_takes_its_randomness_from_elsewhere_is_warned_of(trial, n_jobs):
    with pytest.warns(UserWarning, match="never drew") as caught:
        nl.simulate(trial, 20, rng=2, n_jobs=n_jobs)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    "trial",
    [
        lambda rng: 0.1,
        lambda rng: nl.ring_lattice(9, 2).m,
        lambda rng: nl.gnm(9, 5, rng=rng).m,
        lambda rng: nl.gnp(9, 0, rng=rng).m,
        lambda rng: nl.gnp(100, 0.1, rng=1).m + rng.random(),
        lambda rng: np.random.default_rng(rng.integers(2**32)).random(),
        lambda rng: np.random.default_rng(rng.spawn(1)[0]).random(),
    ],
)
def test_a_constant_trial_or_one_that_also_draws_raises_no_alarm(trial):
    with warnings.catch_warnings(action="error"):
        assert nl.simulate(trial, 20, rng=2).runs == 20


def test_an_outer_generator_is_caught_wherever_the_trial_keeps_it():
    local = np.random.default_rng(2)

    def helper():
        return local.random()

    class Model:
        def __init__(self):
            self.rng = local

        def run(self, rng):
            return self.rng.random()

    model, settings, draw = Model(), {"rngs": [local]}, local.random
    plain, frozen = random.Random(1), stats.norm()
    for trial in (
        lambda rng: model.run(rng),
        lambda rng: settings["rngs"][0].random(),
        lambda rng: draw(),
        lambda rng: plain.random(),
        lambda rng: frozen.rvs(),
        lambda rng: OUTER.random(),
        lambda rng: rng.random() + local.random(),
        lambda rng: helper(),
        lambda rng, kept=local: kept.random(),
        functools.partial(lambda kept, rng: kept.random(), local),
        Model().run,
    ):
        with pytest.raises(ValueError, match="outer generator"):
            nl.simulate(trial, 10)


@pytest.mark.parametrize(
    ("trial", "options", "message"),
    [
        (lambda rng: None, {}, "must return a number.*not None"),
        (lambda rng: nl.gnp(3, 0.5, rng=rng), {}, "not <Graph"),
        (lambda rng: np.ones(rng.integers(1, 3)), {}, r"not \(1,\) and \(2,\)"),
        (lambda rng: {rng.integers(2): 1}, {}, "same keys"),
        (lambda rng: pd.Series({rng.integers(2): 1}), {}, "same keys"),
        (lambda rng: pd.Series(np.ones(rng.integers(1, 3))), {}, "same keys"),
        (0.5, {}, "trial must be a function"),
        (lambda rng: 1, {"runs": 0}, "runs must be"),
        (lambda rng: 1, {"runs": 10**9}, "10,000,000"),
        (lambda rng: 1, {"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_trials_and_arguments_are_named(trial, options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        nl.simulate(trial, **{"runs": 50, "rng": 1, **options})


@pytest.mark.parametrize("names", [["k"], ["k", "side"]])
def test_the_names_of_a_series_index_head_the_columns_of_a_sweep(names):
    counts = pd.DataFrame({"k": [3, 4], "side": "in", "n": [5, 6]}).set_index(names)
    table = nl.sweep(lambda x, rng: x * counts["n"], [1, 2], 4)
    assert table.columns.names == [*names, None]
    assert table[counts.index[1]]["mean"].tolist() == [6, 12]


def test_a_sweep_takes_a_series_whose_labels_are_pairs():
    flows = pd.Series([5, 6], pd.Index([(1, 2), (2, 3)], tupleize_cols=False))
    assert nl.sweep(lambda x, rng: flows, [1], 4)[2, 3]["mean"].tolist() == [6]


def test_a_check_names_an_entry_as_the_series_of_the_trial_does():
    counts = pd.Series([5, 6], pd.Index([3, 4], name="k"))
    measured = nl.simulate(lambda rng: counts, 30)
    with pytest.raises(nl.CheckFailed, match="k = 4"):
        nl.check("counts", theory=[5, 7], measured=measured)
