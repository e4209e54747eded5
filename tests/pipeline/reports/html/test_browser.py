"""Every test runs at 380 and 1280 pixels, in both themes."""

import json
from pathlib import Path

from playwright.sync_api import expect

import mucoref

# Whether each line of the element is on the screen with nothing over it.
IS_IN_SIGHT = """element => [...element.getClientRects()].every(box => [box.top + 3, box.bottom - 3].every(
    y => element.contains(document.elementFromPoint(box.left + box.width / 2, y))))"""
SPILLS = """() => document.documentElement.scrollWidth > innerWidth ||
    [...document.querySelectorAll('.scroll')].some(each => each.scrollWidth > each.clientWidth + 1)"""


def is_wide(page):
    return page.viewport_size["width"] > 760


def chains(page):
    marks = page.locator(".text .mention").evaluate_all(
        "all => all.map(each => [each.dataset.chain, each.textContent])"
    )
    grouped = {}
    for chain, words in marks:
        grouped.setdefault(chain, []).append(words)
    return list(grouped.values())


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, name):
    page.locator(".card").get_by_role("button", name=name).click()


def start_correcting(page):
    page.get_by_role("button", name="Correct the chains").click()
    expect(page.locator("#review")).to_be_visible()


def saved(page, folder):
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_the_card_explains_covers_nothing_jumps_and_closes(visit, page):
    card, zeds = page.locator(".card"), visit("long").filter(has_text="Zed")
    zeds.nth(2).click()
    assert page.locator(".text p", has_text="so Zed left").evaluate(IS_IN_SIGHT)
    assert page.locator(".mention.wanted").first.evaluate(IS_IN_SIGHT)
    expect(card).to_contain_text("Linked to Zed (sentence 27, use 1 of 2). The rule “same-word”")
    expect(card).to_contain_text("Probability 90%")
    expect(card.locator(".why > .code")).to_be_hidden()
    zeds.nth(1).click()
    expect(card.locator("blockquote")).to_have_text("Zed and Ida came.")
    card.get_by_role("button", name="Zed").first.click()
    expect(zeds.first).to_be_focused()
    assert zeds.first.evaluate(IS_IN_SIGHT)
    click(page, "Close the card")
    expect(card).to_be_hidden()
    expect(page.locator(".mention.lit")).to_have_text(["Zed"] * 3)
    press(page, "ArrowLeft", "o")
    expect(zeds.nth(1)).to_be_focused()
    press(page, "Escape")
    expect(page.locator(".lit")).to_have_count(0)
    page.get_by_label("code names").check()
    zeds.nth(1).click()
    expect(card.get_by_text("repeats/same-word, p=0.90")).to_be_visible()
    error = page.locator(".errors li").first
    click(page, "Close the card")
    page.get_by_role("button", name="Skip to the errors").press("Enter")
    assert error.evaluate(IS_IN_SIGHT)
    error.locator("dd button").last.click()
    expect(page.locator(".mention.missed")).to_be_focused()
    expect(card).to_contain_text("Missed link to Zed")
    is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
    expect(card).to_have_css("background-color", "rgb(29, 32, 38)" if is_dark else "rgb(255, 255, 255)")
    assert not page.evaluate(SPILLS)


def test_the_list_follows_the_lit_chain_and_can_be_skipped_to(visit, page):
    mentions = visit("crowd")
    mentions.first.hover()
    expect(page.locator(".mention.lit")).to_have_text(["Namea"] * 2)
    mentions.last.click()
    reason = page.locator(".chains details[open] li.chosen .why")
    expect(reason).to_contain_text("links them.")
    assert reason.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert not is_wide(page) or page.locator("summary.lit").evaluate(IS_IN_SIGHT)
    page.locator("#correct").focus()
    press(page, "Tab", "Enter")
    expect(page.locator(".chains")).to_be_focused()


def test_pages_that_cannot_be_scored_say_so_and_hebrew_runs_from_the_right(site, visit, page):
    visit("hebrew")
    expect(page.locator(".text p")).to_have_css("direction", "rtl")
    visit("other")
    expect(page.locator(".notice")).to_contain_text("the key has other text")
    expect(page.locator(".figures, .errors, .missed")).to_have_count(0)
    visit("quiet")
    expect(page.locator(".legend")).to_contain_text("nothing to score")
    page.goto(site.as_uri())
    page.get_by_role("button", name="MUC F1").click()
    assert page.locator("#articles tbody a").all_inner_texts()[:3:2] == ["long", "mill"]
    assert not page.evaluate(SPILLS)
    page.locator("#articles input").fill("script")
    assert page.locator("body script, img").count() == 0
    page.locator("#articles tbody a").click()
    start_correcting(page)
    page.locator(".mention").last.click()
    expect(page.locator(".text")).to_contain_text("<script>alert(1)</script>")
    assert page.locator("body script, img").count() == 0


def test_back_and_next_keep_to_the_view_of_the_index(site, page):
    page.goto(site.as_uri())
    listing = page.locator("#articles")
    listing.get_by_role("searchbox").fill("Ida and Ida")
    for _ in range(2):
        listing.get_by_role("button", name="Article", exact=False).filter(has_not_text="Save").click()
    listing.get_by_role("button", name="Next").click()
    for way_back in (page.go_back, lambda: page.locator("[rel=index]").click()):
        expect(listing.locator("footer output")).to_have_text("51–55 of 55")
        expect(listing.get_by_role("searchbox")).to_have_value("Ida and Ida")
        listing.get_by_role("link").first.click()
        expect(page.locator("h1")).to_have_text("n4")
        way_back()
    listing.get_by_role("link").first.click()
    expect(page.locator("#place")).to_have_text("51 of 55")
    page.get_by_role("link", name="Next").click()
    expect(page.locator("h1")).to_have_text("n3")


def test_any_name_leads_to_its_stories_and_mentions(news, page):
    page.goto(news.as_uri())
    page.locator("#articles input").fill("nps")
    expect(page.locator("#articles tbody a")).to_have_text(["first", "second"])
    search = page.locator("#entities input")
    search.fill("N.P.S.")
    expect(page.locator(".stories > div > a")).to_have_text(["first", "second"])
    assert not page.evaluate(SPILLS)
    page.locator(".stories li b").get_by_text("it", exact=True).click()
    expect(page.locator(".mention:focus")).to_have_text("it")
    expect(page.locator(".card")).to_contain_text("refers to Norvale Power Systems")
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".mention:focus")).to_contain_text("Norvale")
    page.locator("[rel=index]").click()
    expect(search).to_have_value("N.P.S.")
    search.fill("halvex")
    expect(page.locator(".stories li b")).to_have_text("Halvex Corp.")
    page.locator(".stories li a").click()
    expect(page.locator(".mention.lone:focus")).to_have_text("Halvex Corp.")


def test_chains_are_corrected_by_mouse(visit, page):
    mentions = visit("mill")
    start_correcting(page)
    page.locator("#review").click()
    expect(page.locator(".card")).to_contain_text("Probability 45%")
    assert mentions.last.evaluate(IS_IN_SIGHT)
    click(page, "Move there")
    assert chains(page) == [["Ida", "Ida", "Ida", "Una"], ["Una"]]
    mentions.nth(3).click()
    click(page, "Split from here on")
    assert chains(page) == [["Ida", "Ida"], ["Una"], ["Ida", "Una"]]
    page.locator(".card select").select_option(label="Ida (1)")
    click(page, "Merge the chains")
    click(page, "Move the end a word later")
    assert chains(page) == [["Ida", "Ida", "Ida go", "Una"], ["Una"]]
    click(page, "Drop")
    assert chains(page) == [["Ida", "Ida", "Una"], ["Una"]]
    page.evaluate("""() => {
        const words = document.querySelector('.text p').lastChild, at = words.data.indexOf('him');
        getSelection().setBaseAndExtent(words, at + 1, words, at + 2) }""")
    page.locator(".card", has_text="New mention: him").locator("select").select_option(label="A new chain")
    click(page, "Add to it")
    page.reload()
    expect(page.locator("#review")).to_be_visible()
    assert chains(page) == [["Ida", "Ida", "Una"], ["him"], ["Una"]]
    for _ in range(6):
        page.locator("#undo").click()
    assert chains(page) == [["Ida", "Ida", "Ida"], ["Una", "Una"]]
    expect(page.locator("#undo")).to_be_disabled()


def test_a_key_is_made_by_keyboard_and_saved(site, visit, page, tmp_path):
    visit("mill")
    start_correcting(page)
    press(page, "n", "Delete", "Control+z", "y")
    expect(page.locator("#progress")).to_contain_text("2 links to review")
    press(page, "a", *"bo", "Enter", "End", "Enter")  # the last choice is a new chain
    press(page, "a", *"him", "Enter", "Enter")
    press(page, "[", "]", "m", "End", "Enter", "Control+z")
    assert chains(page) == [["Ida", "Ida", "Ida"], ["Bo", "him"], ["Una", "Una"]]
    page.get_by_label("I have checked this article").press("Space")
    one = saved(page, tmp_path)
    line = json.loads(one.read_text("utf-8"))
    assert [line["text"][start:end] for start, end in line["clusters"][1]] == ["Bo", "him"]
    visit("hebrew")
    start_correcting(page)
    page.get_by_label("I have checked this article").check()
    page.locator("[rel=index]").click()
    expect(page.locator("#progress")).to_have_text("2 checked")
    score = mucoref.score(saved(page, tmp_path), site.parents[1])
    assert [(each.doc, each.counts["muc"]) for each in score.articles] == [
        ("mill", (3, 4, 3, 3)),
        ("hebrew", (1, 1, 1, 1)),
    ]


def test_a_corrected_article_scores_and_trains(news, page, tmp_path):
    run = mucoref.Run(news.parents[1])
    page.goto(news.with_name("pages").joinpath("sample-ferry.html").as_uri())
    start_correcting(page)
    press(page, "n", "Delete")
    key = saved(page, tmp_path)
    score, links = mucoref.score(key, run), len(run["sample-ferry"].mentions) - len(run["sample-ferry"].chains)
    assert (score.counts["muc"], score.warnings) == ((links - 1, links - 1, links - 1, links), [])
    done = mucoref.train(key, tmp_path / "mine.npz")
    assert (done.keys, done.scheme, Path(done.model).is_file()) == (1, "muc7", True)


def test_notebook_cells_light_their_own_chains_and_leave_the_notebook_alone(site, page, tmp_path):
    run, notebook = mucoref.Run(site.parents[1]), tmp_path / "notebook.html"
    cells = "".join(run[doc]._repr_html_() for doc in ("other", "mill"))
    notebook.write_text(f'<meta charset="utf-8"><p class="text mention" id="own">Notes</p>{cells}', encoding="utf-8")
    page.goto(notebook.as_uri())
    page.locator(".mucoref .mention").first.focus()
    press(page, "ArrowRight")
    expect(page.locator(".mucoref .mention").nth(1)).to_be_focused()
    expect(page.locator(".mention.lit")).to_have_count(2)
    expect(page.locator("#own")).to_have_css("padding", "0px")


def test_the_arrows_of_an_edge_share_a_line(visit, page):
    marks = visit("long")
    start_correcting(page)
    marks.first.click()
    for side in ("start", "end"):
        earlier, later = (page.locator(f'.card [name="{side}{step}"]').bounding_box()["y"] for step in (-1, 1))
        assert abs(earlier - later) < 2
