"""The `plurals` annotator: `they` and `the two firms` for parties that the text has named apart."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import combinations
from math import exp
from typing import NamedTuple

from ...pipeline.layers import CHAINS, Article, ArticleAnnotator
from ...pipeline.layers.answers import PLURALS, REFERENTS, Party
from ...pipeline.shipped import resource
from ..common.anaphora.scene import SCENE, SCENE_EXTRAS, Scene
from ..common.schemas.agreement import AGREEMENT
from ..common.vocabulary.nouns import noun_weights
from ..common.vocabulary.word_lists import word_map
from .common.graph import CHAIN_LINKS
from .common.naming import Wording

MODEL = resource("models/plurals.txt")
_LEAST, _SURE = 0.1, 0.8
_SENTENCES, _MOST_MENTIONS, _MOST_PARTIES = 3, 60, 6
_PAIRS = frozenset({"both", "two", "pair", "couple", "duo"})
_KINDS = ("person", "organization", "place", "thing")
_JOINT = frozenset(
    [
        "both",
        "together",
        "each",
        "other",
        "married",
        "marry",
        "merge",
        "merged",
        "merger",
        "met",
        "meet",
        "agreed",
        "partnership",
        "relationship",
        "divorced",
        "separated",
        "share",
        "shared",
        "joint",
        "jointly",
        "children",
        "son",
        "daughter",
        "sons",
        "daughters",
        "marriage",
        "talks",
        "deal",
        "friends",
    ]
)
_JOINING = frozenset(
    [
        "with",
        "married",
        "marry",
        "marries",
        "met",
        "meet",
        "meets",
        "wed",
        "joined",
        "join",
        "wife",
        "husband",
        "partner",
        "merge",
        "merger",
        "against",
    ]
)


class Option(NamedTuple):
    parties: tuple[int, ...]
    """Rows of `mentions`; none for the reading that the chains give."""
    features: list[str]


class Plurals(ArticleAnnotator):
    """Weighs each pair of recent entities against the chains' own reading, with a log-linear model."""

    writes = PLURALS
    reads = (*SCENE, CHAINS, CHAIN_LINKS, REFERENTS)
    may_read = SCENE_EXTRAS

    def annotate_article(self, article: Article) -> Iterator[Party]:
        choices, weights = Choices(article), _weights()
        for row, options in choices:
            odds = [exp(sum(weights.get(each, 0) for each in option.features)) for option in options]
            best = max(range(1, len(options)), key=odds.__getitem__)
            if (probability := odds[best] / sum(odds)) >= _LEAST:
                for party in options[best].parties:
                    mention = choices.scene.mentions[party]
                    end = mention.core_end if mention.core_end > 0 else mention.end
                    span = choices.scene.mentions[row].span
                    yield Party(*span, mention.start, end, mention.head, choices.name(party), probability)


@cache
def _weights() -> dict[str, float]:
    return {feature: float(weight) for feature, weight in word_map(MODEL).items()}


class Choices:
    """An article's plural mentions, each with its options."""

    def __init__(self, article: Article) -> None:
        self.article, self.scene = article, Scene(article)
        self.syntax, self.printed = self.scene.syntax, article.rows(CHAINS)
        self.agreement = article.rows(AGREEMENT)
        lists = {(each.start, each.end) for each in self.printed if each.kind == "coordination"}
        self.referents = {each.head: each for each in article.rows(REFERENTS) if (each.start, each.end) not in lists}
        links = sorted(article.rows(CHAIN_LINKS), key=lambda link: link.probability)
        self.links = {self.printed[each.mention].start: each for each in links if max(each[:2]) < len(self.printed)}
        self._named = {each.entity for each in self.referents.values() if each.alias}
        self._starts = [mention.start for mention in self.scene.mentions]

    def __iter__(self) -> Iterator[tuple[int, list[Option]]]:
        for row in range(len(self.scene.mentions)):
            form = self._form(row)
            if form and (reading := self._reading(row)) and len(parties := self._parties(row)) > 1:
                cues = self._cues(row)
                own = (form, *reading, *cues, *self._rival(row), f"among {min(len(parties), 4)}")
                pairs = (self._option(row, form, cues, *pair) for pair in combinations(enumerate(parties), 2))
                yield row, [Option((), [f"chains {each}" for each in own]), *pairs]

    def name(self, row: int) -> str:
        mention = self.scene.mentions[row]
        if referent := self.referents.get(mention.head):
            return referent.name
        return self._wording.words(self._wording.description(mention.start, mention.end, mention.head))

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.article)

    def _form(self, row: int) -> str:
        mention, words = self.scene.mentions[row], self.syntax.lower
        if found := self.scene.pronouns.get(row):
            return "they" if found.family == "they" and found.form != "reflexive" else ""
        if mention.head - mention.start > 2 or mention.kind in ("name", "coordination", "date", "money"):
            return ""
        is_pair = words[mention.start] == "both" or (
            words[mention.start] == "the" and words[min(mention.start + 1, mention.head)] in _PAIRS
        )
        return "pair" if is_pair and self.syntax.child(mention.head, ("nmod", "acl", "acl:relcl", "appos")) < 0 else ""

    def _reading(self, row: int) -> list[str]:
        """What the chains make of the mention. Nothing where it only repeats another, or a list names its parties."""
        link = self.links.get(self._starts[row])
        if link is None or self.printed[link.mention].head_token != self.scene.heads[row]:
            return ["unlinked"]
        antecedent = self.printed[link.antecedent]
        other = self.scene.index.headed_by(antecedent.head_token)
        if antecedent.kind == "coordination" or (other >= 0 and self._form(other)):
            return []
        number = "plural" if other >= 0 and self.agreement[other].singular < 0.5 else "singular"
        return [number, f"{number} {self._kind(other)}", f"{number} sure {link.probability >= _SURE}"]

    def _rival(self, row: int) -> list[str]:
        """The nearest plural noun, and the nearest that can act."""
        scene, found = self.scene, dict[bool, int]()
        for other in self._recent(row):
            if self.agreement[other].singular < 0.5 and scene.mentions[other].kind != "coordination":
                found.setdefault(self._kind(other) in _KINDS[:2], scene.sentences[row] - scene.sentences[other])
        if not found:
            return ["no plural"]
        return [
            f"plural {kind} away {min(found.get(acts, 2), 2)}" for acts, kind in ((True, "agent"), (False, "thing"))
        ]

    def _recent(self, row: int) -> Iterator[int]:
        scene, first = self.scene, bisect_left(self._starts, self._starts[row])
        for other in range(first - 1, max(first - _MOST_MENTIONS, 0) - 1, -1):
            if scene.sentences[row] - scene.sentences[other] > _SENTENCES:
                break
            if scene.heads[other] < self._starts[row]:
                yield other

    def _kind(self, row: int) -> str:
        referent = self.referents.get(self.scene.heads[row])
        if referent and referent.type in ("person", "corporation", "place"):
            return referent.type.replace("corporation", "organization")
        return max(_KINDS, key=lambda kind: getattr(self.agreement[row], kind) + (kind == "thing") / 100)

    def _is_named(self, row: int) -> bool:
        referent = self.referents.get(self.scene.heads[row])
        return referent is not None and referent.entity in self._named

    def _entity(self, row: int) -> int:
        referent = self.referents.get(self.scene.heads[row])
        return referent.entity if referent else ~row

    def _parties(self, row: int) -> list[list[int]]:
        """The latest entities that can act, each with its mentions, the latest first."""
        scene, found = self.scene, dict[int, list[int]]()
        for other in self._recent(row):
            mention = scene.mentions[other]
            is_one = mention.kind == "name" or self.agreement[other].singular >= 0.5
            is_speaker = other in scene.pronouns and scene.pronouns[other].family not in ("he", "she", "it")
            refers = mention.kind in ("name", "nominal", "pronoun") and not mention.role
            if refers and is_one and not is_speaker and (self._kind(other) in _KINDS[:2] or self._is_named(other)):
                found.setdefault(self._entity(other), []).append(other)
        return list(found.values())[:_MOST_PARTIES]

    def _cues(self, row: int) -> list[str]:
        head, words = self.scene.heads[row], self.syntax.lower
        near = [*words[head + 1 : head + 6], words[self.syntax.heads[head]]]
        relation = self.scene.relations[row]
        owns_several = relation == "nmod:poss" and self.syntax.tags[self.syntax.heads[head]] == "NNS"
        return [relation.partition(":")[0] + " several" * owns_several, *["joint"] * (not _JOINT.isdisjoint(near))]

    def _option(
        self, row: int, form: str, cues: list[str], later: tuple[int, list[int]], earlier: tuple[int, list[int]]
    ) -> Option:
        scene, parties = self.scene, (earlier[1], later[1])
        kinds = sorted(self._kind(own[0]) for own in parties)
        match = kinds[0] if kinds[0] == kinds[1] else "mixed"
        features = [f"{form} {match}", f"ranks {min(later[0], 2)} {min(earlier[0], 3)}", " ".join(kinds)]
        features += [f"joint {match}"] * ("joint" in cues)
        if form == "pair" and (weights := noun_weights(self.syntax.lower[scene.heads[row]])) and match != "mixed":
            features.append(f"noun fits {getattr(weights, match) > 0.3}")
        for own in parties:
            relations = {scene.relations[each].partition(":")[0] for each in own}
            role = next((each for each in ("nsubj", "obj", "conj", "obl", "nmod") if each in relations), "other")
            features += [
                f"{form} away {scene.sentences[row] - scene.sentences[own[0]]}",
                f"role {role}",
                f"named {self._is_named(own[0])}",
                f"mentions {min(len(own), 3)}",
            ]
        ties = {self._tie(one, other) for one in parties[0][:3] for other in parties[1][:3]}
        features += [f"tie {each}" for each in ties if each] or ["tie none"]
        features += [f"{form} joined {'joint' in cues}"] * ("joined" in ties)
        features.append(f"all named {all(self._is_named(own[0]) for own in parties)}")
        return Option(tuple(own[0] for own in sorted(parties, key=min)), features)

    def _tie(self, one: int, other: int) -> str:
        """How the syntax relates two mentions."""
        syntax, (first, second) = self.syntax, sorted(self.scene.heads[each] for each in (one, other))
        if syntax.sentences[first] != syntax.sentences[second]:
            return "subjects" if syntax.relations[first] == syntax.relations[second] == "nsubj" else ""
        start, above = syntax.start(second), syntax.heads[second]
        if above == first or syntax.heads[first] == second:
            relation = syntax.relations[second if above == first else first]
            return relation if relation in ("conj", "nmod:poss") else "inside"
        if not _JOINING.isdisjoint((syntax.lower[start], syntax.lower[second], syntax.lower[above])):
            return "joined"
        if syntax.relations[first].startswith("nsubj"):
            return "arguments" if syntax.relations[second] in ("obj", "iobj", "obl", "nsubj") else "subject"
        return "sentence"
