import pytest

import mucoref
from mucoref.annotators.answers.referents.cards import Traits
from mucoref.annotators.answers.referents.merging import identify
from mucoref.pipeline.layers.answers import Profile


def test_every_chain_has_a_name_and_a_type_and_lone_names_count():
    article = mucoref.resolve(
        "Halvor Corp hired Nora Quill in Duluth. Halvor paid her well. A boat sank, and it rotted."
    )
    rows = [(each.name, each.type, each.aliases, each.mentions) for each in article.entities]
    assert rows == [
        ("Halvor Corp", "corporation", ["Halvor"], 2),
        ("Nora Quill", "person", [], 2),
        ("Duluth", "place", [], 1),
        ("the boat", "other", [], 2),
    ]
    assert [(chain.name, chain.type) for chain in article.chains] == [row[:2] for row in rows if row[3] > 1]
    assert [article.text[start:end] for start, end in article.entities[1].spans["1"]] == ["Nora Quill", "her"]


def test_a_name_after_its_description_names_the_chain_and_counts_once():
    article = mucoref.resolve("Ferry fleet manager Aldo Roke would not name the buyer. He is due to retire.")
    assert [(each.name, each.mentions) for each in article.entities] == [("Aldo Roke", 2)]
    assert article.resolved.endswith("Aldo Roke is due to retire.")


def test_of_unrelated_names_in_a_chain_the_commoner_names_it():
    article = mucoref.resolve('Orvex Inc (the "Norvale Holdings") grew. Later Orvex hired.', pipeline="penn")
    assert [chain.name for chain in article.chains] == ["Orvex Inc"]


def person(name, **traits):
    return Profile(name, "person", (name,), Traits(**traits).written())


def firm(name, *aliases, **traits):
    return Profile(name, "corporation", (name, *aliases), Traits(**traits).written())


@pytest.mark.parametrize(
    "profiles",
    [
        [firm("Halvor Corp"), firm("Halvor"), firm("Halvor Corporation"), Profile("Halvor", "other", (), "")],
        [firm("Norvale Power Systems Inc"), firm("NPS")],
        [firm("Brill Mining Corp", "BRLM", ticker="BRLM"), firm("Brill", ticker="BRLM.O"), firm("BRLM")],
        [firm("Norvale Power Systems Inc"), person("NPS")],
        [firm("Halvor Mining Corp", "Halvor"), person("Halvor")],
        [Profile("Ida Varlowe", "person", ("Ida Varlowe", "Varlowe"), ""), firm("Varlowe")],
        [firm("U.S. Department of Fisheries"), firm("Fisheries Department")],
        [person("William Norcombe"), person("Bill Norcombe"), person("W. Norcombe"), person("Norcombe")],
        [Profile("U.S.", "place", (), ""), Profile("United States", "place", (), "")],
    ],
)
def test_variants_are_one_entity_under_its_full_name(profiles):
    [identity] = set(identify(dict.fromkeys(profiles, 1)).values())
    assert len(identity.name.split()) > 1


@pytest.mark.parametrize(
    "profiles",
    [
        [person("Edward Adler"), person("Thomas Adler"), person("Adler")],
        [person("Ann Adler", field="politics"), person("Ann Adler", field="sport")],
        [person("Ann Norcombe"), person("Norcombe", sex="m")],
        [person("Jordan", title="mr", sex="m"), Profile("Jordan", "place", (), ""), firm("Jordan Inc")],
        [firm("Smith Mining Corp", "Smith"), person("Smith")],
        [firm("Tarvell Bank Corp", "Tarvell"), Profile("Tarvell", "place", (), "")],
        [firm("Halvor NV"), firm("Halvor Plc")],
        [firm("Halvor Mining Corp"), firm("Halvor Foods Inc"), firm("Halvor")],
        [firm("Brill Mining Corp", ticker="BMC"), firm("Baxter Mills Co", ticker="BMC")],
        [firm("Bank of Tarvell", "Bank"), firm("Bank")],
        [firm("Halvor Corp", is_listed=True), firm("Halvor Inc", is_listed=True)],
    ],
)
def test_namesakes_stay_apart(profiles):
    assert len(set(identify(dict.fromkeys(profiles, 1)).values())) == len(profiles)


def test_of_two_equally_common_spellings_the_accented_one_is_the_name():
    [identity] = set(identify({person("Jose Nunez"): 1, person("José Núñez"): 1}).values())
    assert identity.name == "José Núñez"
