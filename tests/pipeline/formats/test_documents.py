import gc
import io
import sys
from email.message import EmailMessage

import docx
import pytest
from docx.oxml import OxmlElement

import mucoref
from mucoref.pipeline.errors import InputError

MARKDOWN = """---
date: 2001-05-01
title: She
---
Barn *sold*
===========

**Greta Holm** sold [her barn](https://example.com/her_(it) "She") to `it` Orr &amp; Co, see www.example.com/she.
_She_ left![it](it.png) for a\\_b_c.[^1]

```
she = it
```

    she = it

> 1. She said
>    that <kbd>it</kbd><b>she</b> won [again][it].

| She | `it` |
|---|---|
| it | it sold |

<div>She</div>

[it]: https://example.com/she
"""


def speakers(article):
    return [(name, " ".join(article.text.text[start:end].split())) for start, end, name in article.text.speakers]


def test_of_markdown_the_prose_alone_is_read(prose, read, saved):
    assert prose(saved(MARKDOWN), "a.md") == [
        "a|#Barn sold|Greta Holm sold her barn to Orr & Co, see . She left for a_b_c.|She said that she won again."
        "|She|it|it sold"
    ]
    assert read(saved(MARKDOWN), "a.md").articles[0].text.date == "2001-05-01"


def test_resolved_markdown_keeps_its_markup_and_its_code(tmp_path):
    page = "**Greta Holm** sold [her barn](https://example.com/her). *She* ran `she`.\n\n```\nprint(her)\n```\n"
    (tmp_path / "a.md").write_text(page)
    run = mucoref.run(tmp_path / "a.md", tmp_path / "run")
    assert run["a"].resolved == page.replace("[her", "[Greta Holm's").replace("*She*", "*Greta Holm*")
    assert '**<COREF ID="1">Greta Holm</COREF>**' in (tmp_path / "run/response/a.md").read_text()
    assert mucoref.score(tmp_path / "run/response", run).articles


def message(body="I sold the café.", subtype="plain", **options):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = '"Holm, Greta" <g@example.com>', "Café sold"
    mail["Date"], mail["Message-ID"] = "Tue, 01 May 2001 09:00:00 +0100", "<m1@example.com>"
    mail.set_content(body, subtype, **options)
    return mail


@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-2", "mac-roman"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
def test_a_mail_is_its_subject_its_sender_and_its_decoded_body(read, prose, saved, cte, charset):
    data = saved(message(cte=cte, charset=charset).as_string())
    assert prose(data, "a") == ["m1@example.com|#Café sold|Greta Holm:|I sold the café."]
    [article] = read(data, "a").articles
    assert (article.text.date, speakers(article)) == ("2001-05-01", [("Greta Holm", "I sold the café.")])


def test_a_mail_is_read_once_and_without_its_attachments(prose):
    mail = message()
    mail.add_alternative("<p>I sold the café.</p>", subtype="html")
    mail.add_attachment("It burned.", filename="a.txt")
    assert prose(mail.as_bytes(), "a.eml") == prose(message().as_bytes(), "a.eml")


def test_a_mail_in_html_keeps_its_quoting(read):
    mail = message("<div>I won.</div><div>Piet wrote:</div><blockquote>I<br>lost.</blockquote>", "html")
    assert read(mail.as_bytes(), "a").articles[0].text.text.endswith("I won.\n\nPiet wrote:\n\n> I\n> lost.")


def test_a_memo_stays_plain_text(read):
    assert not read("From: Greta Holm\nTo: Piet Varga\n\nI won.", "a.txt").is_extracted


def test_a_mailbox_has_an_article_for_each_message(prose, saved):
    one = "From g@example.com Tue May  1 09:00:00 2001\nFrom: Greta <g@example.com>\n\nI won.\n\n>From {} on.\n\n"
    assert prose(saved(one.format("now") + one.format("then")), "a") == [
        f"a|Greta:|I won.|From {day} on." for day in ("now", "then")
    ]


VTT = """WEBVTT - a talk

NOTE She is not here.

intro
00:01.000 --> 00:04.000 align:start
<v.loud Greta Holm>I <i>sold</i>

00:04.000 --> 00:05.000
<v Greta Holm>Orr &amp; Co.</v> <v Piet>I won.
"""
SRT = """1
00:00:01,000 --> 00:00:04,000
{\\an8}Greta Holm: I <i>sold</i>

2
00:00:04,000 --> 00:00:05,000
Orr & Co.
3
00:00:05,000 --> 00:00:06,000
- Piet: I won.
"""


@pytest.mark.parametrize("content", [VTT, SRT])
def test_subtitles_are_turns(read, prose, saved, content):
    assert prose(saved(content), "a") == ["a|Greta Holm:|I sold Orr & Co.|Piet:|I won."]
    assert speakers(read(saved(content), "a").articles[0]) == [("Greta Holm", "I sold Orr & Co."), ("Piet", "I won.")]


def test_dashes_in_subtitles_part_unknown_speakers(read):
    [article] = read("1\n00:00:01,000 --> 00:00:04,000\n- I won.\n- I lost.\n", "a.srt").articles
    assert speakers(article) == [("", "I won."), ("", "I lost.")]


def word_file():
    document = docx.Document()
    document.add_heading("Barn sold")
    paragraph = document.add_paragraph("Greta sold ")
    for change, words in (("w:del", "his"), ("w:ins", "her")):
        run = paragraph.add_run(words).element
        run.addprevious(tracked := OxmlElement(change))
        tracked.append(run)
    paragraph.add_run(" barn.")
    document.add_table(1, 1).cell(0, 0).text = "It burned."
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_docx_is_read_as_it_stands_with_its_changes_accepted(prose):
    assert prose(word_file(), "a") == ["a|#Barn sold|Greta sold her barn.|It burned."]


def test_many_docx_files_do_not_pile_up_in_memory(read):
    def packages():
        return sum(type(each) is docx.package.Package for each in gc.get_objects())

    data = word_file()
    gc.collect()
    gc.disable()
    try:
        before = packages()
        for _ in range(4):
            read(data, "a")
        assert packages() <= before + 1
    finally:
        gc.enable()


def pdf(*pages):
    """A page is its lines; one with none holds a drawing."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids["]
    for lines in pages:
        objects[1] += f"{len(objects) + 1} 0 R "
        font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]{font}/Contents {len(objects) + 2} 0 R>>")
        text = "BT /F 12 Tf 14 TL 50 750 Td " + "".join(f"({line})' " for line in lines) + "ET"
        stream = text if lines else "0 0 99 99 re f"
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    objects[1] += "]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def test_a_pdf_runs_on_over_line_ends_and_pages(prose):
    data = pdf(
        ["Barn News", "Greta Holm sold her com-", "pany, and said that", "1"], ["Barn News", "she was glad.", "2"]
    )
    assert prose(data, "a") == ["a|Greta Holm sold her company, and said that she was glad."]


def test_a_scanned_pdf_is_a_failure_and_a_scanned_page_is_named(read, caplog):
    with pytest.raises(InputError, match=r"^a\.pdf: .*scanned"):
        read(pdf([]), "a.pdf")
    assert read(pdf(["It sold."], []), "a.pdf").articles
    assert caplog.messages == ["a.pdf: These pages are pictures with no text, and are not read: 2."]


@pytest.mark.parametrize(("library", "make"), [("docx", word_file), ("pypdfium2", pdf)])
def test_without_the_extra_the_message_says_what_to_install(read, monkeypatch, library, make):
    data = make()
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(InputError, match=r"pip install '\.\[documents\]'"):
        read(data, "a")


STORY = [f"Greta Holm sold barn number {number} on Monday, after many long years of work." for number in range(16)]
PARAGRAPHS = [f"<p>{sentence}</p>" for sentence in STORY]
COMMENTS = '<div id="comments"><p>What a shame that is, and I had always meant to go and see it.</p></div>'


@pytest.mark.parametrize("count", [3, len(STORY)])
@pytest.mark.parametrize(
    "frame",
    [
        '<h1>Sold</h1><article class="post tag-social-media comments-open">{0}{1}</article>',
        "<article><header><h1>Sold</h1>{0}</header>{1}</article>",
        "<main><article>{0}</article><article>{1}</article></main>",
        '<h1>Sold</h1><div class="content with-sidebar">{0}{1}</div>',
    ],
)
def test_a_page_gives_its_whole_story_and_no_comment(prose, frame, count):
    page = f"<!DOCTYPE html><title>Sold</title>{frame.format(PARAGRAPHS[0], ''.join(PARAGRAPHS[1:count]))}{COMMENTS}"
    assert prose(page, "a") == ["|".join(["a", "#Sold", *STORY[:count]])]


def test_a_page_that_a_script_writes_is_a_failure(read):
    with pytest.raises(InputError, match=r"^a: .*no story.*script"):
        read('<!DOCTYPE html><title>Sold</title><div id="app"></div><script>go()</script>', "a")


def test_no_paragraph_of_markdown_is_lost_to_a_nul_or_a_bar(prose):
    page = "Greta sold the barn on Monday.\0\n\n| Greta \\| Piet |\n|---|\n"
    assert prose(page, "a.md") == ["a|Greta sold the barn on Monday.|Greta | Piet"]


@pytest.mark.parametrize("cte", ["base64", "quoted-printable"])
def test_padded_lines_hide_nothing_in_a_mail(prose, cte):
    mail = message("I sold the café. " * 9, cte=cte).as_string()
    assert prose(mail.replace("\n", " \n"), "a.eml") == prose(mail, "a.eml")


CODE = "she = it\n\n    print(her)"
AROUND_CODE = "<p>Greta Holm wrote a program for her barn, which she had bought.</p>{}<p>She ran it for years.</p>"


@pytest.mark.parametrize(
    "block",
    [
        f"<pre><code>{CODE}</code></pre>",
        f'<div class="highlight"><pre><span>{CODE}</span></pre></div>',
        f'<pre lang="python">{CODE}</pre>',
    ],
)
@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.html", "<html><body><article>{}</article></body></html>"),
        ("a.csv", 'text\n"{}"'),
        ("a.eml", "From: a@example.com\nContent-Type: text/html\n\n{}"),
    ],
)
def test_a_block_of_code_in_html_stays_and_is_not_annotated(read, prose, block, name, frame):
    content = frame.format(AROUND_CODE.format(block.replace('"', "'")))
    assert CODE in read(content, name).articles[0].text.text
    assert prose(content, name)[0].endswith("she had bought.|She ran it for years.")


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("a.html", "<html><body><article>{}</article></body></html>"),
        ("a.csv", 'text\n"{}"'),
        ("a.eml", "From: Bo <a@example.com>\nContent-Type: text/html\n\n{}"),
    ],
)
def test_inline_code_in_html_stays_and_is_not_annotated(read, prose, name, frame):
    content = frame.format(AROUND_CODE.format("<p>She typed <code>del <b>her</b></code>, then <code>it</code>.</p>"))
    text = read(content, name).articles[0].text
    assert "She typed del her, then it.\n" in text.text
    assert "|She typed , then .|" in " ".join(prose(content, name)[0].split())
    assert all(each.end == len(text.text) for each in text.speakers)


def test_preformatted_prose_is_annotated(prose):
    assert "|She left.|" in prose("text\n" + AROUND_CODE.format("<pre>She left.</pre>"), "a.csv")[0]


def test_fenced_code_in_plain_text_is_not_annotated(prose, saved):
    text = f"Bo wrote:\n```python\n{CODE}\n```\nHe ran it.\n\n```\nHe left."
    assert prose(saved(text), "a.txt") == ["a|Bo wrote:|He ran it.|```|He left."]
