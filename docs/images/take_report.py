"""Retakes report.png from the sample articles. It needs `chromium` on the PATH."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import mucoref

SAMPLES = Path(mucoref.__file__).parent / "resources/samples"

with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    index, _ = mucoref.report(mucoref.run(SAMPLES / "articles", Path(scratch, "demo")), SAMPLES / "keys")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1200, "height": 640}, device_scale_factor=1.5)
    page.goto((index.parent / "pages/sample-tarnwick.html").as_uri())
    page.locator(".mention").get_by_text("the company", exact=True).click()
    page.evaluate("scrollTo(0, 0)")
    page.screenshot(path=Path(__file__).with_name("report.png"))
