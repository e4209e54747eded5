"""The annotator contract."""

from abc import abstractmethod
from collections.abc import Collection, Iterable
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from .layer import Layer
from .schema import Schema
from .shard import Article, Shard
from .structure import Link


class Annotator(BaseModel):
    """Writes one layer from the text and the layers that it declares. Its fields are its settings.

    An article's rows may depend on that article alone. The layer's fingerprint covers the annotator's module, the
    modules and libraries that it imports, its settings, and every file named by a `Path` setting or by a module-level
    `Path` constant in those modules. Load models on first use, with `functools.cache`.

    To read links whoever writes them, set `reads_links = True`. `self.link_layers` then holds the schema of every
    link layer in the pipeline that does not depend on this one, in the pipeline's order and each with its `name`:

        for layer in self.link_layers:
            if layer in article:
                links = article.rows(layer)

    They are optional inputs. An override of `optional_inputs` returns those of them that it wants.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    writes: ClassVar[Schema[Any]]
    reads: ClassVar[tuple[Schema[Any], ...]] = ()
    may_read: ClassVar[tuple[Schema[Any], ...]] = ()
    """Layers that it can do without: test with `schema in shard` or `schema in article`."""
    reads_links: ClassVar[bool] = False
    inherits: ClassVar[dict[str, str]] = {}
    """Settings, each with the layer whose value for it holds here too, unless this layer has its own."""
    folder_settings: ClassVar[tuple[str, ...]] = ()
    """Settings of type `str` that may name a folder. As with a `Path`, it is sought from the pipeline file's folder."""

    reads_like: ClassVar[Schema[Any] | None] = None
    """As `reads_links`, for the layers that have this schema's columns. `self.like_layers` holds them."""

    _like_layers: tuple[Schema[Any], ...] = ()

    @property
    def like_layers(self) -> tuple[Schema[Any], ...]:
        return self._like_layers

    @property
    def link_layers(self) -> tuple[Schema[Link], ...]:
        return self._like_layers

    def with_layers(self, layers: Iterable[Schema[Any]]) -> Self:
        """A copy that knows which layers answer its `reads_links` or `reads_like`."""
        copy = self.model_copy()
        copy._like_layers = tuple(layers)
        return copy

    def required_inputs(self) -> tuple[Schema[Any], ...]:
        """Override this, or `optional_inputs`, where settings choose the layers."""
        return self.reads

    def optional_inputs(self) -> tuple[Schema[Any], ...]:
        return tuple(dict.fromkeys(self.may_read + self.like_layers))

    def check(self) -> None:
        """Override this to refuse bad settings, such as a broken word list, before any article is read."""

    def rule_names(self) -> Collection[str] | None:
        """The rules that its links may cite, or None if it does not say."""
        return None

    def cited_rules(self) -> Iterable[tuple[str, Collection[str], Collection[str]]]:
        """Each setting that names rules, with those rules and the layers that should have them."""
        return ()

    def causes(self) -> dict[str, Any]:
        """What the layer depends on beside code and inputs. A `Path` in it stands for the file's content."""
        return self.model_dump()

    def unwatched(self) -> str:
        """Why its causes may change unseen, as a remote service's would. If there is a reason, no layer is reused."""
        return ""

    @abstractmethod
    def annotate(self, shard: Shard) -> Layer: ...


class ArticleAnnotator(Annotator):
    """An annotator that takes one article at a time."""

    @abstractmethod
    def annotate_article(self, article: Article) -> Iterable[tuple[Any, ...]]:
        """The article's rows, of the type that `writes` names."""

    def annotate(self, shard: Shard) -> Layer:
        return Layer.from_rows(self.writes, map(self.annotate_article, shard))
