import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from mucoref.annotators.common.schemas.parse import PARSE
from mucoref.annotators.common.views.syntax import Syntax
from mucoref.annotators.syntax.parse import Parser, annotator
from mucoref.annotators.syntax.parse.trees import piece_bounds
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import Shard, Strings

STORIES = [
    "The mill closed on Friday. Its owner, a bank in Ohio, said that it had found no buyer.",
    "",
    "Rain fell.",
    "Workers who had been hired in May, and who were promised a bonus, will meet the mayor and her staff next week.",
]


def shard_of(texts):
    return Shard([plain_article(text) for text in texts])


def assert_one_tree_a_sentence(article):
    syntax = Syntax(article)
    roots = syntax.children[-1]
    assert [syntax.sentences[root] for root in roots] == sorted(set(syntax.sentences))
    assert [token for token, relation in enumerate(syntax.relations) if relation == "root"] == roots
    reached = list(roots)
    for token in reached:
        assert all(syntax.sentences[child] == syntax.sentences[token] for child in syntax.children[token])
        reached += syntax.children[token]
    assert sorted(reached) == list(range(len(syntax)))


@pytest.mark.parametrize(
    ("text", "dependent", "relation", "head"),
    [
        ("The baker sold her shop.", "baker", "nsubj", "sold"),
        ("The baker sold her shop.", "her", "nmod:poss", "shop"),
        ("Nora Quist, the chairman of the bank, resigned.", "chairman", "appos", "Nora"),
        ("Nora Quist, the chairman of the bank, resigned.", "Quist", "flat", "Nora"),
        ("Her brother is a pilot.", "is", "cop", "pilot"),
        ("They grow apples and pears.", "pears", "conj", "apples"),
        ("We met the lawyer who wrote the contract.", "wrote", "acl:relcl", "lawyer"),
        ("It is clear that the plan failed.", "It", "expl", "clear"),
        ("The company said it would raise prices.", "raise", "ccomp", "said"),
        ("The steel industry lost money.", "steel", "compound", "industry"),
        ("The firm paid 12 mln dlrs for the plant.", "dlrs", "obj", "paid"),
        ("Brewer buys Dutch bank", "bank", "obj", "buys"),
    ],
)
def test_finds_the_relations_that_coreference_needs(annotated, text, dependent, relation, head):
    syntax = Syntax(annotated(text, "parse"))
    token = syntax.forms.index(dependent)
    assert (syntax.relations[token], syntax.forms[syntax.heads[token]]) == (relation, head)


@pytest.mark.parametrize(
    "text",
    ["Yes", "?", "the cat saw a dog and " * 200, "wheat 1,204 3.5 pct , " * 300, "( " * 250, "東京 🙂 naïve"],
    ids=["word", "mark", "run-on", "table", "brackets", "foreign"],
)
def test_odd_text_still_gets_trees(annotated, text):
    assert_one_tree_a_sentence(annotated(text, "parse"))


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["the", "Bank", "rose", "of", "and", ",", ";", ".", '"', "3.5", "xq"]), max_size=60))
def test_any_words_get_one_tree_a_sentence_even_in_pieces(words):
    tagged = annotate(shard_of([" ".join(words)]), "pos")
    [article] = tagged.plus("parse", Parser(longest_piece=8).annotate(tagged))
    assert_one_tree_a_sentence(article)


@pytest.mark.parametrize("texts", [[], [""]])
def test_no_tokens_give_no_rows(texts):
    assert len(annotate(shard_of(texts), "parse")[PARSE]) == 0


def test_a_tree_depends_on_neither_its_neighbours_nor_the_batch_size(monkeypatch):
    together = [article.rows(PARSE) for article in annotate(shard_of(STORIES * 30), "parse")]
    monkeypatch.setattr(annotator, "BATCH_TOKENS", 5)
    alone = [article.rows(PARSE) for text in STORIES for article in annotate(shard_of([text]), "parse")]
    assert together == alone * 30


def test_later_pieces_hang_from_the_first_root(annotated):
    text = "The old mill closed on Friday; the new plant opened on Monday."
    syntax = Syntax(annotated(text, "parse", settings=["parse.longest_piece=10"]))
    opened = syntax.forms.index("opened")
    assert (syntax.relations[opened], syntax.forms[syntax.heads[opened]]) == ("parataxis", "closed")


def test_cuts_fall_after_the_strongest_punctuation():
    assert piece_bounds(np.array([0, 12]), Strings.of("abc;de,fghij"), 8).tolist() == [0, 4, 12]


@given(st.text("a,;-", min_size=1, max_size=90), st.integers(8, 30))
def test_no_piece_is_empty_or_too_long(marks, longest):
    bounds = piece_bounds(np.array([0, len(marks)]), Strings.of(marks), longest)
    assert (bounds[0], bounds[-1]) == (0, len(marks))
    assert 0 < np.diff(bounds).min() <= np.diff(bounds).max() <= longest


def test_a_piece_must_have_room_for_a_phrase():
    with pytest.raises(ValidationError):
        Parser(longest_piece=1)
