import pytest

from mucoref.annotators.common.schemas.agreement import AGREEMENT
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.annotators.mentions.agreement import WeightedAgreement
from mucoref.annotators.mentions.agreement.words import head_weights
from mucoref.pipeline.errors import UsageError
from mucoref.pipeline.layers import TOKENS


@pytest.fixture(scope="module")
def weights(annotated):
    def of(text, settings=()):
        """The weights of the mention in square brackets."""
        start, end = text.index("["), text.index("]") - 1
        article = annotated(text.replace("[", "").replace("]", ""), "agreement", settings=settings)
        tokens = article.rows(TOKENS)
        spans = [(tokens[each.start].start, tokens[each.end - 1].end) for each in article.rows(MENTIONS)]
        return article.rows(AGREEMENT)[spans.index((start, end))]

    return of


def noun(word):
    return head_weights("nominal", word, False)


def test_the_papers_examples():
    assert (noun("uncle").male, noun("uncle").person) == (1, 1)
    assert noun("end").person == pytest.approx(0.02, abs=0.01)
    assert noun("committee").singular > noun("committee").plural > 0
    assert noun("chairman").male > noun("chairman").female > 0


@pytest.mark.parametrize("job", ["nurse", "secretary", "engineer", "doctor", "president", "soldier", "CEO", "actor"])
def test_a_job_has_no_gender(job):
    assert noun(job).male == pytest.approx(noun(job).female, abs=0.05)
    assert noun(job).person > 0.8


def test_unlisted_nouns_go_by_their_endings():
    assert noun("zorbwoman").female == noun("zorbologist").person == 1
    assert noun("zorb").thing > noun("zorb").person > 0


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        ("[She] left.", {"female", "singular", "person"}),
        ("[The sisters] left.", {"female", "plural", "person"}),
        ("[One of the sisters] left.", {"female", "singular", "person"}),
        ("[Mrs. John Adler] left.", {"female", "singular", "person"}),
        ("[Chairman Mary Adler] left.", {"female", "singular", "person"}),
        ("[Thomas Adler] left.", {"male", "singular", "person"}),
        ("[Tarvell Corp.] grew.", {"neuter", "singular", "organization"}),
        ("[The airline] grew.", {"neuter", "singular", "organization"}),
        ("[The committee] are divided.", {"neuter", "plural", "organization"}),
        ("[Canada] is cold.", {"neuter", "singular", "place"}),
        ("[The chairman and chief executive] said nothing.", {"male", "singular", "person"}),
        ("[The mill and the boiler] failed.", {"neuter", "plural", "thing"}),
    ],
)
def test_likeliest_readings(weights, text, likeliest):
    found = weights(text)._asdict()
    groups = (("male", "female", "neuter"), ("singular", "plural"), ("person", "organization", "place", "thing"))
    assert {max(group, key=found.get) for group in groups} == likeliest


@pytest.mark.parametrize(
    "text", ["[The mother and father] left.", "[The president and the treasurer] left.", "[Mary and John] left."]
)
def test_two_people_are_plural(weights, text):
    assert weights(text)[3:5] == (0, 1)


@pytest.mark.parametrize(
    "text", ["[Dr. Zorbik Adler] left.", "[President Taylor] left.", "Dr. Ann Thomas came. [Thomas] said so."]
)
def test_a_person_of_unknown_gender(weights, text):
    assert weights(text)[:6] == (0.5, 0.5, 0, 1, 0, 1)


def test_an_organization_may_be_they(weights):
    assert 0 < weights("[Tarvell Corp.] grew.").plural < 1


def test_empty_article(annotated):
    assert annotated("", "agreement").rows(AGREEMENT) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_user_list_overrides(weights, tmp_path, encoding):
    path = tmp_path / "words.txt"
    lines = ["# ours", "", "Barge, harbor crane: female thing", "THOMAS: Female", "Tarvell: plural", "agent: thing"]
    path.write_text("\r\n".join(lines), encoding)
    settings = [f"agreement.words={path}"]
    assert weights("[The barge] sank.", settings) == (0, 1, 0, 1, 0, 0, 0, 0, 1, "user")
    assert weights("[The river barges] sank.", settings)[:5] == (0, 1, 0, 0, 1)
    assert weights("[The harbor crane] fell.", settings).female == 1
    assert weights("[The crane] fell.", settings).source != "user"
    assert weights("[Thomas Adler] left.", settings).female == 1
    assert weights("[Mr. Thomas Adler] left.", settings).male == 1
    assert weights("[Tarvell Corp.] grew.", settings)[3:5] == (0, 1)
    assert weights("[The agent] crashed.", settings)[:3] == (0, 0, 1)


@pytest.mark.parametrize(
    ("line", "fault"),
    [("barge female", "colon"), ("barge:", "colon"), ("barge: femal", "'femal'"), ("barge: female=2", "0 to 1")],
)
def test_bad_user_list(tmp_path, line, fault):
    path = tmp_path / "words.txt"
    path.write_text(f"tug: thing\n{line}\n")
    with pytest.raises(UsageError, match=rf"words\.txt, line 2.*{fault}"):
        WeightedAgreement(words=path).check()


def test_missing_user_list(tmp_path):
    with pytest.raises(UsageError, match=r"absent\.txt"):
        WeightedAgreement(words=tmp_path / "absent.txt").check()
