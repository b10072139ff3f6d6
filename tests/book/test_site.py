"""Every page of the built site, in a browser."""

import functools
import re
from urllib.parse import unquote, urldefrag

import pytest
from bs4 import BeautifulSoup

from tests.book.accessibility import serious_faults
from tests.book.browsers import LOST_LABELS, OPEN_ALL
from tests.book.pages import (
    ALL_CHAPTERS,
    KEPT_CHAPTERS,
    PAGES,
    SITE,
    SOURCES,
    prose,
    require_page,
)

GENERATED = ["search", "genindex", "py-modindex"]
WITH_SLIDER = [
    f"book/chapters/{ALL_CHAPTERS[number - 1].stem}"
    for number in (3, 4, 6, 7, 9, 13, 19, 24, 25, 26, 27)
]
PHRASE = re.compile(r"[A-Za-z][A-Za-z ,]{30,}")

# Dollar signs or commands left in the text are mathematics that was never typeset.
# MathJax shows an unknown command in red, and a syntax error as mjx-merror.
BROKEN_MATH = r"""() => {
    const article = document.querySelector("article").cloneNode(true);
    const errors = 'mjx-merror, mjx-mtext[style*="red"], [mathcolor="red"]';
    const broken = [...article.querySelectorAll(errors)].map(e => e.textContent);
    const notProse = "pre, code, script, mjx-container";
    article.querySelectorAll(notProse).forEach(e => e.remove());
    const raw = article.textContent.match(/.{0,20}(\$|\\[a-z(\[]).{0,20}/g);
    return broken.concat(raw || []);
}"""
# Unlike a displayed formula, one in a line of prose cannot be scrolled.
CUT_MATH = """() => [...document.querySelectorAll("p span.math mjx-math")]
    .filter(e => e.offsetWidth > e.closest("p").clientWidth + 2)
    .map(e => "cut off: " + e.parentNode.textContent)"""
# A4 paper is 680 px wide within margins of 15 mm, and nothing on it scrolls.
PAPER = {"width": 680, "height": 1000}
OFF_THE_PAPER = """() => [...document.querySelectorAll(
        "article :is(table, pre, img, mjx-math, mjx-mtable, .netlab-check, dt)")]
    .filter(e => e.getBoundingClientRect().right > innerWidth + 1
        || e.matches("pre") && e.scrollWidth > e.clientWidth + 1)
    .map(e => "off the paper: " + e.parentNode.textContent.slice(0, 80))"""


@functools.cache
def anchors(path):
    return set(re.findall(r'<\w[^<>]*?\sid="([^"]+)"', path.read_text("utf-8")))


# Two classes, which `pytest --dist loadscope` can give to two cores.
class TestOddPages:
    @pytest.mark.parametrize("name", (PAGES + GENERATED)[0::2])
    def test_a_page_is_sound(self, name, visit, address):
        require_whole_self_contained_accessible_and_fitting(name, visit, address)


class TestEvenPages:
    @pytest.mark.parametrize("name", (PAGES + GENERATED)[1::2])
    def test_a_page_is_sound(self, name, visit, address):
        require_whole_self_contained_accessible_and_fitting(name, visit, address)


def require_whole_self_contained_accessible_and_fitting(name, visit, address):
    page, faults = visit(name)
    page.evaluate(OPEN_ALL)
    if page.locator("article").count():
        faults += page.evaluate(BROKEN_MATH) + page.evaluate(CUT_MATH)
        faults += page.evaluate(LOST_LABELS)
    faults += page.evaluate(
        "[...document.images].filter(i => !i.naturalWidth || !i.alt)"
        ".map(i => i.src.slice(0, 80))"
    )
    for link in set(page.evaluate("[...document.links].map(a => a.href)")):
        if link.startswith(address):
            file, anchor = map(unquote, urldefrag(link.removeprefix(address)))
            if not (SITE / file).is_file() or (
                anchor and anchor not in anchors(SITE / file)
            ):
                faults.append(f"broken link {link}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator(".output.stderr").count() == 0
    images = page.locator("article img[src*=_images]").evaluate_all(
        "x => x.map(i => i.src)"
    )
    own = [f"{name}.html", *(unquote(image.removeprefix(address)) for image in images)]
    assert sum((SITE / file).stat().st_size for file in own) < 2_000_000
    if name in WITH_SLIDER:
        require_a_slider_that_answers_to_the_keyboard(page)
    if name not in GENERATED:
        faults += serious_faults(page)
        put_on_paper(page)
        faults += page.evaluate(OFF_THE_PAPER)
    assert faults == []


def require_a_slider_that_answers_to_the_keyboard(page):
    slider = page.locator(".netlab-slider")
    frames = slider.locator("img").evaluate_all("x => x.map(i => i.dataset.value)")
    for key, place in ("End", -1), ("Home", 0), ("ArrowRight", 1):
        slider.locator("input").press(key)
        shown = slider.locator("img:visible").get_attribute("data-value")
        assert shown == slider.locator("output").inner_text() == frames[place]


def put_on_paper(page):
    # Hidden meanwhile, the page is laid out once, and not after each change.
    page.evaluate("document.documentElement.style.display = 'none'")
    page.emulate_media(media="print")
    page.set_viewport_size(PAPER)
    page.evaluate("document.documentElement.style.display = ''")


def test_the_sites_address_leads_to_its_first_page(phone, address):
    phone.goto(f"{address}index.html", wait_until="commit")
    phone.wait_for_url(f"{address}{PAGES[0]}.html")
    assert phone.locator("article h1").count() == 1


def test_axe_finds_one_faint_word_among_many_like_it(visit):
    page, _ = visit("book/intro")
    page.evaluate("""document.querySelector("article").innerHTML =
        "<p><b>plain</b></p>".repeat(9) + `<p style="opacity: 0.2"><b>faint</b></p>`""")
    assert serious_faults(page) == [
        (theme, "color-contrast", "<b>faint</b>") for theme in ("light", "dark")
    ]


def test_axe_finds_a_faint_kind_of_token_and_a_link_that_looks_like_text(visit):
    page, _ = visit("book/intro")
    tokens = "".join(f"<span class=faint>{x}</span> " for x in ["=", "word", "x"])
    page.locator("article").evaluate(
        "(article, html) => article.innerHTML = html",
        f"""<style>
        [data-theme=dark] .faint {{ color: #333 }}
        [data-theme=light] #bare {{ color: #004; text-decoration: none }}
        </style>
        <pre><span>plain</span> {tokens}</pre>
        <p>Nothing in this sentence sets <a href="#" id="bare">this</a> apart.</p>""",
    )
    assert [fault[:2] for fault in serious_faults(page)] == [
        ("light", "link-in-text-block"),
        ("dark", "color-contrast"),
    ]


def test_the_results_page_has_every_numbered_result_with_its_chapters_checks(address):
    def read(name):
        html = (SITE / f"book/{name}.html").read_text("utf-8")
        # Listings hold most of a page's tags, and are slow to parse.
        return BeautifulSoup(re.sub(r"(?s)<pre>.*?</pre>", "", html), "html.parser")

    require_page("book/reference/results")
    results = read("reference/results")
    headlines = results.select("#headline-results .netlab-result")
    entries = results.select(".netlab-result")[len(headlines) :]
    kept = [str(int(chapter.name[:2])) for chapter in KEPT_CHAPTERS]
    assert [each.a.text.partition(":")[0] for each in headlines] == [
        f"Theorem {number}"
        for number in ("2.1", "3.1", "4.1", "20.3")
        if number.split(".")[0] in kept
    ]
    assert all(each.select(".netlab-check") for each in headlines)
    for chapter in KEPT_CHAPTERS:
        own = [each for each in entries if chapter.stem in each.a["href"]]
        text = " ".join(each.text for each in own)
        for name in re.findall(r"\\tag\{.*?\}|(?<=> \*\*)\w+ \d+\.\d+", prose(chapter)):
            assert name in text
        checks = ".cell:not(.tag_solution) .netlab-check"
        lines = [x.text for x in read(f"chapters/{chapter.stem}").select(checks)]
        numbered = [x for x in lines if re.match(r"✓ (\(|Theorem |Result )\d+\.\d", x)]
        listed = [x.text for each in own for x in each.select(".netlab-check")]
        assert sorted(listed) == sorted(numbered) != []


def test_checks_and_captions_are_light_on_a_dark_page(visit):
    page, _ = visit("book/chapters/02-erdos-renyi")
    page.evaluate("document.documentElement.dataset.theme = 'dark'")
    for selector in (".netlab-check", "figcaption p"):
        colour = page.locator(selector).first.evaluate("e => getComputedStyle(e).color")
        assert min(map(int, re.findall(r"\d+", colour)[:3])) > 150


@pytest.fixture(scope="module")
def phrases_on_the_site(address):
    """Map each phrase to a file that has it."""
    return {
        phrase: file
        for file in SITE.rglob("*")
        if file.suffix in (".html", ".ipynb", ".js", ".md", ".txt")
        for phrase in PHRASE.findall(file.read_text("utf-8"))
    }


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_homework_can_be_downloaded_and_no_answer_is_on_the_site(
    source, visit, phrases_on_the_site
):
    page, _ = visit(f"book/homework/{source.stem}")
    link = page.locator("a.btn-download-source-button").evaluate("a => a.href")
    released = source.parent.parent / source.name
    assert page.request.get(link).body() == released.read_bytes()

    phrases = PHRASE.findall(source.read_text("utf-8"))
    public = released.read_text("utf-8")
    secrets = [phrase for phrase in phrases if phrase not in public]
    assert len(secrets) > 20
    text = "\n".join(phrases_on_the_site)
    for secret in secrets:
        assert text.find(secret) == -1, [
            file for phrase, file in phrases_on_the_site.items() if secret in phrase
        ]


def test_the_menu_opens_on_a_phone(visit):
    require_page("book/reference/notation")
    page, _ = visit("book/intro")
    page.locator("button.primary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Notation").click()
    page.wait_for_url("**/notation.html")
    assert page.locator("article h1").inner_text().startswith("Notation")


@pytest.mark.parametrize("chapter", KEPT_CHAPTERS, ids=lambda path: path.stem)
def test_figures_are_numbered_by_chapter(chapter, address):
    html = (SITE / f"book/chapters/{chapter.stem}.html").read_text("utf-8")
    figures = re.findall(r"<figure.*?</figure>", html, re.DOTALL)
    assert len(figures) == prose(chapter).count("**Figure.**")
    for count, text in enumerate(figures, 1):
        figure, number = (
            BeautifulSoup(text, "html.parser").figure,
            int(chapter.name[:2]),
        )
        assert figure["id"] == f"figure-{number}-{count}"
        assert figure.figcaption.text.split()[:2] == ["Figure", f"{number}.{count}."]


def test_a_solution_shows_its_output_when_opened_and_clears_the_next_exercise(visit):
    page, _ = visit("book/chapters/17-graphlets")
    solution = page.locator("details:has(.tag_solution)", has_text="serengeti").first
    output = solution.locator(".output.stream")
    gap = """e => e.nextElementSibling.getBoundingClientRect().top
        - e.getBoundingClientRect().bottom"""
    assert not output.is_visible()
    assert solution.evaluate(gap) >= 16
    solution.locator("summary").click()
    assert output.is_visible()
    assert re.search(r"hep-th +0\.33", output.inner_text())
    assert solution.evaluate(gap) >= 16
