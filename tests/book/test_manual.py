import subprocess
import sys

import pytest

from book._site.netlab_runs import SNIPPET
from tests.book import pages

MANUAL = [pages.ROOT / "README.md", *sorted(pages.ROOT.glob("book/**/*.md"))]
WITH_CODE = [path for path in MANUAL if SNIPPET.findall(path.read_text("utf-8"))]


@pytest.mark.parametrize("path", WITH_CODE, ids=pages.name)
def test_the_snippets_of_a_page_run_as_one_script(path, tmp_path):
    script = tmp_path / "page.py"
    script.write_text("\n".join(SNIPPET.findall(path.read_text("utf-8"))), "utf-8")
    command = [sys.executable, "-X", "utf8", script]
    done = subprocess.run(command, capture_output=True, timeout=300, cwd=tmp_path)
    assert done.returncode == 0, done.stderr.decode()
