import json
import os
import shutil
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from playwright.sync_api import sync_playwright

import mucoref

HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)> \"' &lt; {{ 7 * 7 }}"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
KEY = (
    '<COREF ID="1">Ida</COREF> met <COREF ID="2">Bo</COREF> &amp; Una. <COREF ID="3" REF="1">Ida</COREF> thanked '
    '<COREF ID="4" REF="2">him</COREF>.\n<p>\nUna saw <COREF ID="5" REF="3">Ida</COREF> go.'
)


def sgml(texts):
    frame = "<DOC><DOCNO>{}</DOCNO><TEXT>{}</TEXT></DOC>\n"
    return "".join(frame.format(escape(doc), escape(text)) for doc, text in texts.items())


@pytest.fixture
def add_articles(project):
    return lambda texts: project.write("more.sgm", sgml(texts))


@pytest.fixture
def story(project):
    """The run links each Ida and each Una. The key has the Idas, and Bo with `him`."""
    frame = "<DOC>\n<DOCNO>story</DOCNO>\n<TXT>\n<p>\n{}\n</TXT>\n</DOC>\n"
    project.write("story.sgm", frame.format("Ida met Bo &amp; Una. Ida thanked him.\n<p>\nUna saw Ida go."))
    project.key = project.folder / "key.sgm"
    project.key.write_text(frame.format(KEY))
    project.run()
    return project


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("MUCOREF_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        pytest.skip("The report's pages are not tested: install Chromium, or name one in MUCOREF_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(params=[(1280, "light"), (1280, "dark"), (380, "light"), (380, "dark")], ids=str)
def page(browser, request):
    """An offline page that fails its test on any script error, dialog or request for anything but a file."""
    width, theme = request.param
    context = browser.new_context(offline=True, viewport={"width": width, "height": 720}, color_scheme=theme)
    problems = []
    page = context.new_page()
    page.set_default_timeout(15_000)
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url))
    yield page
    context.close()
    assert not problems


MILL = "Ida met Bo at the old mill 😀. Ida thanked him.\n\nUna saw Ida go, and Una left."
FILLER = "\n\n".join(f"this is line {number} of a long tale, in which nothing happens." for number in range(25))
TEXTS = {
    "mill": MILL,
    "long": f"Zed and Ida came.\n\n{FILLER}\n\nso Zed left, and Ida left with Zed.\n\n{FILLER}",
    "crowd": " ".join(f"Name{letter} saw Name{letter}." for letter in "abcdefghijklmnopqrstuvwxyz"),
    "hebrew": "שלום Ida עולם Ida.",
    "quiet": "nothing happens.",
    "other": "Ida met Ida.",
    f"../{HOSTILE}#?%41": f"Ida wrote {HOSTILE} and Ida left.",
    **{f"n{number}": "Ida and " * (number + 2) for number in range(55)},
}
KEYS = {
    "mill": (MILL, [[[0, 3], [30, 33], [56, 59]], [[8, 10], [42, 45]]]),
    "long": (TEXTS["long"], [[[0, 3], [8, 11]]]),
    "quiet": (TEXTS["quiet"], []),
    "other": ("Una met Una.", [[[0, 3], [8, 11]]]),
    f"../{HOSTILE}#?%41": (f"Ida wrote {HOSTILE} and Ida left.", [[[0, 3], [10, 10 + len(HOSTILE)]]]),
}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One scored report for the browser's tests. Repeated capitalized words corefer, and `Una` is the least sure."""
    folder = tmp_path_factory.mktemp("site")
    toy = Path(__file__).parents[2].joinpath("toy_annotators.py").read_text()
    toy = toy.replace('links("repeats")', 'Schema("repeats", ScoredLink)').replace("Link(token,", "ScoredLink(token,")
    toy = toy.replace('"same-word"', '"same-word", probability=0.45 if form == "Una" else 0.9')
    (folder / "toy.py").write_text(f"from mucoref.pipeline.layers import Schema, ScoredLink\n{toy}")
    layers = {"sentences": "Paragraphs", "tokens": "Words", "repeats": "Repeats", "chains": "Groups"}
    (folder / "toy.yaml").write_text(json.dumps({"layers": {name: f"toy.py:{each}" for name, each in layers.items()}}))
    (folder / "articles.sgm").write_text(sgml(TEXTS), "utf-8")
    keys = (json.dumps({"doc": doc, "text": text, "clusters": clusters}) for doc, (text, clusters) in KEYS.items())
    (folder / "key.jsonl").write_text("\n".join(keys))
    run = mucoref.run(folder / "articles.sgm", folder / "run", pipeline=folder / "toy.yaml")
    return mucoref.report(run, folder / "key.jsonl").path


@pytest.fixture(scope="session")
def news(tmp_path_factory):
    """The samples under the rules, with a firm that two stories name late and one that is named once."""
    folder = tmp_path_factory.mktemp("news")
    shutil.copytree(Path(mucoref.__file__).parent / "resources/samples/articles", folder / "articles")
    opening = "The weather was mild for the season, and the roads into the town were open again after a long week.\n\n"
    (folder / "articles/first.txt").write_text(f"{opening}Norvale Power Systems Inc. (NPS) said it would expand.")
    (folder / "articles/second.txt").write_text(f"{opening}Norvale Power Systems sued Halvex Corp. over a patent.")
    return mucoref.report(mucoref.run(folder / "articles", folder / "run", pipeline="penn")).path


@pytest.fixture
def visit(site, page):
    def open_page(doc):
        page.goto(site.with_name("pages").joinpath(f"{doc}.html").as_uri())
        return page.locator(".text .mention")

    return open_page
