"""Finding, reading and running the book's pages."""

import functools
import re
import tomllib
from pathlib import Path

import nbformat
import pytest
import yaml
from nbclient import NotebookClient

from book._site import netlab_runs as runs
from book._site import netlab_standing as standing

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
TOC = yaml.safe_load((ROOT / "_toc.yml").read_text("utf-8"))
PAGES = [TOC["root"], *(x["file"] for part in TOC["parts"] for x in part["chapters"])]
ALL_CHAPTERS = sorted((ROOT / "book" / "chapters").glob("*.ipynb"))
# A lecturer's own edition may have only some.
KEPT_CHAPTERS = [path for path in ALL_CHAPTERS if f"book/chapters/{path.stem}" in PAGES]
SOURCES = sorted((ROOT / "book" / "homework" / "source").glob("*.ipynb"))
NOTEBOOKS = sorted((ROOT / "book").glob("*/*.ipynb")) + SOURCES


def require_page(page):
    """Skip a test that needs a page which this edition leaves out."""
    if page.startswith("book/") and page not in PAGES:
        pytest.skip(f"this edition has no {page}")


def name(path):
    return path.stem


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


@functools.cache
def prose(path):
    return "\n\n".join(cell.source for cell in cells(path, "markdown"))


def code(path):
    return [cell.source for cell in cells(path, "code")]


def planted(path):
    """Return the errors that `make verify` plants in a chapter, one at a time.

    Each is a pair: right code, and wrong code that must make a check fail.
    """
    file = ROOT / "tests" / "book" / "planted" / f"{path.stem}.toml"
    return tomllib.loads(file.read_text("utf-8"))["errors"]


def chapter(path, seed=None, *, with_solutions=False):
    """Return a chapter, perhaps on another seed, or with its solutions at its end."""
    notebook = nbformat.read(path, 4)
    if with_solutions:
        notebook.cells += map(
            nbformat.v4.new_code_cell, runs.runs_of_solutions(notebook)
        )
    if seed is not None:
        for cell in notebook.cells:
            cell.source = re.sub(
                r"default_rng\(\d+\)", f"default_rng({seed})", cell.source
            )
    return notebook


def without_solutions(notebook):
    return {"cells": [x for x in notebook.cells if not x.source.startswith("%reset")]}


def execute(notebook, **options):
    return NotebookClient(notebook, timeout=300, **options).execute()


def run(sources):
    """Run code cells in a fresh kernel, and return the figures of their checks."""
    cells = list(map(nbformat.v4.new_code_cell, sources))
    notebook = execute(nbformat.v4.new_notebook(cells=cells))
    return [check.record for check in standing.checks_of(notebook)]
