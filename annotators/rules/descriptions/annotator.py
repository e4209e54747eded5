"""The `descriptions` annotator."""

from collections.abc import Iterator

from ....pipeline.layers import SENTENCES, Article, ArticleAnnotator, Link
from ...common.anaphora.referents import Entity, Referents
from ...common.anaphora.scene import Scene
from ...common.schemas.mentions import DESCRIPTIONS, MENTIONS, PATTERNS, Mention
from ...common.views.syntax import SYNTAX, Syntax
from ...common.views.tables import Tables
from ...common.vocabulary.nouns import singular
from .rules import MATCHES, SAME_WORDS, Match, judge
from .wording import Wording, noun_of, proper_modifiers, read_wording

MOST_CANDIDATES = 8
MOST_LOST = 3


class Descriptions(ArticleAnnotator):
    """Links each common noun phrase to the best earlier one with the same head noun that no veto removes."""

    writes = DESCRIPTIONS
    reads = (SENTENCES, *SYNTAX, MENTIONS)
    may_read = (PATTERNS,)

    def rule_names(self) -> list[str]:
        return [match.rule for match in MATCHES]

    def annotate_article(self, article: Article) -> list[Link]:
        scene = Scene(article)
        syntax, mentions, zones = scene.syntax, scene.mentions, scene.zones
        referents, tables = Referents(scene, self.may_read), Tables(syntax)
        links: list[Link] = []
        for group in _sharing_a_noun(syntax, mentions):
            wordings = [
                read_wording(syntax, row, mentions[row], noun, zones[syntax.sentences[noun]] == "headline")
                for row, noun in group
                if not tables.holds(noun)
            ]
            for wording in wordings:
                if names := proper_modifiers(syntax, wording):
                    referents[wording.row].labels = names
            for anaphor, candidates in _with_candidates(wordings):
                links += _resolve(scene, referents, anaphor, candidates)
        return sorted(links, key=lambda link: link.start)


def _with_candidates(wordings: list[Wording]) -> Iterator[tuple[Wording, list[Wording]]]:
    """Each phrase with the few before it, nearest first, and the latest with the same words however far back."""
    latest: dict[frozenset[str], Wording] = {}
    for position, wording in enumerate(wordings):
        if candidates := wordings[max(position - MOST_CANDIDATES, 0) : position][::-1]:
            if (alike := latest.get(wording.parts)) and alike.row < candidates[-1].row:
                candidates.append(alike)
            yield wording, candidates
        latest[wording.parts] = wording


def _sharing_a_noun(syntax: Syntax, mentions: list[Mention]) -> Iterator[list[tuple[int, int]]]:
    """Groups of two or more mentions, each as its row and the position of its noun."""
    groups: dict[str, list[tuple[int, int]]] = {}
    for row, mention in enumerate(mentions):
        if mention.kind in ("nominal", "name"):
            noun = noun_of(syntax, mention)
            word = mention.expansion.rpartition(" ")[2] or syntax.forms[noun]
            groups.setdefault(singular(word), []).append((row, noun))
    for group in groups.values():
        if len(group) > 1 and any(mentions[row].kind == "nominal" for row, _ in group):
            yield group


def _resolve(scene: Scene, referents: Referents, anaphor: Wording, candidates: list[Wording]) -> list[Link]:
    """The link to the surest and then nearest candidate, if any, and the nearest candidates that lost."""
    best: tuple[Match, Wording] | None = None
    lost: list[Link] = []
    for candidate in candidates:
        if anaphor.mention.kind == "name" == candidate.mention.kind:  # two names are for `names` to judge
            break
        verdict = judge(scene.syntax, anaphor, candidate)
        if not isinstance(verdict, str):
            verdict = _conflict(referents[anaphor.row], referents[candidate.row]) or verdict
        if isinstance(verdict, str):
            if len(lost) < MOST_LOST:
                lost.append(scene.link(anaphor.row, candidate.row, verdict, lost=True))
        elif best is None or verdict.rank < best[0].rank:
            best = verdict, candidate
            if verdict is SAME_WORDS or not anaphor.parts:  # nothing further back can be surer
                break
    if best is None:
        return lost
    found, antecedent = best
    referents.join(anaphor.row, antecedent.row)
    evidence = f"both are headed by '{anaphor.noun}'"
    return [scene.link(anaphor.row, antecedent.row, found.rule, evidence), *lost]


def _conflict(one: Entity, other: Entity) -> str:
    """Whether two names are one is for `names` to decide."""
    if one.is_identified and other.is_identified:
        return "each has its own name or value"
    return "modifiers conflict" if one.labels and other.labels and one.labels.isdisjoint(other.labels) else ""
