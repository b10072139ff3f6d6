"""The form that every chapter keeps to. nbval runs the chapters themselves."""

import re
import subprocess
import sys
from itertools import pairwise

import pytest

from book._site import netlab_runs as runs
from tests.book import pages
from tests.book.pages import standing

each_chapter = pytest.mark.parametrize("path", pages.KEPT_CHAPTERS, ids=pages.name)
each_notebook = pytest.mark.parametrize("path", pages.NOTEBOOKS, ids=pages.name)

NUMBERED = {
    "equation": (r"\\tag\{(\d+\.\d+)\}", r"(?<![\w\\])\((\d+\.\d+)\)"),
    "theorem": (
        r"> \*\*(?:Theorem|Result) (\d+\.\d+)",
        r"(?:Theorem|Result) (\d+\.\d+)",
    ),
    "exercise": (r"\*\*Exercise (\d+\.\d+)", r"Exercise (\d+\.\d+)"),
}


def snippets(path):
    return runs.SNIPPET.findall(pages.prose(path))


@each_notebook
def test_notebooks_are_stored_without_outputs(path):
    for cell in pages.cells(path, "code"):
        assert (cell.outputs, cell.execution_count) == ([], None)


@each_notebook
def test_markup_also_reads_in_jupyterlab(path):
    text = pages.prose(path)
    assert not re.search(r"```\{|^:::|\{\w+\}`", text, re.MULTILINE), "MyST markup"
    assert all(line.count("$$") in (0, 2) for line in text.splitlines())
    # The site wraps a $$ line that holds \\ in an environment that forbids \tag.
    assert not re.search(r"\$\$.*\\\\.*\\tag", text)
    folded = re.findall(
        r"<details>\n<summary>\w+</summary>\n\n.*?\n\n</details>", text, re.DOTALL
    )
    assert len(folded) == text.count("<details>")
    assert not re.search(r"</details>\n.", text), "Markdown needs a blank line here"


@each_chapter
@pytest.mark.parametrize("kind", NUMBERED)
def test_numbers_run_in_order(path, kind):
    found = re.findall(NUMBERED[kind][0], pages.prose(path))
    assert found == [f"{int(path.name[:2])}.{i + 1}" for i in range(len(found))]


@pytest.mark.parametrize("kind", NUMBERED)
def test_every_reference_in_code_has_a_target(kind):
    """The build looks after those in prose."""
    target, reference = NUMBERED[kind]
    texts = [pages.prose(path) for path in pages.ALL_CHAPTERS]
    targets = set(re.findall(target, "\n".join(texts)))
    texts = [source for path in pages.ALL_CHAPTERS for source in pages.code(path)]
    texts += [path.read_text("utf-8") for path in pages.ROOT.glob("netlab/theory/*.py")]
    assert set(re.findall(reference, "\n".join(texts))) <= targets


@each_chapter
def test_a_result_that_is_said_to_be_checked_has_its_check_in_a_visible_cell(path):
    shown = [cell for cell in pages.cells(path, "code") if "tags" not in cell.metadata]
    calls = rf'nl\.check(?:_bound)?\(\s*f?"({standing.NUMBER})'
    checked = set(re.findall(calls, "\n".join(cell.source for cell in shown)))
    for result in standing.results_of(pages.chapter(path)):
        if result.standing in standing.CHECKED:
            assert set(result.equations or [result.number]) <= checked


@each_chapter
def test_the_opening_names_a_core_for_one_lecture_and_what_can_be_skipped(path):
    opening = pages.cells(path, "markdown")[0].source
    (plan,) = re.findall(r"^\*\*In one lecture:\*\*(.*)", opening, re.MULTILINE)
    core, skipped = (
        re.findall(r"\*([^*]+)\*", part) for part in plan.split("**Can be skipped:**")
    )
    prose = pages.prose(path)
    headings = re.findall(r"^###? (.*)", prose, re.MULTILINE)
    marked = re.findall(r"^###? (.*)\n\n\*This section can be skipped", prose, re.M)
    assert core
    assert set(core) <= set(headings) - set(skipped)
    assert skipped == marked


@each_chapter
def test_one_seed_in_the_first_cell_is_the_only_source_of_chance(path):
    first, *others = pages.code(path)
    assert (
        len(re.findall(r"^rng = np.random.default_rng\(\d+\)$", first, re.MULTILINE))
        == 1
    )
    rest = "\n".join([*others, *snippets(path)])
    assert not re.search(r"np\.random|rng=\d|import random", rest)
    assert not re.search(r"\._\w|from netlab", rest), "a private name"


@each_chapter
def test_figures_are_folded_and_have_captions_and_alt_text(path):
    for cell, below in pairwise(pages.chapter(path).cells):
        draws = re.search(r"plot\.(axes|draw)\(", cell.source)
        if cell.cell_type == "code" and draws and "slider" not in cell.source:
            assert cell.metadata.tags == ["hide-input"]
            assert re.fullmatch(r"\*\*Figure\.\*\* .+", below.source)
            assert cell.metadata.mystnb.image.alt


@each_chapter
def test_four_to_six_exercises_each_have_a_solution(path):
    exercises = pages.prose(path).split("**Exercise ")[1:]
    assert 4 <= len(exercises) <= 6
    assert all(text.count("<summary>Solution") == 1 for text in exercises)


@each_chapter
def test_solutions_run_and_pass_their_checks(path):
    solutions = list(filter(runs.is_solution, runs.executed(path).cells))
    assert [cell.source for cell in solutions] == snippets(path)
    for cell in solutions:
        passed = [x for x in cell.outputs if "netlab_check" in x.get("metadata", {})]
        assert len(passed) == cell.source.count("nl.check")


@each_chapter
def test_solutions_pass_ruff(path):
    source = "\n".join([pages.code(path)[0], *(f"{x}\n" for x in snippets(path))])
    command = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--ignore",
        "ANN,F401,I,E501",
        "-",
    ]
    done = subprocess.run(
        command, input=source, capture_output=True, encoding="utf-8", cwd=pages.ROOT
    )
    assert done.returncode == 0, done.stdout


@each_chapter
def test_planted_errors_are_listed_and_still_fit_the_chapter(path):
    assert pages.planted(path)
    for right, _ in pages.planted(path):
        assert "\n".join(pages.code(path)).count(right) == 1, right
