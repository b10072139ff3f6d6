"""Time netlab beside its peers, and print Markdown tables.

Usage: python -m tests.benchmarks.peers [growth structure ranking ...]
"""

import os
import re
import statistics
import sys
import warnings
from collections import defaultdict
from importlib import import_module

import joblib
import networkit as nk
import numpy as np

from netlab.warm_up import compile_kernels
from tests.benchmarks.timing import best_time, heading, milliseconds, row

MODULES = [
    "models",
    "block_models",
    "structure",
    "hubs",
    "centrality",
    "mixing",
    "communities",
    "local",
    "influence",
    "epidemics",
    "reading",
    "converted",
    "drawing",
]
# Left out of the overall mean: jobs with no compiled peer, and those with other aims.
APART = re.compile(
    "Newman|Kleinberg|copying|role features|epidemic"
    "|reading|arrows|layout|from networkx"
)
# Where the peer takes this many seconds or more, a call's fixed cost does not decide.
LONG = 0.01


def measure(case):
    """Return each library's time, having made sure that their answers agree."""
    times, answers = dict(case.elsewhere), []
    for library, call in case.calls.items():
        times[library], result = best_time(call, case.reset)
        answer = case.answers.get(library, np.asarray)
        if case.answers and answer:
            answers.append(answer(result))
    for answer in answers[1:]:
        np.testing.assert_allclose(
            answer, answers[0], atol=case.tolerance * np.max(answers[0]), rtol=0
        )
    return times


def print_means(ratios, title):
    """Print each main job's geometric mean over its cases, and the mean of those."""
    means = {
        job: statistics.geometric_mean(each)
        for job, each in ratios.items()
        if not APART.search(job)
    }
    if means:
        means[f"all {len(means)} jobs"] = statistics.geometric_mean(means.values())
        heading("job", title)
    for job, mean in means.items():
        row(job, f"{mean:.1f}")


def main(names):
    nk.setNumberOfThreads(joblib.cpu_count())
    # pyfglt prints on every call, from C. Only Python keeps the way to the screen.
    sys.stdout = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    compile_kernels()
    warnings.simplefilter("ignore")  # igraph warns of scores that are zero
    heading("job and input", "netlab, ms", "fastest peer", "peer, ms", "ratio")
    ratios, long_ratios = defaultdict(list), defaultdict(list)
    modules = [import_module(f"tests.benchmarks.{name}") for name in MODULES]
    families = [family for module in modules for family in module.FAMILIES]
    families = [each for each in families if not names or each.__name__ in names]
    for case in (case for family in families for case in family()):
        times = measure(case)
        own = times.pop("netlab")
        peer = min(times, key=times.get)
        ratio = times[peer] / own
        ratios[case.job].append(ratio)
        if times[peer] >= LONG:
            long_ratios[case.job].append(ratio)
        cells = milliseconds(own), peer, milliseconds(times[peer])
        row(f"{case.job}: {case.input}", *cells, f"{ratio:.1f}")
    print_means(ratios, "geometric mean of the ratios")
    print_means(long_ratios, "the same, where the peer takes 10 ms or more")


if __name__ == "__main__":
    main(sys.argv[1:])
