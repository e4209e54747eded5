import json

import pytest
from playwright.sync_api import expect

import mucoref

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)> \"' &lt; {{ 7 * 7 }}"


@pytest.fixture
def article(story, page):
    page.goto(mucoref.report(story.out, story.key).path.as_uri())
    page.get_by_role("link", name="story").click()
    page.wait_for_load_state()
    return page


def test_hovering_lights_one_chain_and_explains_the_link(article):
    article.locator(".mention", has_text="Ida").nth(1).hover()
    expect(article.locator(".mention.lit")).to_have_text(["Ida"] * 3)
    expect(article.locator(".card")).to_contain_text("repeats/same-word")
    article.locator("h1").hover()
    expect(article.locator(".lit")).to_have_count(0)
    expect(article.locator(".card")).to_be_hidden()
    article.locator("summary", has_text="Una").hover()
    expect(article.locator(".mention.lit")).to_have_text(["Una"] * 2)


def test_the_keyboard_lights_and_follows_a_chain(article):
    idas = article.locator(".mention", has_text="Ida")
    article.locator("nav a").last.focus()
    for key, focused in [("Tab", 0), ("ArrowRight", 1), ("ArrowRight", 2), ("ArrowRight", 0), ("ArrowLeft", 2)]:
        article.keyboard.press(key)
        expect(idas.nth(focused)).to_be_focused()
        expect(article.locator(".mention.lit")).to_have_text(["Ida"] * 3)
    article.keyboard.press("Escape")
    expect(article.locator(".lit")).to_have_count(0)


def test_an_error_leads_to_its_mention_and_shows_its_antecedent(article):
    article.locator(".errors button", has_text="him").click()
    expect(article.locator(".mention.missed")).to_be_focused()
    expect(article.locator(".card")).to_contain_text("Missed link to “Bo”")
    expect(article.locator(".mention.wanted")).to_have_text("Bo")


def test_a_page_follows_the_dark_theme_and_fits_a_phone(article):
    expect(article.locator(".text")).to_have_css("background-color", "rgb(255, 255, 255)")
    article.emulate_media(color_scheme="dark")
    expect(article.locator(".text")).to_have_css("background-color", "rgb(29, 32, 38)")
    article.set_viewport_size({"width": 360, "height": 700})
    assert article.evaluate("document.documentElement.scrollWidth") <= 360
    article.go_back()
    assert article.evaluate("document.documentElement.scrollWidth") <= 360


def test_markup_in_an_article_or_its_name_stays_text(project, add_articles, page):
    doc, text = f"../{HOSTILE}#?%41", f"Ida wrote {HOSTILE} and Ida left."
    add_articles({doc: text})
    key = project.folder / "key.jsonl"
    key.write_text(json.dumps({"doc": doc, "text": text, "clusters": [[[0, 3], [10, 10 + len(HOSTILE)]]]}))
    page.goto(mucoref.report(project.run(), key).path.as_uri())
    assert page.locator("body script, img").count() == 0
    page.get_by_role("link", name=doc).click()
    expect(page.locator("h1")).to_have_text(doc)
    expect(page.locator(".text")).to_have_text(text)
    page.locator(".mention.missed").focus()
    expect(page.locator(".card")).to_contain_text("Missed link")
    assert page.locator("body script, img").count() == 0


def test_the_index_pages_filters_and_sorts(project, add_articles, page):
    add_articles({f"n{number}": "Ida and " * (number + 2) for number in range(108)})
    page.goto(mucoref.report(project.run()).path.as_uri())
    listing = page.locator("#articles")
    links = listing.get_by_role("link")
    expect(links).to_have_count(50)
    for _ in range(2):
        listing.get_by_role("button", name="Next").click()
    expect(listing.locator("output")).to_have_text("101–110 of 110")
    expect(listing.get_by_role("button", name="Next")).to_be_disabled()
    for _ in range(2):
        listing.get_by_role("button", name="Mentions").click()
    expect(links.first).to_have_text("n107")
    listing.get_by_role("searchbox").fill("WROTE")
    expect(links).to_have_text(["b"])


def test_notebook_cells_light_their_own_chains_and_leave_the_notebook_alone(project, add_articles, page):
    add_articles({"odd": f"Ida wrote {HOSTILE} and Ida left."})
    run, notebook = project.run(), project.folder / "notebook.html"
    cells = "".join(run[doc]._repr_html_() for doc in ("odd", "a"))
    notebook.write_text(f'<meta charset="utf-8"><p class="text mention" id="own">Notes</p>{cells}', encoding="utf-8")
    page.goto(notebook.as_uri())
    expect(page.locator(".mucoref .text").first).to_contain_text(HOSTILE)
    page.locator(".mucoref .mention").first.focus()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".mucoref .mention").nth(1)).to_be_focused()
    expect(page.locator(".mention.lit")).to_have_count(2)
    expect(page.locator("#own")).to_have_css("padding", "0px")
