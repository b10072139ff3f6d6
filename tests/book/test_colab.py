"""The copies for Colab, from the build to the grade, on a stand-in for Colab."""

import copy
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from book._site.netlab_colab import BRANCH, colab_copy, write_copies
from book._site.netlab_site import configure
from netlab.homework.teach import Refusal
from netlab.homework.teach.assignment import Assignment
from netlab.homework.teach.colab import PublishedBook
from netlab.homework.teach.program import program
from netlab.homework.teach.submission import read_submission
from tests.book import pages
from tests.homework import classroom

ROOT = pages.ROOT
COMMIT = "0123456789abcdef0123456789abcdef01234567"
BOOK = PublishedBook("Someone/their-fork", COMMIT)
SITE = "https://someone.github.io/their-fork/"
ARCHIVE = f"https://github.com/Someone/their-fork/archive/{COMMIT}.zip"
LESSON = """\
# A lesson

Read [the start](../intro.md). What is one and one?

<details>
<summary>Answer</summary>

Two.

</details>

**Exercise 1.1.** Count on.

<details>
<summary>Solution</summary>

Three.

```python
print(3)
```

</details>"""

# Colab has loaded its own package, and has no netlab.
BOOT = """
import os, sys
sys.path = [folder for folder in sys.path if not os.path.isdir(f"{folder}/netlab")]
sys.path += [os.path.abspath("site-packages"), os.path.abspath("colab")]
import google.colab
"""
FAKE_PIP = f"""
import os, sys
print(*sys.argv[1:], file=open("pip.log", "a"))
os.symlink({str(ROOT / "netlab")!r}, "site-packages/netlab")
"""
FAKE_MESSAGES = """
import json
def blocking_request(request_type, request="", timeout_sec=5, parent=None):
    assert request_type == "get_ipynb"
    return {"ipynb": json.load(open("screen.json"))}
"""


def page_of(path):
    return path.relative_to(ROOT).with_suffix("").as_posix()


def copy_of(path, left_out=()):
    files = [*ROOT.glob("book/**/*.md"), *ROOT.glob("book/*/*.ipynb")]
    edition = {page_of(file) for file in files if file not in left_out}
    return colab_copy(path, page_of(path), BOOK, edition)


def downloaded(notebook):
    """Return the text of a notebook as Colab saves it, with none of its metadata."""
    data = json.loads(nbformat.v4.writes(notebook))
    for cell in data["cells"]:
        cell["metadata"]["id"] = cell.pop("id")
    return json.dumps(data | {"nbformat_minor": 0, "metadata": {"colab": {}}})


def filled_in(handout, answered):
    """Return the handout, with the answers that are in another copy."""
    handout = copy.deepcopy(handout)
    for cell in answered.cells:
        entry = cell.metadata.get("nbgrader", {})
        if entry.get("solution"):
            classroom.named(handout, entry.grade_id).source = cell.source
    return handout


def own_source(folder, line):
    """Return an instructor's private source, which has this line under its title."""
    check = "from netlab import homework\nhomework.check_saved('Arithmetic', answers=4)"
    path = classroom.write_source(folder, classroom.cell("saved", check))
    source = nbformat.read(path, 4)
    source.cells[0].source += f"\n\n{line}\n\n{{{{ how-to-work }}}}"
    nbformat.write(source, path)
    return path


def own_handout(folder):
    source = own_source(folder, f"{{{{ colab: Someone/their-fork@{COMMIT} }}}}")
    return source, nbformat.read(Assignment(source).release(folder / "handout"), 4)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Build a lesson and a handout with the book's own settings."""
    folder = tmp_path_factory.mktemp("book")
    shutil.copytree(ROOT / "book" / "_site", folder / "book" / "_site")
    shutil.copy(ROOT / "_config.yml", folder)
    files = [{"file": "book/reference/lesson"}, {"file": "book/homework/quiz"}]
    contents = {"format": "jb-book", "root": "book/intro", "chapters": files}
    (folder / "_toc.yml").write_text(yaml.safe_dump(contents))
    (folder / "book" / "intro.md").write_text("# The start")
    lesson = new_notebook(cells=[new_markdown_cell(LESSON), new_code_cell("x = 1")])
    quiz = Assignment(classroom.write_source(folder)).released
    for file, notebook in zip(files, [lesson, quiz], strict=True):
        notebook.metadata.language_info = {"name": "python"}
        path = folder / f"{file['file']}.ipynb"
        path.parent.mkdir()
        nbformat.write(notebook, path)
    settings = {"GITHUB_REPOSITORY": BOOK.repository, "GITHUB_SHA": COMMIT}
    done = subprocess.run(
        [Path(sys.executable).with_name("jupyter-book"), "build", folder, "-W", "-n"],
        env=os.environ | settings | {"BOOK_BRANCH": "trunk"},
        capture_output=True,
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode()[-3000:]
    return folder / "_build"


def html(built, page):
    return BeautifulSoup((built / "html" / f"{page}.html").read_bytes(), "html.parser")


def launch_links(built, page):
    links = html(built, page).select("a[href*=mybinder], a[href*='colab.research']")
    return [link["href"] for link in links]


@pytest.mark.parametrize("page", ["book/reference/lesson", "book/homework/quiz"])
def test_launch_buttons_open_the_repository_that_built_the_site(page, built):
    fork = "Someone/their-fork"
    assert launch_links(built, page) == [
        f"https://mybinder.org/v2/gh/{fork}/trunk?urlpath=lab/tree/{page}.ipynb",
        f"https://colab.research.google.com/github/{fork}/blob/{BRANCH}/{page}.ipynb",
    ]
    assert ARCHIVE in pages.code(built / "colab" / f"{page}.ipynb")[0]


def test_a_site_with_no_repository_has_no_buttons_and_no_copies(tmp_path, monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    options = {"launch_buttons": {"colab_url": ""}}
    config = SimpleNamespace(html_theme_options=options, templates_path=[])
    app = SimpleNamespace(outdir=tmp_path / "html", config=config)
    (tmp_path / "colab").mkdir()  # as an earlier build left it
    configure(app, config)
    write_copies(app, None)
    assert config.html_theme_options == {"launch_buttons": {}}
    assert not (tmp_path / "colab").exists()


def test_each_answer_is_a_link_to_its_own_fold_on_the_site(built):
    text = pages.prose(built / "colab/book/reference/lesson.ipynb")
    assert f"[the start]({SITE}book/intro.html)" in text
    links = re.findall(rf"\[(\w+), on the site\]\({SITE}(\S+)\.html#(\S+)\)", text)
    folds = [html(built, page).find("details", id=at) for _, page, at in links]
    assert [words for words, _, _ in links] == ["Answer", "Solution"]
    assert [fold.p.text for fold in folds] == ["Two.", "Three."]


def test_the_workflow_puts_the_copies_on_the_branch_of_the_buttons(built, tmp_path):
    workflow = yaml.safe_load((ROOT / ".github/workflows/book.yml").read_bytes())
    jobs = workflow["jobs"]
    rights = {name: job.get("permissions", {}) for name, job in jobs.items()}
    assert [name for name in jobs if "contents" in rights[name]] == ["colab"]
    upload = jobs["test"]["steps"][-1]["with"]
    download, push = jobs["colab"]["steps"]
    assert download["with"]["name"] == upload["name"]

    remote = tmp_path / "remote"
    subprocess.run(["git", "init", "--quiet", "--bare", remote], check=True)
    for commit in ("first", "second"):
        work = shutil.copytree(built.parent / upload["path"], tmp_path / commit)
        settings = os.environ | {"REMOTE": str(remote), "GITHUB_SHA": commit}
        subprocess.run(["bash", "-ec", push["run"]], cwd=work, env=settings, check=True)
    show = ["git", "show", "--name-only", "--format=%s", BRANCH]
    shown = subprocess.check_output(show, cwd=remote, text=True)
    assert "second" in shown
    assert shown.split()[-2:] == [
        "book/homework/quiz.ipynb",
        "book/reference/lesson.ipynb",
    ]


def test_no_copy_holds_an_answer_or_a_link_that_needs_the_repository():
    for path in ROOT.glob("book/*/*.ipynb"):
        notebook = copy_of(path)
        nbformat.validate(notebook)
        text = "\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")
        assert not re.search("</?(details|summary)", text), path
        for fold in pages.prose(path).split("</summary>")[1:]:
            body = fold.partition("</details>")[0].strip()
            assert body not in text, path
        for link in re.findall(r"\]\(([^\s)]+)\)", text):
            assert re.match("https?://", link), path
            if link.startswith(SITE):
                page = link.removeprefix(SITE).partition(".html")[0]
                assert list(ROOT.glob(f"{page}.*")), link
        set_up, *code = [c.source for c in notebook.cells if c.cell_type == "code"]
        assert ARCHIVE in set_up
        assert [each.removeprefix("# @title\n") for each in code] == pages.code(path)


def test_a_link_to_a_page_that_an_edition_leaves_out_is_plain_text():
    handout = ROOT / "book/homework/hw2.ipynb"
    opening = copy_of(handout, left_out=[pages.ALL_CHAPTERS[3]]).cells[0].source
    assert f"You need chapters 4 and [5]({SITE}book/chapters/05-" in opening


def test_a_site_in_its_owners_own_repository_has_no_folder():
    book = PublishedBook("Ada/ada.github.io", "main")
    assert book.address("book/intro") == "https://ada.github.io/book/intro.html"


@pytest.mark.parametrize("path", pages.SOURCES, ids=pages.name)
def test_the_grader_sees_the_same_work_in_a_copy_from_colab(path, tmp_path):
    assignment = Assignment(path)
    handout = copy_of(path.parent.parent / path.name)

    def seen(text):
        (tmp_path / "work.ipynb").write_text(text, "utf-8")
        work = read_submission(tmp_path / "work.ipynb", assignment)
        words = {q: [c.source for c in cells] for q, cells in work.answers.items()}
        code = list(program(work.steps, assignment).values())
        return list(work.flags), words, code

    solved = classroom.solved(path, "ab12")
    for plain, flags in [(solved, []), (assignment.released, ["blank"])]:
        from_colab = seen(downloaded(filled_in(handout, plain)))
        assert from_colab == seen(nbformat.writes(plain))
        assert from_colab[0] == flags


@pytest.mark.slow
@classroom.needs_sandbox
def test_an_instructors_own_handout_grades_alike_from_colab(tmp_path):
    source, handout = own_handout(tmp_path)
    folder = tmp_path / "submissions"
    classroom.hand_in(folder, "ann.ipynb", classroom.attempt(source, "ann"))
    for name in ("bob", "cy"):
        work = filled_in(handout, classroom.attempt(source, name))
        if name == "cy":  # now the set-up cell counts as his own, and is run
            work.cells[1].source += "\n# I ran this."
        (folder / f"{name}.ipynb").write_text(downloaded(work), "utf-8")
    rows, _ = classroom.grade(source, folder, tmp_path / "graded")
    results = [(row["status"], row["score"], row["notes"]) for row in rows.values()]
    assert results == [("graded", "5", "")] * 3


def run_beside_fakes(notebook, folder, *, boot):
    """Run a notebook, and return what its last cell printed."""
    (folder / "site-packages").mkdir(exist_ok=True)
    (folder / "colab/google/colab").mkdir(parents=True, exist_ok=True)
    (folder / "colab/google/colab/_message.py").write_text(FAKE_MESSAGES)
    (folder / "pip.py").write_text(FAKE_PIP)
    (folder / "screen.json").write_text(downloaded(notebook))
    running = new_notebook(cells=[new_code_cell(boot), *notebook.cells])
    NotebookClient(running, timeout=120).execute(cwd=folder)
    return "".join(output.text for output in running.cells[-1].outputs)


@pytest.mark.slow
def test_in_colab_netlab_is_installed_once_and_alone_and_the_work_is_checked(tmp_path):
    source, handout = own_handout(tmp_path)
    assert f"({SITE}book/reference/getting-started.html)" in handout.cells[0].source
    assert "{{" not in handout.cells[0].source
    work = filled_in(handout, classroom.attempt(source, "ann"))
    said = run_beside_fakes(work, tmp_path, boot=BOOT)
    assert said == "✗ The start: the cell for the written answer is blank.\n"
    classroom.named(work, "q3").source = "Because."
    after_a_restart = run_beside_fakes(work, tmp_path, boot=BOOT)
    assert after_a_restart.startswith("✓ This notebook has something in every answer")
    log = (tmp_path / "pip.log").read_text()
    assert log == f"install --quiet --no-deps {ARCHIVE}\n"


def test_elsewhere_the_set_up_cell_does_nothing_even_if_netlab_is_missing(tmp_path):
    _, handout = own_handout(tmp_path)
    handout.cells = handout.cells[1:2]
    assert ARCHIVE in handout.cells[0].source
    boot = BOOT.replace("import google.colab", "")
    assert run_beside_fakes(handout, tmp_path, boot=boot) == ""
    assert not (tmp_path / "pip.log").exists()


def test_a_handout_for_colab_can_be_released_again(tmp_path):
    assignment = Assignment(own_source(tmp_path, "{{colab: ada/book}}"))
    assert assignment.release(tmp_path / "out") == assignment.release(tmp_path / "out")
    set_up = pages.code(tmp_path / "out" / "quiz.ipynb")[0]
    assert set_up.endswith("https://github.com/ada/book/archive/HEAD.zip")


@pytest.mark.parametrize(
    "where", ["", "netlab", "https://github.com/a/b", "a/b; ls", "a/b@$(ls)"]
)
def test_a_line_for_colab_that_names_no_repository_is_refused(where, tmp_path):
    with pytest.raises(Refusal, match=r"is owner/name|cannot name a commit"):
        Assignment(own_source(tmp_path, f"{{{{ colab: {where} }}}}"))
