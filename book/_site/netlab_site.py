"""The site's settings that depend on where it is built, and its scripts and styles."""

import itertools
import json
import os
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

CAPTION = "**Figure.** "


def configure(app: Sphinx, config: Config) -> None:
    config.templates_path.append(str(Path(__file__).with_name("templates")))
    options = config.html_theme_options
    # The address is unknown until the book is published, and each fork has its own.
    if repository := os.environ.get("GITHUB_REPOSITORY"):
        options["repository_url"] = f"https://github.com/{repository}"
        options["repository_branch"] = os.environ.get("BOOK_BRANCH", "main")
        options["use_repository_button"] = True
        options["launch_buttons"]["binderhub_url"] = "https://mybinder.org"
        options["launch_buttons"]["colab_url"] = "https://colab.research.google.com"
    else:
        options["launch_buttons"] = {}


def attach_captions(app: Sphinx, page: str, source: list[str]) -> None:
    """Make each "**Figure.**" cell the caption of the figure above it.

    As a cell of its own, a caption also shows in a live notebook. The second caption
    of chapter 4 becomes that of Figure 4.2, whose anchor and label are `figure-4-2`.
    """
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        return
    notebook = json.loads(source[0])
    chapter = re.match(r"0*(\d+)-", Path(page).name)
    counts = itertools.count(1)
    cells: list[Any] = []
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        if cell["cell_type"] == "markdown" and text.startswith(CAPTION):
            options = cells[-1]["metadata"].setdefault("mystnb", {})
            options["figure"] = {"caption": text}
            if chapter:
                number = f"{chapter[1]}.{next(counts)}"
                options["figure"] = {
                    "caption": text.replace(CAPTION, f"**Figure {number}.** ", 1),
                    "name": f"figure-{number.replace('.', '-')}",
                }
        else:
            cells.append(cell)
    source[0] = json.dumps(notebook | {"cells": cells})


def drop_running_numbers(app: Sphinx, config: Config) -> None:
    """Stop Sphinx and LaTeX from numbering figures, since the captions do."""
    config.numfig = False
    preamble = config.latex_elements.get("preamble", "")
    unlabelled = r"\usepackage{caption}\captionsetup[figure]{labelformat=empty}"
    config.latex_elements["preamble"] = f"{preamble}\n{unlabelled}"


def write_source_as_script(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Let the download button work on a site that is opened from disk.

    There a browser will neither save nor fetch another file, but it will run one.
    """
    if name := context.get("sourcename"):
        text = Path(app.env.doc2path(page)).read_bytes().decode()
        script = Path(app.outdir, "_sources", f"{name}.js")
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f"document.currentScript.save({json.dumps(text)});", "utf-8")


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Leave out the scripts of thebe, which is unused and throws on every page."""
    context["script_files"] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename} {script.attributes}".lower()
    ]


def hold_punctuation(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Keep a comma or full stop on the same line as the formula before it."""
    for formula in list(doctree.findall(nodes.math)):
        parent = formula.parent
        at = parent.index(formula)
        after = parent[at + 1] if at + 1 < len(parent) else None
        if isinstance(after, nodes.Text) and (mark := re.match(r"[.,;:?)]+", after)):
            both = nodes.inline(classes=["netlab-unbroken"])
            parent[at : at + 2] = [both, nodes.Text(after[mark.end() :])]
            both += [formula, nodes.Text(mark[0])]


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", configure)
    app.connect("config-inited", drop_running_numbers, priority=900)
    app.connect("html-page-context", write_source_as_script)
    app.connect("source-read", attach_captions)
    app.connect("html-page-context", drop_thebe, priority=900)
    app.connect("doctree-resolved", hold_punctuation, priority=900)
    app.add_css_file("netlab.css")
    app.add_css_file("netlab-print.css", media="print", priority=900)
    app.add_js_file("netlab.js", loading_method="defer")
    return {"parallel_read_safe": True}
