"""The spans that links join, as mentions."""

from functools import cached_property
from itertools import count, repeat
from operator import attrgetter

from ....pipeline.layers import Article, Link
from ...common.schemas.agreement import AGREEMENT
from ...common.schemas.discourse import DATES
from ...common.schemas.entities import ENTITIES
from ...common.schemas.linker import EXTRA_MENTIONS
from ...common.schemas.mentions import GIVEN_COLUMN, MENTIONS, Mention, MentionKind
from ...common.schemas.tags import POS
from ...common.views.agreement import agreements
from ...common.views.mention_index import MentionIndex, mention_index

INPUTS = (POS, ENTITIES, DATES, MENTIONS, EXTRA_MENTIONS, AGREEMENT)
_TYPES = {"person": "person", "organization": "corporation", "place": "place", "thing": ""}
_weights_of_types = attrgetter(*_TYPES)
_SURE = 0.7
_NO_ATOM = (-1, -1, -1)


class Markables:
    """The rows of `mentions`, followed by every other span that a link cites. Any of `INPUTS` may be absent."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self._index = mention_index(article) if MENTIONS in article else MentionIndex([])
        self.mentions = self._index.mentions.copy()
        self.listed = len(self.mentions)
        self.are_given = MENTIONS in article and GIVEN_COLUMN in article.shard[MENTIONS].columns
        self.settled: dict[int, tuple[int, int]] = {}
        """The spans that a linker has chosen for printing."""
        extras = article.rows(EXTRA_MENTIONS) if EXTRA_MENTIONS in article else []
        self._extras = {each[:2]: each for each in extras}
        self._others: dict[tuple[int, int], int] = {}

    def ends_of(self, link: Link) -> tuple[int, int]:
        return self.number(link.start, link.end), self.number(link.antecedent_start, link.antecedent_end)

    def settle(self, name: str) -> None:
        """Takes the spans to print from a link layer, if it has the columns for them."""
        layer = self.article.shard.layers[name]
        for side in ("", "antecedent_") if "printed_start" in layer.columns else ():
            names = (side + column for column in ("start", "end", "printed_start", "printed_end"))
            for start, end, first, last in zip(
                *(layer.values(each, self.article.index) for each in names), strict=True
            ):
                if first >= 0:
                    self.settled[self.number(start, end)] = first, last

    def number(self, start: int, end: int) -> int:
        row = -1 if (start, end) in self._extras else self._index.cited(start, end)
        if row >= 0:
            return row
        if (start, end) not in self._others:
            self._others[start, end] = len(self.mentions)
            self.mentions.append(self._unlisted(start, end))
        return self._others[start, end]

    def is_inside_atom(self, number: int) -> bool:
        """Whether it is only a part of a name or a date."""
        start, end = self.mentions[number][:2]
        atom_start, atom_end, _ = self._atoms.get(start, _NO_ATOM)
        return end <= atom_end and end - start < atom_end - atom_start

    def is_verb(self, number: int) -> bool:
        start, end = self.mentions[number][:2]
        return POS in self.article and end - start == 1 and self.tags[start].startswith("VB")

    def type_of(self, chain: list[int]) -> str:
        """The type of the chain's first typed name, else of the first mention that `agreement` is sure of."""
        names = [self._name_types[name] for number in chain if (name := self.mentions[number].name) >= 0]
        if names:
            return next((each for each in names if each != "other"), "other")
        for number in chain if AGREEMENT in self.article else ():
            if number < self.listed:
                weights = _weights_of_types(agreements(self.article)[number])
                total = max(sum(weights), 1)  # `it` may be anything
                for entity_type, weight in zip(_TYPES.values(), weights, strict=True):
                    if weight >= _SURE * total:
                        return entity_type
        return ""

    def _unlisted(self, start: int, end: int) -> Mention:
        if (start, end) in self._extras:
            extra = self._extras[start, end]
            return Mention(start, end, start, end, extra.head, extra.kind, extra.determiner)  # type: ignore[arg-type]
        atom_start, atom_end, name = self._atoms.get(end - 1, _NO_ATOM)
        if start <= atom_start and end == atom_end:
            return Mention(start, end, atom_start, end, end - 1, "name" if name >= 0 else "date", name=name)
        tag = self.tags[end - 1] if POS in self.article else "NNP"
        kind: MentionKind = "pronoun" if tag.startswith("PRP") else "name" if tag.startswith("NNP") else "nominal"
        return Mention(start, end, start, end, end - 1, kind, "definite")

    @cached_property
    def _atoms(self) -> dict[int, tuple[int, int, int]]:
        """The longest name or date that each token is part of: its start, its end, and its row if it is a name."""
        atoms: list[tuple[int, int, int]] = []
        for schema, rows in ((DATES, repeat(-1)), (ENTITIES, count())):
            if schema in self.article:
                atoms += zip(
                    self.article.column(schema, "start"), self.article.column(schema, "end"), rows, strict=False
                )
        atoms.sort(key=lambda atom: atom[1] - atom[0])
        return {token: atom for atom in atoms for token in range(atom[0], atom[1])}

    @cached_property
    def tags(self) -> list[str]:
        return self.article.column(POS, "tag") if POS in self.article else []

    @cached_property
    def _name_types(self) -> list[str]:
        if ENTITIES in self.article:
            return self.article.column(ENTITIES, "type")
        return [""] * (1 + max(mention.name for mention in self.mentions))
