"""The rule annotators together, on the turns of phrase of a newswire."""

import pytest

import mucoref
from mucoref.annotators.common.schemas.entities import ENTITIES
from mucoref.pipeline.layers import TOKENS

CUT = "Tarvell Corp cut prices. "


def chains(text):
    return [{mention.text for mention in chain} for chain in mucoref.resolve(text, pipeline="penn").chains]


def corefer(text, one, other):
    return any({one, other} <= chain for chain in chains(text))


@pytest.fixture
def names(annotated):
    def find(text):
        article = annotated(text, "entities")
        forms = article.column(TOKENS, "form")
        return {" ".join(forms[name.start : name.end]): name.type for name in article.rows(ENTITIES)}

    return find


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He met High Commissioner Ida Prowse and thanked the High Commissioner.", {"Ida Prowse"}),
        ("They met U.S. Energy Secretary Ida Prowse.", {"U.S.", "Ida Prowse"}),
        ("They met Forestry Minister Ida Prowse.", {"Ida Prowse"}),
        ("Congress passed the Fairness in Lending Act.", {"Congress", "Fairness in Lending Act"}),
        ("The ship sailed to Bandar-e Orvane.", {"Bandar - e Orvane"}),
        ("It bid for S and W Halvex Plc.", {"S and W Halvex Plc"}),
    ],
)
def test_no_name_is_cut_out_of_an_office_or_a_longer_name(names, text, expected):
    assert set(names(text)) == expected


@pytest.mark.parametrize(
    ("text", "firm"),
    [
        ("Drexel Burnham Lambert raised the forecast.", "Drexel Burnham Lambert"),
        ("Prices will fall, said an analyst at Halvex Orren Lambert.", "Halvex Orren Lambert"),
        ("Prices will fall, Halvex Orren Lambert analyst Ida Prowse said.", "Halvex Orren Lambert"),
        ("Last spring Vostrenna bought two dairies.", "Vostrenna"),
        ("Quorvex will shut the depot.", "Quorvex"),
        ("Orrin Software reported a loss.", "Orrin Software"),
        ("Nestor Foods hired Ida Prowse.", "Nestor Foods"),
        ("They sued Marvin Robotics.", "Marvin Robotics"),
        ("DULUTH, March 3 (Wire) - Prices fell.", "Wire"),
    ],
)
def test_a_firm_is_not_taken_for_a_person(names, text, firm):
    assert names(text)[firm] == "corporation"


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("U.S. OIL <USOC.O> SETS SPLIT\n\nUnited States Oil Co set a split.", "U.S. OIL", "United States Oil Co"),
        ("J.R. Hope and Co sold a mill. Rivals of Hope were glad.", "J.R. Hope and Co", "Hope"),
        ("Orren & Prowse Plc grew. A bid by Orren and Prowse failed.", "Orren & Prowse Plc", "Orren and Prowse"),
        ("Steel General Inc rose. They bought Steel General shares.", "Steel General Inc", "Steel General"),
        ("United-Orbit Inc sold a mill. United-Orbit said sales rose.", "United-Orbit Inc", "United-Orbit"),
        ("Sand and Peat Corp cut its debt. S and P said sales rose.", "Sand and Peat Corp", "S and P"),
        ("The U.S. Food and Drug Bureau met. The FDB agreed.", "The U.S. Food and Drug Bureau", "The FDB"),
        ("The Board of Trade raised margins. The exchange will open early.", "The Board of Trade", "The exchange"),
        ("Tarvell Corp will build in Brazil. Demand in that country is growing.", "Brazil", "that country"),
        ("Finance Minister Ida Prowse came. The minister spoke.", "Finance Minister Ida Prowse", "The minister"),
        (CUT + "The company, which makes boilers, is small.", "Tarvell Corp", "The company"),
        ("Tarvell Corp said sales rose. Halvex Inc bid. The company said it agreed.", "Tarvell Corp", "The company"),
        (CUT + '"We expect growth," a spokesman said.', "Tarvell Corp", "We"),
        (CUT + '"We expect growth," chairman Ida Prowse said.', "Tarvell Corp", "We"),
        (CUT + '"We expect growth," Halvex Inc president Ida Prowse said.', "Halvex Inc", "We"),
        (CUT + '"We expect growth," said Ida Prowse, chairman of Halvex Inc.', "Halvex Inc.", "We"),
        ("Tarvell Corp said the approval will allow its mining unit to expand.", "Tarvell Corp", "its"),
        ("John Olsen spoke on Monday. Peter Berg would resign, he said.", "John Olsen", "he"),
        ("Prices fell, traders said. Farmers sold to the millers. Stocks are high, they said.", "traders", "they"),
    ],
)
def test_one_entity(text, one, other):
    assert corefer(text, one, other)


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        (CUT + '"We will strike," a union spokesman said.', "Tarvell Corp", "We"),
        (CUT + '"We want more," said Ida Prowse, a farmer.', "Tarvell Corp", "We"),
        (CUT + "A shareholder group bought a stake. The group wants seats.", "Tarvell Corp", "The group"),
        ("LOS ANGELES (AP) - Prices fell.", "LOS ANGELES", "AP"),
        ("The rebels made two calls. In the calls, they announced a truce.", "the calls", "they"),
        ("The Tarvell offer ended. The offer failed. The Halvex offer won.", "The Tarvell offer", "The Halvex offer"),
        ("It happened in Medellin, 100 meters from a school.", "Medellin", "100 meters"),
    ],
)
def test_two_entities(text, one, other):
    assert not corefer(text, one, other)


def test_the_owner_does_the_deed_and_not_its_revenue():
    assert corefer("Halvor Energy's revenue doubled. It bought a pipeline.", "It", "Halvor Energy")
    assert corefer("Halvor Energy's revenue doubled. It had been falling.", "It", "Halvor Energy's revenue")
