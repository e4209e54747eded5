"""Benchmark inputs made from the reference data. No model was trained or chosen on them, the book aside."""

import re
from functools import cache
from itertools import cycle, islice

from mucoref.pipeline.formats.source import read_file
from mucoref.resources.recipes.corpora.coreference import litbank_keys
from mucoref.resources.recipes.corpora.files import data_path


@cache
def articles(pattern):
    paths = sorted(data_path("sgml").glob(pattern))
    return [article.text for path in paths for article in read_file(path, path.name).articles]


def reuters():
    return articles("reuters21578/*.sgm")


def reuters_files(quick):
    return data_path("sgml/reuters21578/reut2-021.sgm" if quick else "sgml/reuters21578")


def stories(count=1000):
    """Reuters stories that have a body."""
    return [each for each in reuters() if "<BODY>" in each.source][:count]


def tables(count=300):
    texts = (each.text for each in reuters())
    return [text for text in texts if len(re.findall(r"\d", text)) > len(text) / 8][:count]


def book(words):
    """Novels' openings, end to end and over again, in paragraphs of five sentences."""
    sentences = [
        each for key in litbank_keys("train") for each in re.split(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])", key.text.text)
    ]
    paragraphs = (" ".join(sentences[start : start + 5]) for start in range(0, len(sentences), 5))
    chosen, length = [], 0
    for paragraph in cycle(paragraphs):
        chosen.append(paragraph)
        if (length := length + len(paragraph.split())) >= words:
            return "\n\n".join(chosen)
    raise AssertionError


def write_files(folder, texts, suffix=".txt"):
    folder.mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / f"{number:05}{suffix}").write_bytes(text.encode())
    return folder


def write_collection(folder, count):
    """So many short articles, a thousand a file, each with an identifier of its own."""
    short = [re.sub("[<&]", " ", each.text) for each in stories(10_000) if len(each.text) < 400]
    documents = (f"<DOC><DOCNO>{n}</DOCNO><TEXT>{text}</TEXT></DOC>\n" for n, text in zip(range(count), cycle(short)))
    return write_files(folder, iter(lambda: "".join(islice(documents, 1000)), ""), ".sgm")
