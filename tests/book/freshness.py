"""Whether the built site is newer than its sources. As a script, it fails if not."""

import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOURCES = ["_*.yml", "pyproject.toml", "requirements.txt", "book/**/*", "netlab/**/*"]
# The last page that a build writes stands for the site.
LAST_PAGE = ROOT / "_build" / "html" / "search.html"


def is_source(path):
    parts = path.relative_to(ROOT).parts
    is_hidden = any(part.startswith((".", "__pycache__")) for part in parts)
    return path.is_file() and not is_hidden


def site_is_fresh():
    files = [path for pattern in SOURCES for path in ROOT.glob(pattern)]
    changed = max(path.stat().st_mtime for path in files if is_source(path))
    return LAST_PAGE.exists() and LAST_PAGE.stat().st_mtime >= changed


if __name__ == "__main__":
    sys.exit(not site_is_fresh())
