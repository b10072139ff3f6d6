"""Running the book's notebooks and their solutions, several at once.

A run is kept under a digest of all that decides it: the notebook's code, netlab, and
the versions of the other packages. So a change to the prose alone runs nothing.
"""

import hashlib
import json
import os
import re
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import joblib
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

import netlab

PACKAGE = Path(netlab.__file__).parent
RUNS = PACKAGE.parent / "_build" / "runs"
SNIPPET = re.compile(r"```python\n(.*?)\n```", re.DOTALL)
# Long enough for a cell that has to compile kernels.
TIMEOUT = 300
# A chapter may take 1 GB.
MAX_AT_ONCE = 4


@cache
def executed(path: Path) -> Any:
    """Return a notebook with its outputs. Raise CellExecutionError if a cell fails.

    The code in a solution becomes a cell with the tag "solution", between the pieces of
    the Markdown that held it. All callers get the same notebook, so none may change it.
    """
    notebook = nbformat.read(path, 4)
    solution_runs = runs_of_solutions(notebook)
    notebook.cells = [piece for cell in notebook.cells for piece in _split(cell)]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    own = [cell for cell in code if not is_solution(cell)]
    solutions = [cell for cell in code if is_solution(cell)]
    sources = [cell.source for cell in own] + solution_runs

    digest = hashlib.sha256(repr([_setting(), sources]).encode()).hexdigest()
    kept = RUNS / path.stem / f"{digest[:16]}.json"
    if not kept.exists():
        _keep(_run(sources), kept)
    all_outputs = json.loads(kept.read_bytes())
    for cell, outputs in zip(own + solutions, all_outputs, strict=True):
        cell.outputs = nbformat.from_dict(outputs)
    return notebook


def runs_of_solutions(notebook: Any) -> list[str]:
    """Return code that runs each solution, which may rely on the first cell alone."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    pieces = [piece for cell in notebook.cells for piece in _split(cell)]
    return [f"%reset -f\n{code[0]}\n{x.source}" for x in pieces if is_solution(x)]


def is_solution(cell: Any) -> bool:
    return "solution" in cell["metadata"].get("tags", [])


def _split(cell: Any) -> list[Any]:
    if cell.cell_type != "markdown" or "<summary>Solution" not in cell.source:
        return [cell]
    pieces, exercise = [], ""
    for place, text in enumerate(SNIPPET.split(cell.source)):
        if place % 2 == 0:
            pieces.append(new_markdown_cell(text.strip("\n")))
            exercise = [exercise, *re.findall(r"\*\*(Exercise \d+\.\d+)", text)][-1]
        else:
            alt = f"The figure that the solution of {exercise} draws"
            metadata = {"tags": ["solution"], "mystnb": {"image": {"alt": alt}}}
            pieces.append(new_code_cell(text, metadata=metadata))
    return pieces


@cache
def _setting() -> str:
    versions = sorted({f"{each.name} {each.version}" for each in distributions()})
    digest = hashlib.sha256(repr(versions).encode())
    for path in sorted(PACKAGE.rglob("*.*")):
        if not {"__pycache__", "homework"} & set(path.relative_to(PACKAGE).parts):
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _run(sources: list[str]) -> list[Any]:
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    # No progress bars, and no idle threads of linear algebra spinning on a shared core.
    environment = os.environ | {"TQDM_DISABLE": "1", "OPENBLAS_NUM_THREADS": "1"}
    NotebookClient(notebook, timeout=TIMEOUT).execute(env=environment)
    return [cell.outputs for cell in notebook.cells]


def _keep(outputs: list[Any], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_text(json.dumps(outputs), "utf-8")
    draft.replace(path)


def is_run(path: Path) -> bool:
    """Tell whether a page is shown with outputs. A handout has no answers to run."""
    return path.suffix == ".ipynb" and path.parent.name != "homework"


def run_all(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    def failure(path: Path) -> str:
        try:
            executed(path)
        except CellExecutionError as error:
            return f"{path.name} failed. {error}"
        logging.getLogger(__name__).info(f"{path.name} passed")
        return ""

    paths = [Path(env.doc2path(page)) for page in pages]
    jobs = [joblib.delayed(failure)(path) for path in paths if is_run(path)]
    threads = min(joblib.cpu_count(), MAX_AT_ONCE)
    failures = joblib.Parallel(threads, prefer="threads", batch_size=1)(jobs)
    if any(failures):
        raise SphinxError("\n".join(filter(None, failures)))


def add_outputs(app: Sphinx, page: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(page))
    if is_run(path):
        source[0] = json.dumps(executed(path))


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("env-before-read-docs", run_all)
    app.connect("source-read", add_outputs, priority=100)
    return {"parallel_read_safe": True}
