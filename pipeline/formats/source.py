"""Reading one input file, whatever its format, into articles."""

import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..layers.text import ArticleText
from .characters import line_ends, without_surrogates
from .coref_tags import Mark, strip_coref, without_coref
from .decoding import Decoded, decode, unpack
from .detect import choose_dialect, is_web_page
from .dialects import Dialect
from .extracted import Extracted, noting_absent_mentions
from .json_lines import is_json_lines, json_articles
from .limits import MAX_FILE_BYTES, check_file_size
from .naming import at, naming
from .plain import plain_article
from .settings import ReaderSettings
from .sgml import NO_ZONE, Extent, article_extents, identifier_of, no_zone_error, read_article
from .token_files import token_articles, token_format

STANDARD_INPUT = Path("-")
_DEFAULTS = ReaderSettings()


@dataclass(frozen=True, slots=True)
class SourceArticle:
    doc: str
    """The article's own identifier, or else the file's stem."""
    offset: int
    """Where `text.source` starts in the file's `content`."""
    text: ArticleText


@dataclass(frozen=True)
class SourceFile:
    name: str
    articles: list[SourceArticle]
    failures: list[InputError]
    """One for each article that could not be read."""
    encoding: str
    has_bom: bool
    content: str = field(default="", repr=False)
    """The decoded file, less its byte-order mark and its `COREF` tags."""
    tagged: str = field(default="", repr=False)
    """The content with the `COREF` tags that it came with."""
    is_markup: bool = False
    is_xml: bool = False
    is_extracted: bool = False
    """Whether its format cannot carry tags. Then it has no `content`, and each article starts at offset 0."""

    @cached_property
    def marks(self) -> list[Mark]:
        """The file's `COREF` elements. Only asking for them raises `InputError` if they are broken."""
        with naming(self.name):
            return strip_coref(self.tagged)[1]


def read_file(path: Path, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """As `read_source`, from disk or from standard input."""
    with naming(name):
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == STANDARD_INPUT else file_bytes(path)
    return read_source(data, name, settings)


def file_bytes(path: Path) -> bytes:
    """A pipe or a device is refused unopened, since reading it might never end."""
    try:
        size = path.stat().st_size
        if path.is_dir():
            next(path.iterdir(), None)  # Raises the reason why the folder could not be searched.
        if not path.is_file():
            raise InputError("not-a-file", "It is not a regular file.", "Save its content to a file.")
        check_file_size(size)
        return path.read_bytes()
    except OSError as error:
        advice = "Check that it exists and that you may read it."
        raise InputError("unreadable", f"It cannot be opened: {error.strerror}.", advice) from None


def read_source(data: bytes, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """Raises `InputError` if the whole file is unreadable. Every error names the file."""
    path = PurePosixPath(without_surrogates(unpacked_name(name)))
    with naming(name):
        data, is_whole = unpack(data)
        decoded = decode(data, settings.encoding)
    if (extracted := _extract(decoded.text, path, settings)) is not None:
        file = _extracted_file(name, path.stem, decoded, extracted)
    else:
        with naming(name):
            file = _taggable_file(name, path, decoded, settings, is_whole)
    if not is_whole and not file.failures:
        file.failures.append(at(name, _cut_off_gzip()))
    return file


def _extract(content: str, path: PurePosixPath, settings: ReaderSettings) -> list[Extracted | InputError] | None:
    """The articles and failures of a format that cannot carry tags; None for any other."""
    suffix = path.suffix.lower()
    if is_json_lines(content, suffix):
        return list(json_articles(content, str(path), settings))
    if columns := token_format(content, suffix):
        return list(token_articles(content, str(path), columns))
    with naming(str(path)):
        if is_web_page(content, suffix, settings) and without_coref(content) == content:  # A key keeps its markup.
            from .web_page import page_article  # It imports lxml, which most runs never need.

            return [page_article(content, settings)]
    return None


def _extracted_file(name: str, stem: str, decoded: Decoded, results: list[Extracted | InputError]) -> SourceFile:
    found = noting_absent_mentions([each for each in results if isinstance(each, Extracted)])
    articles = [SourceArticle(without_surrogates(doc) or stem, 0, text) for doc, text in found]
    failures = [each for each in results if isinstance(each, InputError)]
    return SourceFile(name, articles, failures, decoded.encoding, decoded.has_bom, is_extracted=True)


def _taggable_file(
    name: str, path: PurePosixPath, decoded: Decoded, settings: ReaderSettings, is_whole: bool
) -> SourceFile:
    tagged, encoding, has_bom = decoded
    content = without_coref(tagged)
    if content != tagged and without_coref(content) != content:
        raise InputError("broken-coref", "A COREF tag stands inside another.", "Mend the tag.")
    dialect = choose_dialect(content, path.suffix.lower(), settings)
    if not is_whole and not (dialect and dialect.article):
        raise _cut_off_gzip()
    if dialect is None:
        articles = [SourceArticle(path.stem, 0, plain_article(content))]
        return SourceFile(name, articles, [], encoding, has_bom, content, tagged)
    articles, failures = _read_markup(content, path.stem, dialect)
    failures = [at(name, failure) for failure in failures]
    return SourceFile(name, articles, failures, encoding, has_bom, content, tagged, True, dialect.is_xml)


def unpacked_name(name: str) -> str:
    """A gzip stands for its content, in name too."""
    return name[: -len(".gz")] if PurePosixPath(name).suffix.lower() == ".gz" else name


def _read_markup(content: str, stem: str, dialect: Dialect) -> tuple[list[SourceArticle], list[InputError]]:
    articles, failures = [], []
    line, counted_to = 1, 0
    for extent in article_extents(content, dialect):
        try:
            articles.append(_read_extent(content, extent, stem, dialect))
        except InputError as error:
            line += line_ends(content, counted_to, extent.start)
            counted_to = extent.start
            identifier = identifier_of(content[extent.start : extent.end], dialect)
            failures.append(at(f"article {identifier or stem}, line {line}", error))
    if not articles and all(failure.code == NO_ZONE for failure in failures):
        raise no_zone_error(content, dialect)
    return articles, failures


def _read_extent(content: str, extent: Extent, stem: str, dialect: Dialect) -> SourceArticle:
    if extent.fault:
        raise InputError("broken-article", f"The article {extent.fault}.", "Restore the missing part, or delete it.")
    identifier, text = read_article(content[extent.start : extent.end], dialect)
    return SourceArticle(identifier or stem, extent.start, text)


def _cut_off_gzip() -> InputError:
    return InputError("broken-gzip", "The gzip is cut off.", "Fetch or pack it again.")
