"""The table of formats: how each is known, read and answered. The first that knows a file reads it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points

from ..errors import InputError, UsageError, choices_advice
from ..layers.marked import MarkedDocument
from .archives import opened
from .brat import read_brat
from .cluster_lines import read_cluster_lines
from .documents import mail, markdown, office, subtitles, web_page
from .extracted import Extracted
from .in_place import markup_or_plain_file, text_file
from .inputs import Input
from .mention_table import read_mention_table, table_header
from .naming import naming
from .plain import plain_article
from .records import delimited, feeds, json_records, parquet
from .source_file import SourceFile
from .token_files import token_articles, token_format


@dataclass(frozen=True)
class Format:
    """A plug-in offers one under the entry point group `mucoref.formats`. Any function may raise `InputError`."""

    name: str
    recognises: Callable[[Input], bool]
    extract: Callable[[Input], Iterable[Extracted | InputError]] | None = None
    """The articles, and a failure for each that is broken. The response is their text as SGML."""
    read_in_place: Callable[[Input], SourceFile] | None = None
    """For a format that can carry tags, in place of `extract`. The response is the file with tags spliced in."""
    read_key: Callable[[Input], list[MarkedDocument]] | None = None
    """The chains that it holds, if they are not `COREF` tags. A format with nothing else is never an input."""


def _brat_key(source: Input) -> list[MarkedDocument]:
    assert source.path
    path = source.path.with_suffix(".txt")
    with naming(str(path)), opened(path) as stream:
        text = Input(str(path), stream, source.settings, path).text
    return [read_brat(source.text, text, source.name)]


def _mention_table_key(source: Input) -> list[MarkedDocument]:
    if header := table_header(source.text):
        return read_mention_table(source.text, source.name, header)
    advice = "Put the names doc, chain, start, end and text in one row above the mentions."
    raise InputError("broken-table", "The table has no header.", advice)


def _token_articles(source: Input) -> Iterator[Extracted | InputError]:
    columns = token_format(source.text, source.suffix)
    if columns is None:
        raise InputError("broken-columns", "This is neither CoNLL-2012 nor CoNLL-U.", "Leave out reader.format.")
    return token_articles(source.text, source.name, columns)


def _token_key(source: Input) -> list[MarkedDocument]:
    columns = token_format(source.text, source.suffix)
    return columns.read(source.text, source.name, 1) if columns else []


# Those that are streamed come before those that must see the whole text.
_BUILT_IN = (
    Format("pdf", office.is_pdf, office.pdf_articles),
    Format("docx", office.is_office_file, office.docx_articles),
    Format("parquet", parquet.is_parquet, parquet.parquet_articles),
    Format("brat", lambda source: bool(source.path) and source.suffix == ".ann", read_key=_brat_key),
    Format("mentions", lambda source: bool(table_header(source.opening)), read_key=_mention_table_key),
    Format("markdown", markdown.is_markdown, read_in_place=lambda source: text_file(source, markdown.markdown_article)),
    Format(
        "json",
        json_records.is_json,
        json_records.json_articles,
        read_key=lambda source: read_cluster_lines(source.text, source.name),
    ),
    Format("mbox", mail.is_mailbox, mail.mailbox_articles),
    Format("mail", mail.is_message, mail.message_articles),
    Format("subtitles", subtitles.is_subtitles, subtitles.subtitle_articles),
    Format("csv", delimited.is_delimited, delimited.delimited_articles, read_key=_mention_table_key),
    Format("feed", feeds.is_feed, feeds.feed_articles),
    Format(
        "conll", lambda source: bool(token_format(source.text, source.suffix)), _token_articles, read_key=_token_key
    ),
    Format("html", web_page.is_web_page, web_page.page_articles),
    Format("sgml", lambda source: True, read_in_place=markup_or_plain_file),
    Format("text", lambda source: True, read_in_place=lambda source: text_file(source, plain_article)),
)


@cache
def formats() -> tuple[Format, ...]:
    """Plug-ins come first, as any file can pass for plain text."""
    plugged = []
    for point in sorted(entry_points(group="mucoref.formats"), key=lambda point: point.name):
        try:
            plugged.append(format := point.load())
            if not isinstance(format, Format):
                raise TypeError("it is not a Format")
        except Exception as error:
            problem = f"The format '{point.name}' cannot be loaded: {type(error).__name__}: {error}."
            raise UsageError("broken-format", problem, "Mend or uninstall its package.") from error
    return (*plugged, *_BUILT_IN)


def has_plug_ins() -> bool:
    return len(formats()) > len(_BUILT_IN)


def input_format(source: Input) -> Format:
    if source.settings.format:
        return format_named(source.settings.format)
    return next(each for each in formats() if (each.extract or each.read_in_place) and each.recognises(source))


def key_format(source: Input) -> Format:
    return next(each for each in formats() if each.recognises(source))


def in_place_format(suffix: str) -> str:
    """The format of a file that is known to carry its tags in place."""
    return "markdown" if suffix.lower() in markdown.SUFFIXES else "sgml"


def format_named(name: str) -> Format:
    readers = {each.name: each for each in reversed(formats()) if each.extract or each.read_in_place}
    if name not in readers:
        raise UsageError("unknown-format", f"There is no format '{name}'.", choices_advice(name, sorted(readers)))
    return readers[name]
