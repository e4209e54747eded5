"""The named tests that patterns may ask of one word (`is`, `is_not`) or of the two phrases (`where`)."""

import re
from collections.abc import Callable

from ...common.schemas.mentions import Mention
from ...common.schemas.parse import SUBJECTS
from ...common.schemas.tags import PLURAL_TAGS
from ...common.vocabulary.gazetteers import title
from .tree import Tree, verb_forms

_NEGATIONS = frozenset({"not", "n't", "never", "no", "neither", "nor", "hardly", "nothing", "none"})
_DOUBTS = frozenset(
    {"may", "might", "could", "would", "'d", "should", "can", "must", "if", "whether", "unless"}
    | {"maybe", "perhaps", "possibly", "probably", "allegedly", "potentially"}
)
_WISHES = verb_forms(
    ("want", "hope", "wish", "try", "seek", "sought", "aim", "plan", "refuse", "decline", "fail", "expect", "need")
) | {"likely", "unlikely", "supposed", "intends", "intended", "pretends", "pretended"}
_PLURAL_PRONOUNS = frozenset({"we", "us", "they", "them", "these", "those", "themselves", "ourselves"})
_ASIDE, _WORD = re.compile(r"[(<][^()<>]*[)>]"), re.compile(r"\w")
_MOST_STEPS = 4
_LONGEST_CLAUSE = 40


def asserted(tree: Tree, token: int) -> bool:
    """Neither this clause nor one that it completes is negated, doubted, wished for or asked about."""
    for _ in range(_MOST_STEPS):
        if any(_undermines(tree, child) for child in tree.children[token]):
            return False
        relation = tree.relations[token]
        if relation != "xcomp" and (relation != "conj" or tree.child(token, (*SUBJECTS, "aux", "cop")) >= 0):
            break
        token = tree.heads[token]
        if token < 0 or (relation == "xcomp" and tree.lower[token] in _WISHES):
            return False
    return not _is_asked(tree, token)


def _undermines(tree: Tree, token: int) -> bool:
    word = tree.lower[token]
    if word in _NEGATIONS:
        return tree.lower[token + 1 : token + 2] not in (["only"], ["just"])
    if tree.relations[token] in SUBJECTS:
        return tree.lower[tree.start(token)] in _NEGATIONS
    return word in _DOUBTS and tree.relations[token] in ("aux", "mark", "advmod")


def _is_asked(tree: Tree, token: int) -> bool:
    for later in range(token + 1, min(token + _LONGEST_CLAUSE, len(tree))):
        if tree.sentences[later] != tree.sentences[token] or tree.forms[later] in ('"', ":"):
            break
        if tree.forms[later] == "?":
            return True
    return False


def copular(tree: Tree, token: int) -> bool:
    """It follows `be` with no preposition, and the subject is no clause and no empty `it` or `there`."""
    return token not in tree.prepositions and tree.child(token, ("cop",)) >= 0 > tree.child(token, ("expl", "csubj"))


def capitalized(tree: Tree, token: int) -> bool:
    """A capital that only starts the sentence does not count."""
    mention = tree.mention(token)
    if mention and mention.kind in ("name", "date"):
        return True
    return tree.forms[token][0].isupper() and tree.tags[token].startswith("NNP")


def honorific(tree: Tree, token: int) -> bool:
    word = tree.forms[token]
    return bool(title(word) or title(word.removesuffix("s")))


def plural(tree: Tree, token: int) -> bool:
    return tree.tags[token] in PLURAL_TAGS or tree.lower[token] in _PLURAL_PRONOUNS


def acronym(tree: Tree, token: int) -> bool:
    mention = tree.mention(token)
    return bool(mention and mention.end - mention.start == 1 and sum(map(str.isupper, tree.forms[token])) > 1)


def specific(tree: Tree, token: int) -> bool:
    """A name, a pronoun, a person or one definite thing."""
    mention = tree.mention(token)
    if mention is None:
        return False
    is_one_thing = mention.determiner in ("definite", "demonstrative") and not plural(tree, token)
    return mention.kind in ("name", "pronoun") or is_one_thing or person(tree, token)


def person(tree: Tree, token: int) -> bool:
    mention = tree.mention(token)
    return bool(mention and (tree.personhood(mention) or 0) > 0.5)


def coordinated(tree: Tree, token: int) -> bool:
    return token in tree.coordinations


def listed(tree: Tree, token: int) -> bool:
    """It is one of several phrases that a conjunction joins."""
    if tree.child(token, ("cc",)) >= 0:
        return True
    siblings = tree.children[tree.heads[token]] + tree.children[token]
    return any(tree.relations[each] == "conj" and each > token and each in tree.rows for each in siblings)


def same_number(tree: Tree, anaphor: Mention, antecedent: Mention) -> bool:
    if "name" in (anaphor.kind, antecedent.kind) or tree.lower[antecedent.head] == "you":
        return True
    numbers = {each.kind == "coordination" or plural(tree, each.head) for each in (anaphor, antecedent)}
    return len(numbers) == 1


def same_sort(tree: Tree, anaphor: Mention, antecedent: Mention) -> bool:
    """A person is no thing, and an age or a year is no name."""
    if (anaphor.kind == "date") != (antecedent.kind == "date") and "name" in (anaphor.kind, antecedent.kind):
        return False
    one, other = tree.personhood(anaphor), tree.personhood(antecedent)
    return one is None or other is None or abs(one - other) < 0.95


def same_initial(tree: Tree, anaphor: Mention, antecedent: Mention) -> bool:
    """An acronym ends in the other's head and starts with its first word."""
    letters, first = tree.lower[anaphor.head], antecedent.start + (antecedent.determiner != "none")
    return tree.lower[first][0] == letters[0] and tree.lower[antecedent.min_end - 1][0] in letters[1:]


def joined_by_and(tree: Tree, anaphor: Mention, antecedent: Mention) -> bool:
    return tree.lower[antecedent.core_end : anaphor.start] == ["and"]


def side_by_side(tree: Tree, anaphor: Mention, antecedent: Mention) -> bool:
    """Nothing but punctuation and an aside in brackets comes between the first one's core and the second."""
    return not _WORD.search(_ASIDE.sub("", tree.text(antecedent.core_end, anaphor.start)))


WordTest = Callable[[Tree, int], bool]
PairTest = Callable[[Tree, Mention, Mention], bool]
WORD_TESTS: dict[str, WordTest] = {
    test.__name__: test
    for test in (asserted, copular, capitalized, honorific, plural, acronym, specific, person, coordinated, listed)
}
PAIR_TESTS: dict[str, PairTest] = {
    test.__name__: test for test in (same_number, same_sort, same_initial, joined_by_and, side_by_side)
}
