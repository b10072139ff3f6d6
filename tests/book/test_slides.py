"""The lectures: what an outline may say, and the decks, opened from disk."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.book import deck
from tests.book.pages import KEPT_CHAPTERS, SITE, name, prose, require_page

LECTURES = [
    path for path in KEPT_CHAPTERS if deck.netlab_slides.outline_of(path).exists()
]
SMALL_CHAPTER = r"""# 3. Coins

We toss 1,000 coins. **How many are heads?**

$$ h = np. \tag{3.1} $$

$$ t = n(1-p) $$

| coin | heads | tails |
|---|---|---|
| fair | 500 | 500 |
| bent | 700 | 300 |
"""


@pytest.fixture
def slides(tmp_path):
    """Return the slides that an outline makes of a small chapter."""
    cell = new_code_cell("toss()", outputs=[new_output("stream", text="<b>517</b>")])
    notebook = new_notebook(cells=[new_markdown_cell(SMALL_CHAPTER), cell])

    def make(outline):
        (tmp_path / "coins.md").write_text(outline, "utf-8")
        return deck.netlab_slides.slides_of(tmp_path / "coins.md", notebook)

    return make


def test_an_outline_takes_its_parts_from_the_chapter(slides):
    (slide,) = slides(
        "## 1000 coins\n@equation 3.1\n...\n@equation t=n\n...\n"
        "@table heads\n  rows: 2\n  columns: 1, 3\n...\n@output\n"
        "Notes: Ask.\n@sentence We toss\n"
    )
    steps = [BeautifulSoup(step, "html.parser").text.split() for step in slide.steps]
    assert steps[0][:3] == [r"\[h", "=", "np."]
    assert steps[1] == [r"\[t", "=", r"n(1-p)\]"]
    assert "".join(steps[2]) == "cointailsbent300"
    assert steps[3] == ["<b>517</b>"]
    assert "We toss 1,000 coins." in slide.notes


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("@equation 3.2", "matches 0"),
        ("@equation = n", "matches 2"),
        ("@figure 3.1", "matches 0"),
        ("@picture 3.1", "must be one of"),
        ("@table heads\n  rows: 3", "within 1-2"),
        ("@table heads\n  lines: 1", "no option lines"),
        ("We toss 100 coins.", "does not have 100"),
        ("Notes: We saw 517.", "does not have 517"),
        ("## See (3.2)", "does not have 3.2"),
        ("Answer: $$ h = n $$", "must come from the chapter"),
    ],
)
def test_an_outline_that_strays_from_its_chapter_is_refused(slides, line, complaint):
    with pytest.raises(ValueError, match=f"coins.md:2: .*{complaint}"):
        slides(f"## Coins\n{line}\n")


@pytest.fixture(scope="module")
def lecture(browser, address):
    """Open a deck from disk. `address` sees to it that the site is fresh.

    One tab serves all the tests, as a new one would compile MathJax again.
    """
    page = browser.new_page(viewport=deck.SCREEN)

    def open_deck(stem):
        require_page(f"book/chapters/{stem}")
        page.emulate_media(media="null")
        return page, deck.open_deck(page, SITE / "slides" / f"{stem}.html")

    yield open_deck
    page.close()


@pytest.mark.parametrize("chapter", LECTURES, ids=name)
def test_a_deck_works_offline_fits_and_has_all_that_a_lecture_needs(chapter, lecture):
    page, faults = lecture(chapter.stem)
    assert faults + deck.faults_of(page) == []


@pytest.mark.parametrize("chapter", LECTURES, ids=name)
def test_a_deck_and_its_figures_are_linked(chapter, address):
    page = (SITE / "book" / "chapters" / f"{chapter.stem}.html").read_text("utf-8")
    assert f'href="../../slides/{chapter.stem}.html"' in page
    index = (SITE / "slides" / "index.html").read_text("utf-8")
    assert f'href="{chapter.stem}.html"' in index
    for figure in range(1, prose(chapter).count("**Figure.**") + 1):
        file = f"figures/{int(chapter.stem[:2])}.{figure}.svg"
        assert f'href="{file}"' in index
        assert "<svg" in (SITE / "slides" / file).read_text("utf-8")


def test_a_slide_that_is_too_full_or_has_broken_mathematics_is_noticed(lecture):
    page, _ = lecture("04-giant-component")
    page.evaluate(
        """() => {
        const words = document.querySelectorAll('.plain .words');
        words[0].innerHTML += '<p class="fragment">line</p>'.repeat(12);
        words[1].append(MathJax.tex2svg('x+'.repeat(60)));
        words[2].append(MathJax.tex2svg('\\\\nonsense'));
        }"""
    )
    found = "\n".join(deck.faults_of(page))
    assert re.search(r"(?s)too tall.*too wide.*TeX: Undefined", found)


def test_a_deck_fits_in_firefox_too(firefox, address):
    require_page("book/chapters/04-giant-component")
    firefox.navigate((SITE / "slides" / "04-giant-component.html").as_uri())
    script = f"""const done = arguments[0];
        MathJax.startup.promise
          .then(() => Promise.all([...document.fonts].map((font) => font.load())))
          .then({deck.MEASURE}).then(done);"""
    assert firefox.execute_async_script(script, sandbox=None) == []


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        "part => Reveal.slide(Reveal.getIndices(part.closest('section')).h, 0, -1)"
    )
    return page.locator(f"section.present {selector}")


def test_answers_and_the_lines_of_a_derivation_wait_for_a_key(lecture):
    page, _ = lecture("04-giant-component")
    page.add_style_tag(content="* { transition: none !important }")
    for selector in ".question .answer", ".steps .fragment":
        held = go_to(page, selector).first
        assert not held.is_visible()
        page.keyboard.press("Space")
        assert held.is_visible()


def test_a_slider_moves_and_gives_the_keys_back(lecture):
    page, _ = lecture("04-giant-component")
    slider = go_to(page, ".netlab-slider")
    before = slider.locator("img:visible").get_attribute("alt")
    slider.locator("input").click(position={"x": 5, "y": 5})
    assert slider.locator("img:visible").get_attribute("alt") != before
    page.wait_for_function("document.activeElement === document.body")


def test_the_speaker_sees_the_same_slide_and_its_notes_from_disk(lecture):
    page, _ = lecture("04-giant-component")
    go_to(page, ".opening")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    opened.value.get_by_text("Take guesses").wait_for()
    current = opened.value.frame_locator("#current-slide iframe")
    current.locator(".ready section.present .opening").wait_for()
    opened.value.close()


def test_a_handout_has_two_whole_slides_to_a_page(lecture):
    page, _ = lecture("04-giant-component")
    count = page.locator(".sheet").count()
    for paper in "A4", "Letter":
        pages = re.findall(rb"/Type /Page\b", page.pdf(format=paper))
        assert len(pages) == (count + 1) // 2
    page.emulate_media(media="print")
    assert page.locator(".sheet:visible").count() == count
    assert page.locator(".sheet .fragment").count() > 0
    assert page.locator(".sheet .fragment:not(:visible), .notes:visible").count() == 0


def serious_faults(page):
    # The glyphs of formulas are hidden from screen readers, and slow to examine.
    context = {"exclude": ["mjx-container > svg", "mjx-assistive-mml"]}
    found = Axe().run(page, context, {"resultTypes": ["violations"]})
    return [
        (fault["id"], fault["nodes"][0]["html"][:200])
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


def test_axe_finds_no_serious_fault_in_any_kind_of_slide(lecture):
    """Decks share one template, so only those with new kinds of part are examined."""
    seen = set()
    for chapter in LECTURES:
        outline = deck.netlab_slides.outline_of(chapter).read_text("utf-8")
        kinds = set(re.findall(r"(?m)^@\w+", outline))
        if kinds <= seen:
            continue
        seen |= kinds
        page, _ = lecture(chapter.stem)
        assert serious_faults(page) == []
        # axe passes over what is hidden, so show every slide and step at once.
        page.evaluate(deck.SIDE_BY_SIDE)
        assert serious_faults(page) == []


def test_axe_finds_no_serious_fault_in_the_list_of_lectures(visit):
    page, faults = visit("slides/index")
    assert faults + serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
