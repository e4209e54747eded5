import pytest

from mucoref.annotators.answers.referents.cards import name_spelling
from mucoref.annotators.answers.referents.countries import national_body

TOKYO = "TOKYO, May 4 - The Finance Ministry will sell a mill."
PARIS = "PARIS, May 4 - The Finance Ministry will buy a ferry."
WASHINGTON = ["WASHINGTON, May 4 - The Treasury will sell a mill."] * 4


def rows(run, word):
    return {each.name: len(each.documents) for each in run.entities if word in each.name}


@pytest.mark.parametrize(
    ("text", "country"),
    [
        (PARIS, "France"),
        ("OSAKA, May 4 - The Finance Ministry will buy a ferry.", "Japan"),
        ("Prices rose in Norway. The Finance Ministry will buy a ferry.", "Norway"),
        ("Prices rose in Japan. The Finance Ministry will buy a ferry.", "Japan"),
        ("TOKYO, May 4 - Peru's Finance Ministry will buy a ferry.", "Peru"),
        ("LIMA, May 4 - Japan's Finance Ministry will buy a ferry.", "Japan"),
        ("OSLO, May 4 - The Finance Ministry will buy a ferry from Japan.", "Norway"),
        (
            "OSLO, May 4 - Japan is short of ships. Japanese yards are full. The Finance Ministry in Tokyo agrees.",
            "Japan",
        ),
    ],
)
def test_a_ministry_has_a_row_for_each_country(run, text, country):
    apart = {"Finance Ministry (Japan)": 1, f"Finance Ministry ({country})": 1}
    assert rows(run(TOKYO, text), "Ministry") == ({"Finance Ministry": 2} if country == "Japan" else apart)


def test_a_name_with_its_country_joins_the_bare_one_and_needs_no_brackets(run):
    found = rows(
        run(TOKYO, "The French Finance Ministry hired.", "The French Finance Ministry paid.", PARIS), "Ministry"
    )
    assert found == {"Finance Ministry (Japan)": 1, "French Finance Ministry": 3}


@pytest.mark.parametrize(("japanese", "expected"), [(4, {"(Japan)": 5}), (2, {"(Japan)": 2, "": 1})])
def test_a_name_without_a_country_joins_only_a_far_commoner_body(run, japanese, expected):
    found = rows(run(*[TOKYO] * japanese, PARIS, "The Finance Ministry hired."), "Ministry")
    assert found == {f"Finance Ministry {key}".strip(): count for key, count in {**expected, "(France)": 1}.items()}


@pytest.mark.parametrize(
    ("text", "is_british"),
    [
        ("LONDON, May 4 - The Treasury will buy a ferry.", True),
        ("LONDON, May 4 - The Treasury will buy a ferry, a U.S. official said.", False),
        ("Britain's Treasury will buy a ferry, a U.S. official said.", True),
        ("The Treasury will buy a ferry from Britain.", False),
        ("LONDON, May 4 - The Treasury will buy a ferry from Norway or Peru.", False),
    ],
)
def test_weak_evidence_does_not_split_a_body_that_is_known_abroad(run, text, is_british):
    apart = {"Treasury (United States)": 4, "Treasury (United Kingdom)": 1}
    assert rows(run(*WASHINGTON, text), "Treasury") == (apart if is_british else {"Treasury": 5})


def test_find_takes_the_plain_name_and_the_name_with_its_country(run):
    both = run(TOKYO, PARIS)
    assert len(both.find("Finance Ministry")) == 2
    for name in ("Finance Ministry (France)", "finance ministry, france"):
        assert ["ferry" in each.text for each in both.find(name)] == [True]


@pytest.mark.parametrize(
    ("shared", "other"),
    [
        ("Central Bank of Peru", "Central Bank of Tarvell"),
        ("Reserve Bank", "World Bank"),
        ("Grain Board", "Federal Reserve Board"),
        ("Bureau of Mines", "Board of Directors"),
        ("Labour Party", "Halvor Party"),
        ("Forest Service", "Forest Service Inc"),
        ("French Trade Commission", "European Commission"),
    ],
)
def test_only_a_name_that_countries_share_is_a_national_body(shared, other):
    assert national_body(name_spelling(shared, "corporation"))
    assert not national_body(name_spelling(other, "corporation"))
