"""The `patterns` annotator."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path

from pydantic import FilePath, field_validator

from ....pipeline.layers import Article, ArticleAnnotator, Link
from ....pipeline.shipped import resource
from ...common.schemas.agreement import AGREEMENT, PLEONASTIC
from ...common.schemas.entities import ENTITIES
from ...common.schemas.mentions import MENTIONS, PATTERNS, Mention
from ...common.views.syntax import SYNTAX
from .checks import asserted, honorific, plural
from .definitions import DEFINED_TERM, defined_terms
from .language import Pattern, Step, load_patterns
from .tree import Tree

SHIPPED_PATTERNS = resource("lexicons/patterns.yaml")


class SyntacticPatterns(ArticleAnnotator):
    """Tries the patterns in order on each mention; the first that matches decides."""

    writes = PATTERNS
    reads = (*SYNTAX, MENTIONS)
    may_read = (ENTITIES, AGREEMENT, PLEONASTIC)

    extra: FilePath | None = None
    """A file of further patterns and words. Its patterns are tried first."""

    @field_validator("extra")
    @classmethod
    def _is_pattern_file(cls, path: Path | None) -> Path | None:
        if path:
            load_patterns(path, SHIPPED_PATTERNS)
        return path

    @cached_property
    def _index(self) -> "_Index":
        """A user's file is read anew for each run, as it may have been edited since the last."""
        return _Index(load_patterns(self.extra, SHIPPED_PATTERNS)) if self.extra else _shipped_index()

    def rule_names(self) -> list[str]:
        rules = [pattern.rule for pattern in self._index.patterns]
        return [*rules, *(f"conjoined {rule}" for rule in rules), DEFINED_TERM]

    def annotate_article(self, article: Article) -> Iterator[Link]:
        tree = Tree(article)
        index = self._index
        empty = set(article.column(PLEONASTIC, "token") if PLEONASTIC in article else ())
        defined = list(defined_terms(tree))
        decided = {link.anaphor for link in defined}
        yield from defined
        yield from _owners(tree)
        for token, row in tree.rows.items():
            mention = tree.mentions[row]
            relation, preposition = tree.relations[token], tree.prepositions.get(token, "none")
            for pattern in index[relation, preposition, mention.kind, mention.role, tree.name_type(mention)]:
                targets = _follow(tree, pattern.steps, token)
                if not targets or mention.span in decided:
                    continue
                if links := list(_links(tree, pattern, token, targets, empty)):
                    decided.update(link.anaphor for link in links)
                    yield from links
                    break


class _Index(dict[tuple[str, ...], list[Pattern]]):
    """The patterns that may start at a word, by its values for `INDEXED`."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self.patterns = patterns

    def __missing__(self, key: tuple[str, ...]) -> list[Pattern]:
        self[key] = [
            pattern
            for pattern in self.patterns
            if all(allowed is None or value in allowed for value, allowed in zip(key, pattern.indexed, strict=True))
        ]
        return self[key]


@cache
def _shipped_index() -> _Index:
    return _Index(load_patterns(SHIPPED_PATTERNS))


def _owners(tree: Tree) -> Iterator[Link]:
    """An owner is never the thing owned."""
    for token, row in tree.rows.items():
        if tree.relations[token] == "nmod:poss" and (owned := tree.mention(tree.heads[token])):
            owner = tree.mentions[row]
            # `He is his own master`, `my better self`
            if owned.start <= owner.start < owned.head and {"own", "self"}.isdisjoint(
                tree.lower[token : owned.head + 1]
            ):
                yield Link(*owner.span, *owned.span, "owner", "veto")


def _follow(tree: Tree, steps: Sequence[Step], start: int) -> list[int]:
    tokens = [start]
    for step in steps:
        tokens, origins = [], tokens
        for origin in origins:
            for reached in step.move(tree, origin):
                for test in step.tests:
                    if not test(tree, reached):
                        break
                else:
                    tokens.append(reached)
        if not tokens:
            break
    return tokens


def _links(tree: Tree, pattern: Pattern, token: int, targets: list[int], empty: set[int]) -> Iterator[Link]:
    for target in targets:
        if target == token or target not in tree.rows or target in empty or tree.tables.holds(token):
            continue
        antecedent = _described(tree, target, token)
        anaphors = _describing(tree, token, antecedent)
        if all(test(tree, anaphors[0], antecedent) for test in pattern.where):
            for anaphor in anaphors:
                rule = pattern.rule if anaphor.head == token else f"conjoined {pattern.rule}"
                evidence = f"'{tree.forms[anaphor.head]}' is said of '{tree.forms[target]}'"
                yield Link(*anaphor.span, *antecedent.span, rule, pattern.verdict, evidence)
            return


def _described(tree: Tree, target: int, token: int) -> Mention:
    """The whole coordination that the target starts, unless an appositive describes just one of its conjuncts."""
    own, whole = tree.mentions[tree.rows[target]], tree.coordinations.get(target)
    if whole is None or whole.start <= token < whole.min_end:
        return own
    if tree.relations[token] == "appos" and not plural(tree, token) and token not in tree.coordinations:
        return next(reversed(_later_conjuncts(tree, whole)), own)
    return whole


def _later_conjuncts(tree: Tree, whole: Mention) -> list[Mention]:
    children = (child for child in tree.children[whole.head] if tree.relations[child] == "conj" and child < whole.end)
    return [mention for child in children if (mention := tree.mention(child))]


def _describing(tree: Tree, token: int, antecedent: Mention) -> list[Mention]:
    """`president and treasurer` and `a poet and a spy` are two descriptions each; `a poet and spy` is one."""
    own, whole = tree.mentions[tree.rows[token]], tree.coordinations.get(token)
    if whole is None or own.kind == "money" or whole.start <= antecedent.head < whole.end:
        return [own]
    later = [conjunct for conjunct in _later_conjuncts(tree, whole) if asserted(tree, conjunct.head)]
    is_group = antecedent.kind == "coordination" or plural(tree, antecedent.head)
    are_offices = own.determiner != "indefinite" and honorific(tree, token)
    if not is_group and own.kind == "nominal" and (are_offices or all(each.determiner != "none" for each in later)):
        return [own, *(each for each in later if each.kind == "nominal")]
    return [whole]
