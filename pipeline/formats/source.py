"""Reading one input file, whatever its format, into articles."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..layers.text import ArticleText
from .characters import line_ends, without_surrogates
from .coref_tags import Mark, strip_coref, without_coref
from .decoding import decode, unpack
from .detect import choose_dialect
from .dialects import Dialect
from .limits import check_file_size
from .plain import plain_article
from .settings import ReaderSettings
from .sgml import NO_ZONE, Extent, article_extents, identifier_of, no_zone_error, read_article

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
    content: str = field(repr=False)
    """The decoded file, less its byte-order mark and its `COREF` tags."""
    tagged: str = field(repr=False)
    """The content with the `COREF` tags that it came with."""
    is_markup: bool
    is_xml: bool

    @cached_property
    def marks(self) -> list[Mark]:
        """The file's `COREF` elements. Only asking for them raises `InputError` if they are broken."""
        with _naming(self.name):
            return strip_coref(self.tagged)[1]


def read_file(path: Path, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """As `read_source`, from disk. A pipe or a device is refused unopened, since reading it might never end."""
    with _naming(name):
        try:
            size = path.stat().st_size
            if path.is_dir():
                next(path.iterdir(), None)  # Raises the reason why the folder could not be searched.
            if not path.is_file():
                raise InputError("not-a-file", "It is not a regular file.", "Save its content to a file.")
            check_file_size(size)
            data = path.read_bytes()
        except OSError as error:
            advice = "Check that it exists and that you may read it."
            raise InputError("unreadable", f"It cannot be opened: {error.strerror}.", advice) from None
    return read_source(data, name, settings)


def read_source(data: bytes, name: str, settings: ReaderSettings = _DEFAULTS) -> SourceFile:
    """Raises `InputError` if the whole file is unreadable. Every error names the file."""
    path = PurePosixPath(without_surrogates(unpacked_name(name)))
    with _naming(name):
        data, is_whole = unpack(data)
        tagged, encoding, has_bom = decode(data, settings.encoding)
        content = without_coref(tagged)
        dialect = choose_dialect(content, path.suffix.lower(), settings)
        if not is_whole and not (dialect and dialect.article):
            raise _cut_off_gzip()
        failures: list[InputError] = []
        if dialect is None:
            articles = [SourceArticle(path.stem, 0, plain_article(content))]
        else:
            articles, failures = _read_markup(content, path.stem, dialect)
        if not is_whole and not failures:
            failures.append(_cut_off_gzip())
    failures = [_at(name, failure) for failure in failures]
    is_xml = dialect is not None and dialect.is_xml
    return SourceFile(name, articles, failures, encoding, has_bom, content, tagged, dialect is not None, is_xml)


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
            failures.append(_at(f"article {identifier or stem}, line {line}", error))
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


def _at(place: str, error: InputError) -> InputError:
    return InputError(error.code, f"{without_surrogates(place)}: {error.problem}", error.advice)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _at(name, error) from None
