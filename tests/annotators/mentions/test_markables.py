import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.coordination import COORDINATION, Conjunct
from mucoref.annotators.common.schemas.entities import ENTITIES
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.common.views.mention_index import MentionIndex
from mucoref.annotators.mentions.markables import RuleMentions
from mucoref.pipeline.layers import TOKENS, Layer


def by_text(article):
    starts, ends = article.column(TOKENS, "start"), article.column(TOKENS, "end")

    def text(start, end):
        return article.text[starts[start] : ends[end - 1]]

    return {
        text(*mention[:2]): (mention, text(*mention[2:4]), text(mention.start, mention.core_end))
        for mention in article.rows(MENTIONS)
    }


@pytest.fixture
def found(annotated):
    return lambda text: by_text(annotated(text, "mentions"))


def test_phrases_nest_and_have_a_minimal_span_and_a_core(found):
    mentions = found("The owner of the mill, who lives in Ohio, sold her shares.")
    assert mentions["The owner of the mill, who lives in Ohio"][1:] == ("owner", "The owner of the mill")
    assert mentions["her"][0].kind == "pronoun"
    assert mentions["her shares"][0].determiner == "possessive"
    assert "Ohio" in mentions and "who" not in mentions


def test_a_phrase_runs_over_its_appositive(found):
    mentions = found("Mr. Adler, the chairman, resigned.")
    assert mentions["Mr. Adler, the chairman"][1:] == ("Adler", "Mr. Adler")
    assert mentions["the chairman"][0].role == "appositive"


def test_a_predicate_leaves_out_its_subject_and_verb(found):
    mention = found("She was a good lawyer.")["a good lawyer"][0]
    assert (mention.role, mention.determiner) == ("predicate", "indefinite")


def test_names_dates_and_sums_are_whole(found):
    mentions = found("Ohio Boiler Corp. paid $4 million on June 12, 1995, and left.")
    kinds = {minimal: mention.kind for mention, minimal, _ in mentions.values()}
    assert kinds == {"Ohio Boiler Corp.": "name", "$4 million": "money", "June 12, 1995": "date"}


def test_a_coordination_and_its_conjuncts_are_marked(found):
    mentions = found("The doctors and the nurses left.")
    assert list(mentions) == ["The doctors and the nurses", "The doctors", "the nurses"]
    assert mentions["The doctors and the nurses"][1] == "doctors and the nurses"


def test_modifiers_and_possessors_are_marked(found):
    mentions = found("The company's steel exports fell.")
    assert mentions["steel"][0].modifier and not mentions["The company"][0].modifier


def test_part_of_a_hyphenated_word_must_also_stand_alone(found):
    assert "Duluth" not in found("A Duluth-based firm closed.")
    assert "Duluth" in found("A Duluth-based firm closed. Nobody in the city of Duluth cared.")


def test_the_coordination_layer_overrules_the_parse(annotated):
    article = annotated("They sell meat and poultry products.", "parse", "entities")
    conjuncts = [Conjunct(2, 3, 2, 6, "meat products"), Conjunct(4, 5, 2, 6, "poultry products")]
    shard = article.shard.plus("coordination", Layer.from_rows(COORDINATION, [conjuncts]))
    [article] = shard.plus("mentions", RuleMentions().annotate(shard))
    expansions = {text: mention.expansion for text, (mention, *_) in by_text(article).items()}
    assert expansions == {
        "They": "",
        "meat and poultry products": "",
        "meat": "meat products",
        "poultry": "poultry products",
    }


def test_the_index_leads_from_a_name_to_the_mention_that_it_heads(annotated):
    article = annotated("Dr. Ida Prowse, a lawyer, met the mayor of Boston.", "mentions")
    mentions = article.rows(MENTIONS)
    index = MentionIndex(mentions)
    assert [mentions[index.row(*name[:2])].name for name in article.rows(ENTITIES)] == [0, 1]
    assert [index.row(*mention[:2]) for mention in mentions] == list(range(len(mentions)))
    assert index.row(article.column(TOKENS, "form").index("met"), len(article.rows(TOKENS))) == -1


WORDS = "the a mill mills Ida Prowse Mr. Acme Corp. 's and or , ( ) \" - of as is named chairman her it $ 5 June 1995 ."


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=30))
def test_any_words_give_well_formed_mentions(annotated, words):
    mentions = annotated(" ".join(words), "chains").rows(MENTIONS)
    spans = [(mention.start, -mention.end) for mention in mentions]
    assert spans == sorted(set(spans))
    for mention in mentions:
        assert mention.start <= mention.min_start < mention.min_end <= mention.core_end <= mention.end
        assert mention.start <= mention.head < mention.end
