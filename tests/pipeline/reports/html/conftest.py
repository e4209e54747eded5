import os
import shutil
from xml.sax.saxutils import escape

import pytest
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
KEY = (
    '<COREF ID="1">Ida</COREF> met <COREF ID="2">Bo</COREF> &amp; Una. <COREF ID="3" REF="1">Ida</COREF> thanked '
    '<COREF ID="4" REF="2">him</COREF>.\n<p>\nUna saw <COREF ID="5" REF="3">Ida</COREF> go.'
)


@pytest.fixture
def add_articles(project):
    def add(texts):
        frame = "<DOC><DOCNO>{}</DOCNO><TEXT>{}</TEXT></DOC>\n"
        project.write("more.sgm", "".join(frame.format(escape(doc), escape(text)) for doc, text in texts.items()))

    return add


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


@pytest.fixture
def page(browser):
    """An offline page that fails its test on any script error, dialog or request for anything but a file."""
    context, problems = browser.new_context(offline=True), []
    page = context.new_page()
    page.set_default_timeout(15_000)
    page.on("pageerror", problems.append)
    page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or problems.append(request.url))
    yield page
    context.close()
    assert not problems
