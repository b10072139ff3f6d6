"""An instructor's small private assignment, copies of it, and the commands."""

import csv
import io
import os
import re
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from netlab.homework.__main__ import main
from netlab.homework.teach import connection, grading, running
from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.connection import blank_result
from netlab.homework.teach.running import Runner

needs_sandbox = pytest.mark.skipif(
    not shutil.which("bwrap"), reason="no bubblewrap, so grading was not tested"
)
RIGHT = {
    "double": "def double(x):\n    return x + x",
    "square": "def square(x):\n    return x**2",
}


def cell(name, source, points=None, *, answer=False, kind=new_code_cell):
    entry = {"grade_id": name, "schema_version": 3, "task": False, "solution": answer}
    entry |= {"grade": points is not None, "locked": not answer}
    entry |= {} if points is None else {"points": points}
    return kind(source, metadata={"nbgrader": entry})


def write_source(folder, *more):
    cells = [
        new_markdown_cell("# Arithmetic"),
        cell("id", 'STUDENT_ID = "teacher"', answer=True),
        new_markdown_cell("Write double."),
        cell("double", "def double(x):\n    return 2 * x  # SECRET", answer=True),
        cell("q1", "assert double(2) == 4", 2),
        new_markdown_cell("Write square."),
        cell("square", "def square(x):\n    return x * x  # SECRET", answer=True),
        cell(
            "q2",
            "assert square(2) == 4\n### BEGIN HIDDEN TESTS\n"
            "assert square(3) == 9  # SECRET\n### END HIDDEN TESTS",
            3,
        ),
        new_markdown_cell("Explain."),
        cell("q3", "The SECRET rubric.", 5, answer=True, kind=new_markdown_cell),
        *more,
    ]
    nbformat.write(new_notebook(cells=cells), folder / "quiz.ipynb")
    return folder / "quiz.ipynb"


def named(notebook, name):
    return next(
        c
        for c in notebook.cells
        if c.metadata.get("nbgrader", {}).get("grade_id") == name
    )


def attempt(source, student, **answers):
    """Return a student's notebook, with the coding right unless `answers` says not."""
    notebook = Assignment(source).released
    for name, text in {"id": f"STUDENT_ID = {student!r}", **RIGHT, **answers}.items():
        named(notebook, name).source = text
    return notebook


def solved(source, student):
    """Return a student's copy of a book's assignment, with the model answers."""
    assignment = Assignment(source)
    for theirs, model in zip(assignment.released.cells, assignment.cells, strict=True):
        if model.metadata.get("nbgrader", {}).get("solution"):
            answer = re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", model.source)
            theirs.source = answer.replace('"example"', repr(student))
    return assignment.released


def hand_in(folder, file, notebook):
    folder.mkdir(exist_ok=True)
    (folder / file).write_text(nbformat.v4.writes(notebook), "utf-8")


def command(*arguments):
    return [sys.executable, "-m", "netlab.homework", *map(str, arguments)]


def run(*arguments, **options):
    return subprocess.run(
        command(*arguments), capture_output=True, encoding="utf-8", **options
    )


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade(source, folder, out, *flags):
    """Return the rows of grades.csv by file, and what the command printed."""
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        main(list(map(str, ["grade", source, folder, "--out", out, *flags])))
    return {row["file"]: row for row in rows(out / "grades.csv")}, printed.getvalue()


def share_compiled_kernels(monkeypatch):
    """Have a run start from what the book and the other tests have compiled."""
    compiled = Path(os.environ["NUMBA_CACHE_DIR"])
    shared = compiled / f"grader-{os.getpid()}"
    if not shared.exists():
        shared.mkdir(parents=True)
        others = shutil.ignore_patterns("grader-*", "*.tmp*")
        shutil.copytree(compiled, shared / "numba", ignore=others)
    run_trusted = Runner.run_trusted

    def run_warm(runner, cells):
        shutil.copytree(shared, runner.cache, dirs_exist_ok=True)
        results = run_trusted(runner, cells)
        shutil.copytree(runner.cache, shared, dirs_exist_ok=True)
        return results

    monkeypatch.setattr(Runner, "run_trusted", run_warm)


def wait_less(monkeypatch):
    """Give up sooner on a kernel that ignores an interrupt, and on a slow notebook."""
    monkeypatch.setattr(connection, "INTERRUPT_SECONDS", 1)
    monkeypatch.setattr(running, "CELLS_WORTH", 4)


def without_kernels(monkeypatch):
    """Run the quiz's cells in this process, for tests that are not about running."""

    def run_here(cells):
        names, results = {}, []
        for each in cells:
            results.append(blank_result())
            try:
                exec(each.code, names)
                results[-1]["passed"] = each.kind == "test"
            except MemoryError:
                results[-1]["stop"] = "crashed"
            except Exception as error:
                results[-1]["error"] = f"{type(error).__name__}: {error}"
        return results

    monkeypatch.setattr(grading, "_run", lambda new, *_: {c: run_here(c) for c in new})


def feedback(out, name):
    return (out / "feedback" / f"{name}.ipynb.html").read_text("utf-8")
