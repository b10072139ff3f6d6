"""Each chapter's time and peak memory on one core, after compiling. Linux only."""

import os
import time

from netlab.warm_up import compile_kernels
from tests.benchmarks.timing import heading, row
from tests.book import pages

# The kernel reports its own peak, as if it were a check.
PEAK = """
import resource
megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
nl.check_bound("memory", measured=megabytes, at_least=0)
"""


def main():
    compile_kernels()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    heading("chapter", "seconds", "peak MB")
    for path in pages.KEPT_CHAPTERS:
        start = time.perf_counter()
        peak = pages.run([*pages.code(path), PEAK])[-1]["measured"]
        row(path.stem, f"{time.perf_counter() - start:.1f}", f"{peak:.0f}")


if __name__ == "__main__":
    main()
