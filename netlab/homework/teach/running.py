"""Running a notebook's code, and carrying on past a cell that hangs or crashes."""

import builtins
import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from netlab.homework.teach.connection import CellResult, Connection, blank_result
from netlab.homework.teach.program import Cell
from netlab.homework.teach.sandbox import Limits, scratch_folder

# A notebook gets this many times the limit of one cell.
CELLS_WORTH = 10
START_SECONDS = 60
# What is kept of a whole notebook's output, in characters.
MAX_OUTPUT = 5_000_000


class KernelFailure(Exception):
    """The fault is the grader's, and not the student's."""


class Runner:
    """Runs notebooks, each after the cell `opening` and with a copy of `cache`."""

    def __init__(self, opening: Cell, cache: Path, limits: Limits) -> None:
        self.opening, self.cache, self.limits = opening, cache, limits

    def run_trusted(self, cells: Sequence[Cell]) -> list[CellResult]:
        """Run the instructor's code, and keep what it compiles for the later runs."""
        return self._run(cells, keep_cache=True)

    def run(self, cells: Sequence[Cell]) -> list[CellResult]:
        """Return what became of the cells; of the first few only, if time ran out.

        Whatever a kernel says after it has seen a hidden test could give that away. So
        from there on only its verdicts are kept, and the output comes from a second
        kernel, which is given the tests as students see them.
        """
        results = self._run(cells)
        hidden = [i for i, cell in enumerate(cells) if cell.has_hidden_tests]
        later = range(min(hidden, default=len(results)), len(results))
        shown = []
        if any(_is_worth_showing(cells[i], results[i]) for i in later):
            shown = self._run([replace(cell, code=cell.shown) for cell in cells])
        for i in later:
            output = shown[i] if i < len(shown) else blank_result()
            results[i] = _with_output(cells[i], results[i], output)
        return results

    def _run(self, cells: Sequence[Cell], keep_cache: bool = False) -> list[CellResult]:
        """Run the cells. If one ends its kernel, start again without that one."""
        results: list[CellResult] = []
        fatal: set[int] = set()
        time_left, room = CELLS_WORTH * self.limits.seconds, MAX_OUTPUT
        while len(results) < len(cells) and time_left > 0:
            with self._kernel(keep_cache) as kernel:
                for i, cell in enumerate(cells):
                    if i in fatal or time_left <= 0:
                        continue
                    result = kernel.execute(cell, self.limits.seconds)
                    time_left -= result["seconds"]
                    if i == len(results):
                        room -= len(json.dumps(result))
                        results.append(result if room > 0 else _without_output(result))
                    elif result["stop"]:
                        results[i] = _without_output(result)
                    if not kernel.usable:
                        fatal.add(i)
                        break
        return results

    @contextmanager
    def _kernel(self, keep_cache: bool) -> Iterator[Connection]:
        with scratch_folder(self.cache.parent) as home:
            shutil.copytree(self.cache, home / "cache")
            (home / "work").mkdir()
            for name, file in self.limits.files:
                (home / "work" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, home / "work" / name)
            with closing(Connection(home, self.limits)) as kernel:
                start = kernel.execute(self.opening, START_SECONDS)
                problem = start["stop"] or start["error"]
                if problem:
                    raise KernelFailure(
                        f"the kernel did not start ({problem}); is --memory too low?"
                    )
                yield kernel
            if keep_cache:
                shutil.copytree(home / "cache", self.cache, dirs_exist_ok=True)


def _without_output(result: CellResult) -> CellResult:
    text = "[The output of this cell was left out.]\n"
    return {**result, "text": text, "pictures": [], "error": result["error"][:80]}


def _is_worth_showing(cell: Cell, result: CellResult) -> bool:
    """Tell whether the student would miss the output. A passed test needs none."""
    is_theirs = cell.kind == "own" and cell.code
    return bool(is_theirs or result["error"] or result["pictures"])


def _with_output(cell: Cell, verdict: CellResult, shown: CellResult) -> CellResult:
    """Return the verdict of the run with hidden tests, in the words of the other."""
    error, name = verdict["error"], verdict["error"].partition(":")[0]
    if cell.kind != "test" or (error and shown["error"]):
        error = shown["error"]
    elif error and not verdict["by_instructor"]:
        name = name if hasattr(builtins, name) else "Exception"
        error = f"{name}: a hidden test met this error, so its details are left out."
    return {
        **verdict,
        "error": error,
        "text": shown["text"],
        "pictures": shown["pictures"],
    }


def is_final(cells: Sequence[Cell], results: list[CellResult]) -> bool:
    """Tell whether the code itself explains all that went wrong in a run.

    A crash may have come from outside. A kernel that ran out of time while it slept may
    have been paused, or waiting for something. A full disk may be cleared.
    """
    for result in results:
        if result["stop"] == "crashed" or "No space left" in result["error"]:
            return False
        if result["stop"] == "timeout" and _slept([result]):
            return False
    return len(results) == len(cells) or not _slept(results)


def _slept(results: list[CellResult]) -> bool:
    idle = sum(result["idle"] for result in results)
    return idle > sum(result["seconds"] for result in results) / 4
