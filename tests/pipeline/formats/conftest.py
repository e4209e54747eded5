import gzip

import pytest

from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.pipeline.formats.source import read_source

SAVINGS = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "padded": lambda text: f"\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture(params=SAVINGS)
def saved(request):
    """Turns a text into bytes, in each of the ways in which files are saved."""
    return SAVINGS[request.param]


@pytest.fixture(scope="session")
def read():
    def read_content(content, name, **reader):
        return read_source(content if isinstance(content, bytes) else content.encode(), name, ReaderSettings(**reader))

    return read_content


@pytest.fixture(scope="session")
def prose(read):
    """Each article as `doc|paragraph|...`, as annotators read it; a headline has `#` before it. Nothing may fail."""

    def prose_of(content, name, **reader):
        file = read(content, name, **reader)
        assert file.failures == []
        return [
            "|".join(
                [each.doc]
                + [
                    "#" * (zone == "headline") + " ".join(each.text.reading(start, end).split())
                    for start, end, zone in each.text.paragraphs
                ]
            )
            for each in file.articles
        ]

    return prose_of
