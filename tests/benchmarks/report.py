"""What a report costs to build and to open: 10,000 copies of the sample articles, and one very long article."""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from measuring import MUCOREF, cost_of
from playwright.sync_api import sync_playwright
from printing import print_header, print_row

import mucoref

SAMPLES = Path(mucoref.__file__).parent / "resources/samples"
ARTICLES, BOOK_COPIES = 10_000, 1_500
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
SEARCHED = """() => {
    const input = document.querySelector('#entities input'), start = performance.now();
    input.value = 'okafor';
    input.dispatchEvent(new Event('input'));
    return performance.now() - start }"""


def renamed(sample, number):
    """Each copy gets people and firms of its own, as a real folder has many."""
    ending = str(number).translate(str.maketrans("0123456789", "abdeiklmno"))
    return re.sub(r"(Tarnwick|Okafor|Corrow|Lindqvist)\b", rf"\g<1>{ending}", sample).replace("sample-", f"{number}-")


def write_inputs(folder):
    for name in ("articles", "keys"):
        samples = [path.read_text() for path in sorted((SAMPLES / name).iterdir())]
        copies = (renamed(samples[n % len(samples)], n) for n in range(ARTICLES))
        (folder / f"{name}.sgm").write_text("".join(copies))
    texts = [article.text for article in mucoref.run(SAMPLES / "articles", folder / "samples")]
    (folder / "book.txt").write_text("\n\n".join(texts * BOOK_COPIES))


def seconds_to_open_and_search(path):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(path.as_uri())
        opened = page.evaluate(PAINTED) / 1000
        return f"{opened:.2f}", f"{page.evaluate(SEARCHED) / 1000:.2f}" if path.name == "index.html" else ""


def main(folder):
    write_inputs(folder)
    print_header("Input", "Words", "Build, CPU s", "Memory, MB", "On disk, MB", "Page", "Opens in, s", "Search, s")
    for title, source, options, page in [
        (f"{ARTICLES:,} articles", "articles.sgm", [], "index.html"),
        ("The same with keys", "articles.sgm", ["--key", folder / "keys.sgm"], "index.html"),
        ("One article", "book.txt", [], "pages/book.html"),
    ]:
        run = folder / Path(source).stem
        if not run.exists():
            cost_of(MUCOREF, "run", folder / source, "--out", run)
        shutil.rmtree(run / "report", ignore_errors=True)
        cost = cost_of(MUCOREF, "report", run, *options)
        size = sum(path.stat().st_size for path in (run / "report").rglob("*.*")) / 2**20
        built = f"{mucoref.Run(run).summary['words']:,}", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}", f"{size:.0f}"
        print_row(title, *built, page, *seconds_to_open_and_search(run / "report" / page))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
