"""Formats that can carry tags. The response is the file itself, with `COREF` tags spliced in."""

from collections.abc import Callable

from ..errors import InputError
from ..layers.text import ArticleText
from .coref_tags import without_coref
from .inputs import Input
from .naming import at
from .plain import plain_article
from .sgml.articles import read_articles
from .sgml.detect import choose_dialect
from .source_file import SourceArticle, SourceFile


def markup_or_plain_file(source: Input) -> SourceFile:
    tagged, encoding, has_bom, _ = source.decoded
    content = _untagged(tagged)
    dialect = choose_dialect(content, source.suffix, source.settings)
    if dialect is None:
        return text_file(source, plain_article)
    if source.cut_off and not dialect.article:
        raise source.cut_off
    articles, failures = read_articles(content, source.stem, dialect)
    failures = [at(source.name, failure) for failure in failures]
    return SourceFile(source.name, articles, failures, encoding, has_bom, content, tagged, True, dialect.is_xml)


def text_file(source: Input, read: Callable[[str], ArticleText]) -> SourceFile:
    """A file that is one article."""
    tagged, encoding, has_bom, _ = source.decoded
    if source.cut_off:
        raise source.cut_off
    content = _untagged(tagged)
    return SourceFile(
        source.name, [SourceArticle(source.stem, 0, read(content))], [], encoding, has_bom, content, tagged
    )


def _untagged(tagged: str) -> str:
    content = without_coref(tagged)
    if content != tagged and without_coref(content) != content:
        raise InputError("broken-coref", "A COREF tag stands inside another.", "Mend the tag.")
    return content
