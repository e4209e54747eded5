import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mucoref.annotators.common.schemas.entities import ENTITIES
from mucoref.pipeline.engine.memory import annotate
from mucoref.pipeline.formats.plain import plain_article
from mucoref.pipeline.layers import TOKENS, Shard


def text_of(article, start, end):
    tokens = article.rows(TOKENS)
    return article.text[tokens[start].start : tokens[end - 1].end] if start < end else ""


@pytest.fixture
def names(annotated):
    def find(text):
        article = annotated(text, "entities")
        return [(text_of(article, name.start, name.end), name.type) for name in article.rows(ENTITIES)]

    return find


@pytest.mark.parametrize(
    "company",
    [
        "Tarvell & Sons Inc.",
        "Tarvell, Inc.",
        "Tarvell, Prowse and Co",
        "Orvane Oil and Gas Ltd",
        "Kelvorn (Holdings) Plc",
        "General Dravic Corp",
        "Bank of Corvantia",
        "Office of Inspector General",
        "Halvex Corp of America",
        "Brantico-Lumbrix AG",
    ],
)
def test_a_company_is_one_name(names, company):
    assert names(f"Talks with {company} ended badly.") == [(company, "corporation")]


@pytest.mark.parametrize(
    ("titles", "person"),
    [
        ("Mr.", "Varlowe"),
        ("Deputy Prime Minister", "Ida Prowse"),
        ("Finance Minister", "Miguel de la Orren"),
        ("Secretary of State", "George Halvercott"),
        ("Special Agent in Charge", "Ida Prowse"),
        ("Editor-in-Chief", "Ida Prowse"),
        ("Gen.", "William T. Norcombe Jr."),
        ("Mrs.", "King"),
        ("Señor", "José Orrén"),
        ("Rev.", "Martin Varlowe King Jr."),
        ("", "Laura May"),
        ("", 'William "Bud" Norcombe'),
        ("", "Hau Lung-min"),
    ],
)
def test_titles_stand_outside_the_name(annotated, titles, person):
    article = annotated(f"They met {titles} {person} in the hall.", "entities")
    [name] = article.rows(ENTITIES)
    assert text_of(article, name.title_start, name.start) == titles
    assert (text_of(article, name.start, name.end), name.type) == (person, "person")


def test_an_employer_before_a_title_is_a_name_of_its_own(names):
    found = names("Halvex Corp. Chairman William Norcombe resigned.")
    assert found == [("Halvex Corp.", "corporation"), ("William Norcombe", "person")]


def test_and_parts_whole_names(names):
    found = names("Halvex Corp and Lumbrix Inc sell in Japan and West Germany.")
    assert [text for text, _ in found] == ["Halvex Corp", "Lumbrix Inc", "Japan", "West Germany"]


def test_names_are_found_inside_larger_phrases(names):
    found = names("The Duluth-based firm said Halvex stock prices fell.")
    assert [text for text, _ in found] == ["Duluth", "Halvex"]


def test_dates_nationalities_and_bare_titles_are_no_names(names):
    assert names("On Monday, March 3, the President met Japanese and West German officials.") == []


def test_the_rows_of_a_price_table_are_no_names(names):
    assert names("MAY7 286 up 2 JUL7 271 off 1 MAY7 159 up 3") == []


def test_an_ordinary_word_can_be_a_first_name_at_the_start_of_a_sentence(names):
    assert [text for text, _ in names("Juniper Halvercott won the race.")] == ["Juniper Halvercott"]
    assert [text for text, _ in names("Tiny Halvex won. Halvex Corp is small.")] == ["Halvex", "Halvex Corp"]


def test_angle_brackets_hold_tickers_and_names(names):
    found = names("Halvex Plc <HLVX.L> said it bought <Orvane Mills of Ohio> last year.")
    assert found == [(text, "corporation") for text in ("Halvex Plc", "HLVX.L", "Orvane Mills of Ohio")]


def test_a_short_name_takes_the_type_of_the_long_one(names):
    found = dict(names("Norcombe Industries Inc hired Alice Denver. Norcombe said Denver starts soon."))
    assert (found["Norcombe"], found["Denver"]) == ("corporation", "person")


def test_a_strange_word_alone_is_a_company_unless_it_is_called_he(names):
    assert names("Prices will rise, Corvantia said in a statement.") == [("Corvantia", "corporation")]
    assert names("Later Halvercott said he would go.") == [("Halvercott", "person")]


def test_a_title_word_can_be_a_surname(names):
    assert names("Laura Bishop resigned. Bishop gave no reason.") == [("Laura Bishop", "person"), ("Bishop", "person")]


def test_a_state_stays_a_place_beside_a_company_named_for_it(names):
    assert ("Ohio", "place") in names("Ohio Boiler Corp. will leave Ohio next year.")


WORDS = ["Mr.", "President", "of", "and", "&", "<", ">", "Inc.", "Bank", "Adler", "May", "-", ",", "(", ")", "de", "."]
WORDS += ["Sécretary", "Minister", "for", "King", "Jr.", "I", "U.S.", "the", "'s", "1", "\u0301"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), min_size=1, max_size=4))
def test_an_article_does_not_depend_on_its_neighbours(texts):
    def rows(some):
        return [each.rows(ENTITIES) for each in annotate(Shard(list(map(plain_article, some))), "entities")]

    assert rows(texts) == [rows([text])[0] for text in texts]


def test_an_empty_shard_has_no_names():
    assert len(annotate(Shard([]), "entities")[ENTITIES]) == 0


@pytest.mark.parametrize("surname", ["Park", "Church", "Bay", "Bridge"])
def test_a_surname_that_acts_alone_is_no_place_or_body(names, surname):
    found = names(f"Susan {surname} resigned on Monday. {surname} said she was tired.")
    assert found == [(f"Susan {surname}", "person"), (surname, "person")]


def test_a_park_that_is_named_for_someone_stays_a_place(names):
    assert names("They met in Victoria Park. The Park closes at dusk.")[0] == ("Victoria Park", "place")
