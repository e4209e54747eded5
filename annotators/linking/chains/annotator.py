"""The `chains` annotator."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from pydantic import Field

from ....pipeline.layers import CHAINS, Article, ArticleAnnotator, ChainMention, Schema, links
from ....pipeline.partition import Partition
from ...common.schemas.agreement import PLEONASTIC
from ...common.schemas.entities import ALIAS, KEPT_APART, NAMES
from ...common.schemas.linker import LINKER, NEURAL_LINKER
from ...common.schemas.mentions import DESCRIPTIONS, PATTERNS, PRONOUNS, Mention
from .markables import INPUTS, Markables
from .nesting import nested
from .schemes import SCHEMES, SchemeName


class Cause(NamedTuple):
    """The link that brought a mention into its chain."""

    layer: str = ""
    link: int = -1
    rule: str = ""


ADDED = "added"
"""In `links`, stands for every link layer that is not built in."""
_BUILT_IN = {layer.name for layer in (NAMES, PATTERNS, DESCRIPTIONS, PRONOUNS, LINKER, NEURAL_LINKER)}
_NO_CAUSE = Cause()
_link_layer = cache(links)


class Chains(ArticleAnnotator):
    """Joins the links in order of trust, leaving out any that would put both ends of a veto in one chain."""

    writes = CHAINS
    may_read = (*INPUTS, PLEONASTIC)
    reads_links = True

    links: tuple[str, ...] = Field((ADDED, "names", "patterns", "descriptions", "pronouns"), min_length=1)
    """The link layers, most trusted first. `added` stands for the user's own."""
    fallback: tuple[str, ...] = ()
    """The link layers for an article that has none of `links`, because their annotators failed on it."""
    conventions: tuple[str, ...] = ()
    """Rules of `patterns` whose links count even if `links` leaves it out: what MUC marks and no corpus does."""
    scheme: SchemeName = "muc7"
    spans: Literal["core", "full"] = "core"
    """What the MUC schemes print: a phrase up to its head and its `of` phrase, or all of it."""
    singletons: bool = False
    """Whether a mention that is linked to no other is printed, as a chain of one."""

    def optional_inputs(self) -> tuple[Schema[Any], ...]:
        named = self._expanded(self.links + self.fallback)
        named += [layer.name for layer in self.link_layers if self.conventions and layer.name == PATTERNS.name]
        named += [layer.name for layer in self.link_layers if layer.name == NAMES.name]
        return (*INPUTS, *[PLEONASTIC] * self.singletons, *map(_link_layer, dict.fromkeys(named)))

    def cited_rules(self) -> list[tuple[str, Collection[str], Collection[str]]]:
        return [("conventions", self.conventions, [PATTERNS.name])]

    def _expanded(self, names: tuple[str, ...]) -> list[str]:
        named = _BUILT_IN.union(self.links, self.fallback) - {ADDED}
        added = [layer.name for layer in self.link_layers if layer.name not in named]
        return [layer for name in names for layer in (added if name == ADDED else [name])]

    def _layers_for(self, article: Article) -> list[str]:
        present = [_link_layer(name) in article for name in self.links if name != ADDED]
        return self._expanded(self.links + self.fallback if present and not any(present) else self.links)

    def annotate_article(self, article: Article) -> list[ChainMention]:
        markables = Markables(article)
        partition, causes = self._merge(article, markables)
        chains: dict[int, list[int]] = {}
        for number in sorted(causes):
            if self._is_printed(markables, number, causes[number]):
                chains.setdefault(partition.find(number), []).append(number)
        rows = list(self._rows(markables, chains, causes))
        if self.singletons:
            rows += self._singletons(markables, rows)
        return _numbered(nested(rows, may_shrink=not markables.are_given), least=1 if self.singletons else 2)

    def _singletons(self, markables: Markables, printed: list[ChainMention]) -> Iterator[ChainMention]:
        """The mentions that refer, and that neither repeat nor cross a printed one."""
        scheme, article = SCHEMES[self.scheme], markables.article
        taken = {(row.head, row.kind) for row in printed}
        empty = set(article.column(PLEONASTIC, "token") if PLEONASTIC in article else ())
        edges = sorted(edge for row in printed for edge in ((row.start, row.end), (row.end, row.start)))
        for number, mention in enumerate(markables.mentions[: markables.listed]):
            refers = markables.are_given or not (mention.head in empty or scheme.needs_support(mention))
            if refers and (mention.head, mention.kind) not in taken and self._is_printed(markables, number, _NO_CAUSE):
                [row] = self._spans(markables, ~number, [number], {number: _NO_CAUSE})
                inside = edges[bisect_left(edges, (row.start + 1,)) : bisect_left(edges, (row.end,))]
                if all(row.start <= other <= row.end for _, other in inside):
                    yield row

    def _merge(self, article: Article, markables: Markables) -> tuple[Partition, dict[int, Cause]]:
        """The entities, and a cause for each mention that a printed link touches."""
        scheme, partition = SCHEMES[self.scheme], Partition()
        names, added = self._layers_for(article), self._expanded((ADDED,))
        layers = {name: article.rows(schema) for name in names if (schema := _link_layer(name)) in article}
        if scheme.prints_patterns and PATTERNS.name not in layers and PATTERNS in article:
            layers[PATTERNS.name] = [
                link if link.rule in self.conventions else link._replace(verdict="lost")
                for link in article.rows(PATTERNS)
            ]
        causes = _stated_by_user(article, markables, partition)
        for name, rows in layers.items():
            markables.settle(name)
            for link in rows:
                if link.verdict == "veto":
                    partition.separate(*markables.ends_of(link))
        resolved: set[int] = set()  # by an added layer: a second antecedent would fuse two entities
        for name, rows in layers.items():
            for row, link in enumerate(rows):
                if link.verdict in ("veto", "lost"):
                    continue
                anaphor, antecedent = markables.ends_of(link)
                may_refer = anaphor in markables.settled or not scheme.starts_chain(markables.mentions[anaphor])
                if anaphor == antecedent or not may_refer or (anaphor in resolved and name not in added):
                    continue
                if partition.join(anaphor, antecedent) and link.verdict == "link":
                    if name in added and markables.mentions[anaphor].kind != "name":
                        resolved.add(anaphor)
                    causes.setdefault(antecedent, _NO_CAUSE)
                    if causes.get(anaphor, _NO_CAUSE) is _NO_CAUSE:
                        causes[anaphor] = Cause(name, row, link.rule)
        return partition, causes

    def _is_printed(self, markables: Markables, number: int, cause: Cause) -> bool:
        scheme = SCHEMES[self.scheme]
        if markables.are_given:
            return number < markables.listed
        if number in markables.settled:
            return True
        if markables.is_inside_atom(number) or (cause.layer == PATTERNS.name and not scheme.prints_patterns):
            return False
        if number >= markables.listed:
            return scheme.prints_verbs or not markables.is_verb(number)
        return not (scheme.hides and any(hides(markables.mentions[number]) for hides in scheme.hides))

    def _rows(
        self, markables: Markables, chains: dict[int, list[int]], causes: dict[int, Cause]
    ) -> Iterator[ChainMention]:
        scheme = SCHEMES[self.scheme]
        for chain, numbers in chains.items():
            mentions = (markables.mentions[number] for number in numbers)
            if len(numbers) > 1 and (markables.are_given or not all(map(scheme.needs_support, mentions))):
                yield from self._spans(markables, chain, numbers, causes)

    def _spans(
        self, markables: Markables, chain: int, numbers: list[int], causes: dict[int, Cause]
    ) -> Iterator[ChainMention]:
        is_exact, entity_type = SCHEMES[self.scheme].exact_spans, markables.type_of(numbers)
        for number in numbers:
            mention = markables.mentions[number]
            end = _end_with_possessive(mention, markables.tags) if is_exact else self._muc_end(mention)
            chosen = markables.settled.get(number, (mention.start, end))
            start, end = (mention.start, mention.end) if markables.are_given else chosen
            first, last = max(start, mention.min_start), min(end, mention.min_end)
            first, last = (first, last) if first < last else (start, end)
            layer, link, rule = causes[number]
            yield ChainMention(
                start, end, first, last, chain, mention.kind, entity_type, layer, link, rule, mention.head
            )

    def _muc_end(self, mention: Mention) -> int:
        return mention.core_end if self.spans == "core" and mention.core_end >= 0 else mention.end


def _stated_by_user(article: Article, markables: Markables, partition: Partition) -> dict[int, Cause]:
    """Applies the user's aliases, which come before every other link and veto."""
    causes: dict[int, Cause] = {}
    if NAMES not in article or ALIAS not in article.column(NAMES, "rule"):
        return causes
    for row, link in sorted(enumerate(article.rows(NAMES)), key=lambda each: each[1].verdict != "veto"):
        if link.rule == KEPT_APART and link.verdict == "veto":
            partition.separate(*markables.ends_of(link))
        elif link.rule == ALIAS and link.verdict == "link":
            anaphor, antecedent = markables.ends_of(link)
            if anaphor != antecedent and partition.join(anaphor, antecedent):
                causes.setdefault(antecedent, _NO_CAUSE)
                causes[anaphor] = Cause(NAMES.name, row, ALIAS)
    return causes


def _end_with_possessive(mention: Mention, tags: list[str]) -> int:
    owns = mention.end == mention.min_end and tags[mention.end : mention.end + 1] == ["POS"]
    return mention.end + owns


def _numbered(mentions: list[ChainMention], least: int) -> list[ChainMention]:
    """Numbers the chains in order of appearance, less any that nesting left with too few mentions."""
    sizes = Counter(mention.chain for mention in mentions)
    numbers = {chain: number for number, chain in enumerate(chain for chain, size in sizes.items() if size >= least)}
    return [row._replace(chain=numbers[row.chain]) for row in mentions if row.chain in numbers]
