"""Running axe on a page, without the work that cannot change its verdict."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

_RUN = Path(__file__).with_suffix(".js").read_text("utf-8")
# The ways of painting text that axe has found legible, on any page so far.
_legible = set()


def serious_faults(page):
    """Return the theme, the rule and the markup of each serious fault in an article."""
    page.evaluate(f"{AXE_SCRIPT}; null")
    faults, legible = page.evaluate(_RUN, list(_legible))
    _legible.update(legible)
    return [tuple(fault) for fault in faults]
