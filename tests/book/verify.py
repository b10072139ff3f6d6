"""`make verify`: the chapters pass on other seeds, and fail with planted errors.

This is too slow for every commit, so its name keeps pytest from finding it unasked.
"""

import json
import os
import subprocess
import sys

import pytest

from tests.book import pages

SEEDS = os.environ.get("SEEDS", "101 202 303 404 505").split()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("path", pages.KEPT_CHAPTERS, ids=pages.name)
def test_a_chapter_and_its_solutions_pass_on_another_seed(path, seed):
    notebook = pages.execute(pages.chapter(path, seed, with_solutions=True))
    assert pages.standing.faults(pages.without_solutions(notebook)) == []
    records = [check.record for check in pages.standing.checks_of(notebook)]
    assert any(
        record["relation"] == "equal"
        and 0 < record["stderr"] < 0.007 * record["theory"]
        and record["allowed"] < 0.04 * record["theory"]
        for record in records
    ), "no sharp check"


@pytest.mark.parametrize("path", pages.KEPT_CHAPTERS, ids=pages.name)
def test_every_planted_error_fails_a_check(path):
    command = [sys.executable, "-m", "tests.book.planting", path]
    done = subprocess.run(command, capture_output=True, cwd=pages.ROOT)
    assert done.returncode == 0, done.stderr.decode()
    outcomes = zip(pages.planted(path), json.loads(done.stdout), strict=True)
    assert [
        (wrong, error)
        for (_, wrong), error in outcomes
        if not error.startswith("CheckFailed")
    ] == []
