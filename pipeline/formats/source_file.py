"""A file once it is read: its articles, its failures, and what its response needs."""

from dataclasses import dataclass, field
from functools import cached_property

from ..errors import InputError
from ..layers.text import ArticleText
from .coref_tags import Mark, strip_coref
from .naming import naming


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
    is_last: bool = True
    """A large file of extracted articles comes in parts, so that it is never in memory as a whole."""
    is_guess: bool = False
    """Whether `encoding` is a guess."""
    share: float = field(default=1.0, compare=False)
    """How much of the file on disk it stands for."""

    @cached_property
    def marks(self) -> list[Mark]:
        """The file's `COREF` elements. Only asking for them raises `InputError` if they are broken."""
        with naming(self.name):
            return strip_coref(self.tagged)[1]
