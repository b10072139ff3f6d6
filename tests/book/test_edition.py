"""A lecturer's own edition, made by editing the title and the table of contents."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.book.pages import ROOT

TITLE = "Networks & Society: spring term"
KEPT = ["01-measuring", "22-centrality", "25-communities"]
CONTENTS = """format: jb-book
root: book/intro
parts:
  - caption: Lectures
    chapters: [{lectures}]
  - caption: Reference
    chapters:
      - file: book/reference/results
      - file: book/reference/teaching
      - file: book/reference/api
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edition")
    made = shutil.ignore_patterns(".venv*", "_build", "__pycache__", ".*_cache")
    shutil.copytree(ROOT, folder, ignore=made, dirs_exist_ok=True)
    config = (ROOT / "_config.yml").read_text("utf-8")
    config = re.sub("^title: .*", f'title: "{TITLE}"', config)
    (folder / "_config.yml").write_text(config, "utf-8")
    lectures = ", ".join(f"file: book/chapters/{name}" for name in KEPT)
    (folder / "_toc.yml").write_text(CONTENTS.format(lectures=lectures), "utf-8")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", folder]
    command += ["--all", "-W", "-n", "--keep-going"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, (done.stdout + done.stderr)[-3000:]
    return folder / "_build" / "html"


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def test_the_site_has_the_courses_name_and_only_its_chapters(site):
    assert sorted(path.stem for path in site.glob("book/chapters/*.html")) == KEPT
    assert sorted(path.stem for path in site.glob("slides/[0-9]*.html")) == KEPT
    intro = read(site / "book" / "intro.html")
    assert TITLE in intro.title.text
    assert intro.select_one(".logo__title").text == "Networks & Society"
    listed = [row.td.text.split(".")[0] for row in intro.select("article tbody tr")]
    assert listed == ["1", "22", "25"]
    assert not intro.select("img[src*=map]")


def test_the_results_page_has_only_the_parts_that_are_kept(site):
    results = read(site / "book" / "reference" / "results.html")
    headings = [each.text.rstrip("#") for each in results.select("article h2")]
    assert [each for each in headings if each.startswith(("Part", "Headline"))] == [
        "Part I. Random graphs",
        "Part VI. Positions and groups",
    ]
    assert "Theorem 22.1" in results.text


def test_no_link_leads_to_a_page_that_is_left_out(site):
    for page in [*site.glob("book/**/*.html"), *site.glob("slides/*.html")]:
        for link in read(page).select("a[href]"):
            address = urlsplit(link["href"])
            if address.path and not address.scheme:
                assert (page.parent / unquote(address.path)).exists(), (page, link)


# The workflow publishes an edition only if its tests pass.
@pytest.mark.repeat
def test_the_edition_passes_its_own_tests(site):
    command = [sys.executable, "-m", "pytest", "-q", "tests"]
    command += ["--ignore=tests/homework", "--ignore=tests/book/test_edition.py"]
    folder = site.parents[1]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout[-3000:]
