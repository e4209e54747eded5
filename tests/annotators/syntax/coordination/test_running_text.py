import pytest

import mucoref
from mucoref.annotators.common.schemas.agreement import AGREEMENT
from mucoref.annotators.common.schemas.coordination import COORDINATION
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.syntax.coordination.features import Columns
from mucoref.annotators.syntax.coordination.phrases import find_phrases
from mucoref.annotators.syntax.coordination.usage import PairCounts
from mucoref.annotators.syntax.coordination.words import PhraseWords
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard


def spelled(article, rows):
    forms = article.column(TOKENS, "form")
    return [" ".join(forms[row.start : row.end]) for row in rows]


def chains(text):
    return [[mention.text for mention in chain] for chain in mucoref.resolve(text, pipeline="penn").chains]


@pytest.mark.parametrize(
    ("text", "conjuncts", "expansions"),
    [
        ("The firm sells meat and poultry products.", "meat|poultry", "meat products|poultry products"),
        ("She is its president and chief executive.", "president|chief executive", "its president|its chief executive"),
        (
            "Traders watched wheat, corn and\nbarley prices.",
            "wheat|corn|barley",
            "wheat prices|corn prices|barley prices",
        ),
        (
            "The firm sells meat and poultry products and fruit and vegetable juices.",
            "meat|poultry|fruit|vegetable",
            "meat products|poultry products|fruit juices|vegetable juices",
        ),
        ("The mayor and the police chief met.", "The mayor|the police chief", "The mayor|the police chief"),
    ],
)
def test_conjuncts_carry_their_rebuilt_phrases(annotated, text, conjuncts, expansions):
    article = annotated(text, "coordination")
    rows = article.rows(COORDINATION)
    assert (spelled(article, rows), [row.expansion for row in rows]) == (conjuncts.split("|"), expansions.split("|"))


@pytest.mark.parametrize(
    "text",
    ["", "And", "She sold the farm and moved away.", "Prices rose, and wages fell.", "Harlow and Finch Inc. said so."],
)
def test_other_conjunctions_give_no_rows(annotated, text):
    assert annotated(text, "coordination").rows(COORDINATION) == []


def test_word_pairs_count_only_in_their_own_article():
    texts = ["It sells zorp and blick products.", "It sells zorp and blick products. A zorp product broke."]
    shard = annotate(Shard(list(map(plain_article, texts))), "parse")
    words = PhraseWords(shard, find_phrases(shard))
    counts = PairCounts.of(words)
    with_partner = Columns(words, counts).pairs.reshape(3, -1)[1]
    assert counts.in_article(words.phrase, with_partner)[words.conjunction + 1].tolist() == [0, 1]


def test_mentions_take_the_conjuncts_extents(annotated):
    article = annotated("The firm exports meat and poultry products.", "mentions")
    mentions = article.rows(MENTIONS)
    expansions = dict(zip(spelled(article, mentions), (each.expansion for each in mentions), strict=True))
    assert (expansions["meat"], expansions["poultry"]) == ("meat products", "poultry products")
    assert "meat and poultry products" in expansions


def test_a_rebuilt_phrase_is_an_antecedent():
    assert ["meat", "The meat products"] in chains(
        "The firm sells meat and poultry products. The meat products are frozen."
    )


def test_the_whole_is_the_antecedent_of_they():
    assert ["The mayor and the police chief", "They"] in chains("The mayor and the police chief met. They argued.")


def test_two_roles_of_one_person_stay_singular(annotated):
    article = annotated("The president and chief executive has resigned.", "agreement")
    whole = spelled(article, article.rows(MENTIONS)).index("The president and chief executive")
    weights = article.rows(AGREEMENT)[whole]
    assert weights.singular > weights.plural


@pytest.mark.parametrize("texts", [["Strong demand", "& Poor's Corp."], ["Strong demand\n\n& Poor's Corp."]])
def test_a_conjunction_that_opens_a_sentence_joins_nothing_before_it(texts):
    shard = annotate(Shard(list(map(plain_article, texts))), "parse", "entities")
    assert find_phrases(shard) == []
