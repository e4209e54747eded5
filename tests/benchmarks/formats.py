"""What each reader costs beside the default run of the same news, and what a huge file of records costs.

`python formats.py` prints the first table, and `python formats.py 2000` streams a JSON Lines file of 2,000 MB.
"""

import csv
import html
import io
import json
import lzma
import resource
import sys
import tempfile
import textwrap
import time
import zipfile
from email.message import EmailMessage
from itertools import count, cycle
from pathlib import Path

import docx
import pyarrow as pa
import pyarrow.parquet as pq
from printing import percent, print_header, print_row

import mucoref
from mucoref.pipeline.engine.intake import read_files, shards_of
from mucoref.pipeline.formats.folders import find_inputs
from mucoref.pipeline.formats.settings import ReaderSettings
from mucoref.resources.recipes.corpora.files import data_path

ARTICLES = 400
LINKS = "".join(f'<li class="item"><a href="/{number}">Another story, {number}</a></li>' for number in range(60))


def news():
    with lzma.open(data_path("corpora/raw/onestop-news.jsonl.xz")) as lines:
        return [json.loads(line)["text"] for line in lines]


def paragraphs(text, tag="p"):
    return "".join(f"<{tag}>{html.escape(line, False)}</{tag}>\n" for line in text.split("\n") if line)


def table(texts):
    csv.writer(out := io.StringIO()).writerows([("id", "text"), *enumerate(texts)])
    return out.getvalue()


def parquet(texts):
    pq.write_table(pa.table({"id": range(len(texts)), "text": texts}), out := io.BytesIO())
    return out.getvalue()


def mail(text, number):
    message = EmailMessage()
    message["From"], message["Subject"], message["Message-ID"] = "Ida Prowse <i@example.com>", "News", f"<{number}@x>"
    message.set_content(text, cte="quoted-printable")
    return f"From i@example.com Tue May  1 09:00:00 2001\n{message.as_string()}\n"


def markdown(text):
    """A link or a bold word in every thirty."""
    words = text.split(" ")
    words[::60] = (f"[{word}](https://example.com/a)" if word.isalpha() else word for word in words[::60])
    words[30::60] = (f"**{word}**" if word.isalpha() else word for word in words[30::60])
    return " ".join(words)


def subtitles(text):
    cues = (
        f"00:01.000 --> 00:04.000\n<v Speaker {n // 5 % 2}>{line}\n\n" for n, line in enumerate(textwrap.wrap(text))
    )
    return "WEBVTT\n\n" + "".join(cues)


def word_file(text):
    document = docx.Document()
    for line in filter(None, text.split("\n")):
        document.add_paragraph(line)
    document.save(out := io.BytesIO())
    return out.getvalue()


def pdf(text):
    lines = textwrap.wrap(text.encode("ascii", "ignore").decode().translate(dict.fromkeys(b"()\\")), 100)
    stream = "BT /F 9 Tf 10 TL 20 9990 Td " + "".join(f"({line})' " for line in lines) + "ET"
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj 2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 10000]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(stream)}>>stream\n{stream}\nendstream endobj\ntrailer<</Root 1 0 R>>"
    )


def zipped(texts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for number, text in enumerate(texts):
            archive.writestr(f"{number}.txt", text)
    return out.getvalue()


def lines(texts):
    return "".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))


def each(write):
    return lambda texts: list(map(write, texts))


FORMATS = {
    "Plain text": ("txt", list),
    "Plain text in a zip": ("zip", zipped),
    "JSON Lines": ("jsonl", lines),
    "JSON Lines in xz": ("jsonl.xz", lambda texts: lzma.compress(lines(texts).encode(), preset=1)),
    "JSON array": ("json", lambda texts: json.dumps(list(map(json.loads, lines(texts).splitlines())))),
    "CSV": ("csv", table),
    "Parquet": ("parquet", parquet),
    "mbox": ("mbox", lambda texts: "".join(map(mail, texts, count()))),
    "SGML": ("sgm", each(lambda text: f"<DOC><TEXT>{paragraphs(text)}</TEXT></DOC>")),
    "NITF": ("xml", each(lambda text: f"<nitf><body.content>{paragraphs(text)}</body.content></nitf>")),
    "JATS": (
        "xml",
        each(
            lambda text: (
                f"<article><article-meta/><body>{paragraphs(text).replace('. ', '<xref>1</xref>. ')}</body></article>"
            )
        ),
    ),
    "TEI": ("xml", each(lambda text: f"<TEI><text>{paragraphs(text).replace(', ', ',<lb/>')}</text></TEI>")),
    "Markdown": ("md", each(markdown)),
    "WebVTT": ("vtt", each(subtitles)),
    "Web page": (
        "html",
        each(
            lambda text: f"<html><nav>{LINKS}</nav><article>{paragraphs(text)}</article><aside>{LINKS}</aside></html>"
        ),
    ),
    "DOCX": ("docx", each(word_file)),
    "PDF": ("pdf", each(pdf)),
}


def shards(path):
    inputs = find_inputs([path])
    return shards_of(
        read_files(inputs.files, ReaderSettings(), lambda _, error: sys.exit(error), inputs.leaves_out, [])
    )


def reading_cost(suffix, contents):
    """CPU seconds, with the reader's libraries already imported."""
    with tempfile.TemporaryDirectory() as folder:
        for number, content in enumerate(contents if isinstance(contents, list) else [contents]):
            Path(folder, f"{number}.{suffix}").write_bytes(content if isinstance(content, bytes) else content.encode())
        next(shards(Path(folder, f"0.{suffix}")))
        started = time.process_time()
        assert sum(map(len, shards(folder)))
        return time.process_time() - started


def compare_readers():
    texts = news()[:ARTICLES]
    words = sum(len(text.split()) for text in texts)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.jsonl").write_text(lines(texts))
        list(mucoref.resolve_all(texts[:40]))
        started = time.process_time()
        mucoref.run(Path(folder, "a.jsonl"), Path(folder, "run"))
        rest = time.process_time() - started - reading_cost("jsonl", lines(texts))
    print(f"{len(texts)} articles, {words:,} words; the rest of the run takes {rest / words * 1e6:.1f} µs a word.")
    print_header("Reader", "Microseconds a word", "Share of the run, %")
    for name, (suffix, write) in FORMATS.items():
        seconds = reading_cost(suffix, write(texts))
        print_row(name, f"{seconds / words * 1e6:.2f}", percent(seconds / (seconds + rest)))


def write_huge(path, megabytes):
    quoted = cycle([json.dumps(text) for text in news()])
    with path.open("w") as file:
        for number in count():
            if (
                file.write(f'{{"id": "{number}", "text": {next(quoted)}}}\n')
                and number % 999 == 0
                and file.tell() > megabytes * 1e6
            ):
                return


def stream(megabytes):
    with tempfile.TemporaryDirectory() as folder:
        write_huge(path := Path(folder, "a.jsonl"), megabytes)
        started, articles, first = time.process_time(), 0, 0.0
        for shard in shards(path):
            articles, first = articles + len(shard), first or time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
    print_header("Articles", "First shard, CPU s", "All, CPU s", "Peak MB")
    print_row(f"{articles:,}", f"{first:.2f}", f"{time.process_time() - started:.0f}", f"{peak:.0f}")


if __name__ == "__main__":
    stream(int(sys.argv[1])) if sys.argv[1:] else compare_readers()
