"""The `chain_links` annotator."""

from collections.abc import Iterator
from typing import Any

from ...pipeline.layers import CHAINS, Article, ArticleAnnotator, Schema, links
from ..common.schemas.mentions import MENTIONS
from ..common.views.mention_index import MentionIndex
from ..common.views.syntax import SYNTAX, Syntax
from .common.graph import CHAIN_LINKS, ChainLink


class ChainLinks(ArticleAnnotator):
    """Gathers the links that hold the chains together. One from a rule, which has no probability, counts as sure."""

    writes = CHAIN_LINKS
    reads = (*SYNTAX, MENTIONS, CHAINS)

    links: tuple[str, ...] = ()
    """The run's link layers."""

    def optional_inputs(self) -> tuple[Schema[Any], ...]:
        return tuple(map(links, self.links))

    def annotate_article(self, article: Article) -> Iterator[ChainLink]:
        printed, mentions = article.rows(CHAINS), article.rows(MENTIONS)
        index, syntax = MentionIndex(mentions), Syntax(article)
        numbers = {(each.head_token, each.kind == "coordination"): row for row, each in enumerate(printed)}
        exact = {(each.start, each.end): row for row, each in enumerate(printed)}

        def number(start: int, end: int) -> int:
            if (start, end) in exact:
                return exact[start, end]
            row = index.row(start, end)
            head = mentions[row].head if row >= 0 else syntax.head_of(start, end)
            is_list = row >= 0 and mentions[row].kind == "coordination"
            return numbers.setdefault((head, is_list), len(printed) + len(numbers))

        cited = {(each.layer, each.link) for each in printed}
        layers = {name: article.shard.layers[name] for name in self.links if links(name) in article}
        used = {name for name, _ in cited} & layers.keys()
        is_scored = any("probability" in layers[name].columns for name in used)
        for name in sorted(used):
            rows, has_scores = article.rows(links(name)), "probability" in layers[name].columns
            scores = layers[name].values("probability", article.index) if has_scores else [1.0] * len(rows)
            for row, (link, score) in enumerate(zip(rows, scores, strict=True)):
                # Beside a model, a rule's link counts only where the chains took it.
                if link.verdict in ("link", "evidence") and (has_scores or not is_scored or (name, row) in cited):
                    one, other = number(*link.anaphor), number(*link.antecedent)
                    if max(one, other) >= len(printed) or printed[one].chain == printed[other].chain:
                        yield ChainLink(one, other, score)
        if not used:  # a `chains` annotator of the user's own
            latest: dict[int, int] = {}
            for row, each in enumerate(printed):
                if each.chain in latest:
                    yield ChainLink(row, latest[each.chain], 1.0)
                latest[each.chain] = row
