import pytest

from mucoref.annotators.common.schemas.mentions import MENTIONS, PATTERNS
from mucoref.pipeline.errors import MucorefError
from mucoref.pipeline.layers import TOKENS


@pytest.fixture
def pairs(annotated):
    """Each link as the last words of its two minimal spans."""

    def find(text, verdict="link", settings=()):
        article = annotated(text, "patterns", settings=settings)
        forms = article.column(TOKENS, "form")
        words = {mention[:2]: forms[mention.min_end - 1] for mention in article.rows(MENTIONS)}
        return [f"{words[link[:2]]}={words[link[2:4]]}" for link in article.rows(PATTERNS) if link.verdict == verdict]

    return find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ida Prowse, the chairman, resigned on Monday.", "chairman=Prowse"),
        ("Tarvell's president, Bill Jones, resigned.", "Jones=president"),
        ("Ida Prowse, 52, a lawyer, will join the board.", "lawyer=Prowse"),
        ("John Smith, president of Acme, a former worker at Eastern, resigned.", "president=Smith worker=Smith"),
        ("Ida Prowse is chairman and chief executive officer.", "chairman=Prowse officer=Prowse"),
        ("Ida Prowse is the chairman of the board.", "chairman=Prowse"),
        ("Fred Olsen, who is Wilma's husband, left early.", "husband=Olsen"),
        ("Ida Prowse remains chairman.", "chairman=Prowse"),
        ("Tarvell became the largest maker of boilers.", "maker=Tarvell"),
        ("Ida Prowse became a director.", "director=Prowse"),
        ("However, the president of the Brazilian Coffee Institute, Ida Prowse, said so.", "Prowse=president"),
        ("Ida Prowse serves as treasurer of the bank.", "treasurer=Prowse"),
        ("Mary Olsen works as a lawyer.", "lawyer=Olsen"),
        ("He will continue as chairman.", "chairman=He"),
        ("Bill Jones resigned as president.", "president=Jones"),
        ("The board named Ida Prowse president.", "president=Prowse"),
        ("The board hired Bill Jones as treasurer.", "treasurer=Jones"),
        ("They regard the plan as a mistake.", "mistake=plan"),
        ("Mr. Casey succeeds James Barrett as president.", "president=Casey"),
        ("We consider Bill Jones to be an honest man.", "man=Jones"),
        ("Profits climbed to $11 million.", "million=Profits"),
        ("The price rose from $4 to $5.", "5=price"),
        ("It posted a loss of $2 million.", "million=loss"),
        ("It earned $53 million, or 20 cents a share.", "cents=million"),
        ("It paid 23 billion marks (15 billion dollars) for the bank.", "dollars=marks"),
    ],
)
def test_patterns_link(pairs, text, expected):
    assert pairs(text) == expected.split()


def test_conjoined_appositives_each_link(pairs):
    first, second = pairs("Fred Bloggs, president of Acme and former treasurer of Ford, resigned.")
    assert first == "president=Bloggs" and second in ("treasurer=Bloggs", "treasurer=president")


@pytest.mark.parametrize(
    "text",
    [
        "The plant in Duluth, Minn., closed.",
        "Al Bert, 49, resigned.",
        "Ida Prowse is not the chairman.",
        "Ida Prowse may be the next chairman.",
        "If Ida Prowse is the chairman, we will leave.",
        "Ida Prowse wants to become president.",
        "Is Ida Prowse the chairman?",
        "Ida Prowse never served as treasurer.",
        "Profits could climb to $11 million.",
        "There is a problem.",
        "She is in the kitchen.",
    ],
)
def test_lookalikes_and_doubted_identities_do_not(pairs, text):
    assert pairs(text) == pairs(text, "evidence") == []


def test_a_bare_predicate_is_only_evidence(pairs):
    assert pairs("Knowledge is power.") == []
    assert pairs("Knowledge is power.", "evidence") == ["power=Knowledge"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They built a mill called Boreal.", "Boreal=mill"),
        ("York was known as Eboracum.", "Eboracum=York"),
        ("The stream became a river.", "river=stream"),
        ("The wall serves as a warning.", "warning=wall"),
        ("He is a poet and a spy.", "poet=He spy=He"),
    ],
)
def test_loose_forms_are_only_evidence(pairs, text, expected):
    assert pairs(text) == []
    assert pairs(text, "evidence") == expected.split()


def test_a_user_adds_words_and_patterns(pairs, tmp_path):
    extra = tmp_path / "mine.yaml"
    extra.write_text(
        "words: {serve: moonlight}\n"
        "patterns:\n"
        "  - rule: play\n"
        "    path: [{relation: obj}, {go: head, verb: play, is: asserted}, {go: subject}]\n"
    )
    text = "Ida Prowse played the queen. Bill Jones moonlighted as a waiter."
    assert pairs(text) == []
    assert pairs(text, settings=[f"patterns.extra={extra}"]) == ["queen=Prowse", "waiter=Jones"]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("patterns: [{rule: x, path: [{colour: red}, {go: head}]}]", "'colour', which is none of"),
        ("patterns: [{rule: x, path: [{word: a}, {go: up}]}]", "'up', which is none of: head"),
        ("patterns: [{rule: x, path: [{word: '@nope'}, {go: head}]}]", "'@nope'"),
        ("patterns: [{rule: x}]", "patterns.0.path"),
        ("patterns: [", "not a pattern file"),
    ],
)
def test_a_bad_pattern_file_is_refused_with_the_cause(pairs, tmp_path, content, complaint):
    extra = tmp_path / "mine.yaml"
    extra.write_text(content)
    with pytest.raises(MucorefError, match=complaint) as refusal:
        pairs("Hello.", settings=[f"patterns.extra={extra}"])
    assert "mine.yaml" in str(refusal.value)


def test_an_edited_pattern_file_is_read_again(pairs, tmp_path):
    extra, text = tmp_path / "mine.yaml", "Bill Jones moonlighted as a waiter."
    extra.write_text("words: {serve: toil}")
    assert pairs(text, settings=[f"patterns.extra={extra}"]) == []
    extra.write_text("words: {serve: moonlight}")
    assert pairs(text, settings=[f"patterns.extra={extra}"]) == ["waiter=Jones"]
