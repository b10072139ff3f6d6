"""Downloading, printing, enlarging and scrolling, at 390 px in both browsers."""

import numpy as np
import pypdfium2
import pytest

from tests.book.browsers import LOST_LABELS, ChromiumReader, FirefoxReader
from tests.book.pages import ROOT, SITE, require_page


@pytest.fixture(params=["chromium", "firefox"])
def reader(request):
    if request.param == "chromium":
        yield ChromiumReader(request.getfixturevalue("phone"))
    else:
        reader = FirefoxReader(request.getfixturevalue("firefox"))
        reader.limit_width("390px")
        yield reader
        reader.driver.navigate("about:blank")
        reader.limit_width("")


def open_page(reader, address, name):
    require_page(name)
    reader.open(f"{address}{name}.html")
    assert reader.evaluate("innerWidth") == 390


def the(selector):
    return f"document.querySelector('{selector}')"


@pytest.mark.parametrize("on_disk", [True, False], ids=["disk", "http"])
def test_the_download_button_saves_the_notebook(reader, address, on_disk):
    open_page(reader, f"{SITE.as_uri()}/" if on_disk else address, "book/homework/hw1")
    reader.click(".dropdown-download-buttons > button")
    name, content = reader.download("a.btn-download-source-button")
    assert name == "hw1.ipynb"
    assert content == (ROOT / "book/homework/hw1.ipynb").read_bytes()


def test_a_page_prints_dark_on_white_from_either_theme(reader, address):
    open_page(reader, address, "book/chapters/19-cascades")
    reader.evaluate(f"{the('details:has(.tag_solution)')}.open = true")
    printed = []
    # A slider's knob is moved, and not its picture. If it were printed, it would show.
    for theme, knob in ("light", 0), ("dark", 99):
        reader.evaluate(f"document.documentElement.dataset.theme = '{theme}'")
        reader.evaluate(f"{the('.netlab-slider input')}.value = {knob}")
        printed.append(pypdfium2.PdfDocument(reader.print()))
        reader.wait_for(f"document.documentElement.dataset.theme == '{theme}'")

    for sheets in zip(*printed, strict=True):
        light, dark = (x.render(grayscale=True).to_numpy() for x in sheets)
        assert np.array_equal(light, dark)
        assert np.median(dark) > 240
        assert dark.min() < 100
    text = "".join(sheet.get_textpage().get_text_bounded() for sheet in printed[1])
    assert "Show the code" not in text
    assert "Enlarge" not in text
    assert text.count("Solution") == 1
    code = reader.evaluate("""[...document.querySelectorAll(".cell_input pre")]
        .filter(e => !e.closest("details:not([open])")).map(e => e.textContent)""")
    letters = "".join(text.split())
    lines = ["".join(line.split()) for line in "".join(code).splitlines()]
    assert len(lines) > 20
    assert [line for line in lines if line not in letters] == []


def test_a_figure_is_enlarged_and_panned_by_pointer_and_by_keyboard(reader, address):
    open_page(reader, address, "book/chapters/16-motifs")
    pane, image = the(".netlab-viewer > div"), the(".netlab-viewer img")
    reader.click("#figure-16-3 img")
    assert reader.evaluate(f"{image}.src == {the('#figure-16-3 img')}.src")
    width = reader.evaluate(f"{image}.width")
    assert width > 2 * 390
    reader.click(".netlab-viewer [name=in]")
    assert reader.evaluate(f"{image}.width") > 1.4 * width
    reader.click(".netlab-viewer button:last-child")
    reader.wait_for(f"!{image}")

    reader.evaluate(f"{the('#figure-16-3 button')}.focus()")
    reader.press("Enter")
    reader.wait_for(f"{pane}?.scrollLeft === 0")
    reader.press("ArrowRight")
    reader.wait_for(f"{pane}.scrollLeft > 0")
    reader.press("Escape")
    reader.wait_for(f"!{image}")
    assert reader.evaluate("document.activeElement.matches('#figure-16-3 button')")


def test_a_slider_enlarges_the_frame_that_it_shows(visit):
    page, _ = visit("book/chapters/19-cascades")
    page.locator(".netlab-slider input").press("End")
    page.locator(".netlab-slider .netlab-enlarge").click()
    last = page.locator(".netlab-slider img").last.get_attribute("src")
    assert page.locator(".netlab-viewer img").get_attribute("src") == last


def test_row_labels_stay_and_the_contents_drawer_closes(reader, address):
    open_page(reader, address, "book/chapters/12-which-model")
    assert reader.evaluate(LOST_LABELS) == []
    # The page has tables that would lose them.
    reader.evaluate("""document.querySelectorAll("td, th")
        .forEach(cell => cell.style.position = "static")""")
    assert reader.evaluate(LOST_LABELS) != []

    reader.click(".bd-header-article .secondary-toggle")
    reader.click("dialog[open] a[href='#exercises']")
    reader.wait_for(f"!{the('dialog[open]')}")
    reader.wait_for(f"Math.abs({the('#exercises')}.getBoundingClientRect().top) < 200")
    assert reader.evaluate("document.activeElement.id") == "exercises"
