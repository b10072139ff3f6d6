"""Each chapter's and assignment's time on two cores, with no kernel compiled yet.

    python -m tests.benchmarks.colab PYTHON [NAME ...]

PYTHON is an interpreter with ipykernel and Colab's versions of the packages, which
tests/test_layout.py lists. A NAME, such as 04 or hw1, picks notebooks. Linux only.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from tests.benchmarks.timing import heading, row
from tests.book import pages

MAX_SECONDS = 60


def run_cold(path, python):
    manager = AsyncKernelManager()
    launch = ["-m", "ipykernel_launcher", "-f", "{connection_file}"]
    # Without this flag, the kernel's debugger warns in the middle of the table.
    manager.kernel_spec.argv = [str(python), "-Xfrozen_modules=off", *launch]
    client = NotebookClient(nbformat.read(path, 4), manager, timeout=300)
    with tempfile.TemporaryDirectory() as empty:
        settings = {"NUMBA_CACHE_DIR": empty, "PYTHONPATH": str(pages.ROOT)}
        client.execute(env=os.environ | settings, cwd=empty, cleanup_kc=True)


def kernels_processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    notebooks = {p.stem.split("-")[0]: p for p in pages.KEPT_CHAPTERS + pages.SOURCES}
    if unknown := set(options.names) - set(notebooks):
        parser.error(f"no notebook is called {unknown.pop()}")

    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    heading("notebook", "seconds", "CPU seconds")
    faults = []
    for name in options.names or notebooks:
        path = notebooks[name]
        start, used = time.perf_counter(), kernels_processor_time()
        try:
            run_cold(path, options.python.absolute())
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            faults.append(f"{path.stem} failed: {error}")
            row(path.stem, "failed", "")
            continue
        seconds = time.perf_counter() - start
        row(path.stem, f"{seconds:.1f}", f"{kernels_processor_time() - used:.1f}")
        if seconds > MAX_SECONDS:
            faults.append(f"{path.stem} took more than {MAX_SECONDS} s.")
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
