"""The links that hold each chain together: a tree over its mentions, and over the phrases that are not printed."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .partition import Partition
from .results import ArticleResult, Judgement, Mention, Span

_JOINING = ("link", "evidence")


class Tie(NamedTuple):
    """Two printed mentions, and the link that joins them, or the first of several if those between are not printed."""

    anaphor: Mention
    antecedent: Mention
    link: Judgement


class _Parent(NamedTuple):
    node: int
    link: Judgement
    depth: int


class LinkForest:
    """`chains` records one link for each anaphor. The others that it took are found again in the link layers.

    Nodes are places in `article.mentions`, and further numbers for other spans. A chain's first mention is its root.
    """

    def __init__(self, article: ArticleResult) -> None:
        self.article, self._mentions = article, article.mentions
        self._nodes = {(each.start, each.end): place for place, each in enumerate(self._mentions)}
        self._unprinted = len(self._mentions)
        for place, mention in enumerate(self._mentions):
            # An annotator may have judged a name or a longer phrase, of which the mention is the scheme's form.
            if (link := article.link_of(mention)) and _overlap(link.mention, mention):
                self._nodes.setdefault(link.mention[1:], place)

    def printed(self, span: Span | Mention) -> Mention | None:
        """The mention that stands for a span which a link cites."""
        node = self._node(span)
        return self._mentions[node] if node < len(self._mentions) else None

    def are_same(self, one: Span | Mention, other: Span | Mention) -> bool:
        return self._node(one) == self._node(other)

    def link_of(self, mention: Mention) -> Judgement | None:
        """Its own link, or else the link by which a later mention joined it to the start of its chain."""
        if link := self.article.link_of(mention):
            return link
        parent = self._parents.get(self._node(mention))
        return parent.link if parent else None

    def path(self, one: Mention, other: Mention) -> list[Judgement]:
        """The links from one mention to the other; none if no recorded links join them."""
        ends = [self._node(one), self._node(other)]
        halves: tuple[list[Judgement], list[Judgement]] = [], []
        while ends[0] != ends[1]:
            parents = [self._parents.get(end) for end in ends]
            depths = [parent.depth if parent else 0 for parent in parents]
            side = depths.index(max(depths))
            if not (parent := parents[side]):
                return []
            halves[side].append(parent.link)
            ends[side] = parent.node
        return halves[0] + halves[1][::-1]

    def ties(self) -> Iterator[Tie]:
        """One for each mention but the first of its chain."""
        for place, mention in enumerate(self._mentions):
            if step := self._parents.get(place):
                above = step.node
                while above >= len(self._mentions):
                    above = self._parents[above].node
                other = self._mentions[above]
                is_antecedent = self._node(step.link.mention) == above
                yield Tie(other, mention, step.link) if is_antecedent else Tie(mention, other, step.link)

    @cached_property
    def _parents(self) -> dict[int, _Parent]:
        neighbours: dict[int, list[tuple[int, Judgement]]] = {}
        for one, other, link in self._edges():
            neighbours.setdefault(one, []).append((other, link))
            neighbours.setdefault(other, []).append((one, link))
        parents: dict[int, _Parent] = {}
        reached: set[int] = set()
        for root in range(len(self._mentions)):
            waiting = [] if root in reached else [(root, 0)]
            reached.add(root)
            for node, depth in waiting:
                for child, link in neighbours.get(node, ()):
                    if child not in reached:
                        reached.add(child)
                        parents[child] = _Parent(node, link, depth + 1)
                        waiting.append((child, depth + 1))
        return parents

    def _edges(self) -> Iterator[tuple[int, int, Judgement]]:
        """Links that close no circle and join no two chains, until every chain is whole."""
        trees, chains = Partition(), {place: each.chain for place, each in enumerate(self._mentions)}
        missing = len(self._mentions) - len(self.article.chains)
        for link in self._links() if missing else ():
            ends = self._node(link.mention), self._node(link.antecedent)
            one, other = map(trees.find, ends)
            known = [chains[root] for root in (one, other) if root in chains]
            if one != other and len(set(known)) < 2:
                trees.join(one, other)
                chains.update((trees.find(one), chain) for chain in known)
                yield *ends, link
                if not (missing := missing - (len(known) == 2)):
                    return

    def _links(self) -> Iterator[Judgement]:
        """Those recorded, then the others of their layers. A later layer has weighed the earlier ones."""
        recorded = self.article.links
        yield from recorded
        used = {link.layer for link in recorded}
        latest_first = self.article.link_layers[::-1]
        for layer in sorted(latest_first, key=lambda layer: layer not in used):
            yield from (each for each in self.article.judgements_of(layer) if each.verdict in _JOINING)

    def _node(self, span: Span | Mention) -> int:
        key = span.start, span.end
        if key not in self._nodes:
            place = self._place_of(*key)
            self._nodes[key] = self._unprinted if place is None else place
            self._unprinted += 1
        return self._nodes[key]

    def _place_of(self, start: int, end: int) -> int | None:
        """A phrase is printed as a mention of its kind with its head, and a name as the mention that it heads."""
        heads = self._heads
        headed = [place for _, place in heads[bisect_left(heads, (start,)) : bisect_left(heads, (end,))]]
        if phrase := self._phrases.get((start, end)):
            fitting = [
                place for place in headed if (self._mentions[place].head[0], self._mentions[place].kind) == phrase
            ]
        else:
            fitting = [
                place for place in headed if self._mentions[place].start <= start < end <= self._mentions[place].end
            ]
        return max(fitting, default=None)

    @cached_property
    def _heads(self) -> list[tuple[int, int]]:
        """A name counts as a head too: `the physician Ida Prowse`."""
        heads = [(each.head[0], place) for place, each in enumerate(self._mentions)]
        names = [(each.min_end - 1, place) for place, each in enumerate(self._mentions) if each.kind == "name"]
        return sorted(heads + names)

    @cached_property
    def _phrases(self) -> dict[tuple[int, int], tuple[int, str]]:
        """The head's offset and the kind of each phrase that annotators had to choose from."""
        article, names = self.article, ("start", "end", "head", "kind")
        layers = [article.shard.layers.get(name) for name in ("extra_mentions", "mentions")]
        return {
            article.span(start, end)[1:]: (article.span(head, head + 1).start, kind)
            for layer in layers
            if layer and layer.columns.keys() >= set(names)
            for start, end, head, kind in zip(*(layer.values(name, article.index) for name in names), strict=True)
        }


def _overlap(one: Span, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end
