"""The kinds of fault that users report against coreference tools, each in several wordings.

In `[words|1]` the words are a mention's core. Equal numbers must share a chain, and different numbers must not.
"""

# ruff: noqa: E501
import json
import re
from functools import cache
from itertools import combinations

import pytest

import mucoref

MARK = re.compile(r"\[([^|\]]+)\|(\d)\]")
KINDS = {
    "characters outside the basic plane": [
        "🚀🌍 [Irene Maltravers|1] landed the glider on Friday. [She|1] praised [Oscar Bellwether|2] 👏 for the wing [he|2] had built.",
        "👨‍👩‍👧 [George Tamberlane|1] adopted twins 🍼 in May. [He|1] has since left [his|1] job.",
        "𝐍𝐞𝐰𝐬 🎻: [Alice Dornwick|1] sold [her|1] violin. [She|1] wants a cello.",
    ],
    "line ends and spaces": [
        "[Nora Quillfeather|1] left the firm on Friday.\r\n\r\n[She|1] had run it since 2010.\r\n\r\n[Simon Arkwell|2] said [he|2] would stay.\r\n",
        "[Paul\xa0Endersby|1] paid $2\xa0million on June\xa04. [He|1] said [his|1] children had agreed.",
        "\t\t  [Martha Sollenby|1] closed the mill on Monday.   [She|1] blamed the drought.",
        "\n\n   [Victor Hallamby|1] bought a vineyard\nlast spring. [He|1] expects\na harvest soon.",
    ],
    "typographic marks": [
        "The port’s “fast lane” scheme won’t return, [Diane Corvell|1] said on Monday. [She|1] called the union’s fears “groundless” and defended [her|1] record.",
        "“It’s over,” [Henry Palgrove|1] said — and [he|1] didn’t hide [his|1] relief.",
    ],
    "his and its": [
        "[Peter Vandermoor|1] leased [his|1] orchard in May. [Quorvex|2] will open [its|2] new depot on the site.",
        "[Zentavia|1] raised [its|1] forecast on Monday. [Linda Marchbank|2] sold [her|2] shares anyway.",
        "[Ostrelle|1] will close [its|1] Leeds office, and [James Corrowby|2] will lose [his|2] job.",
    ],
    "her as object and as owner": [
        "[Anna Felbridge|1] submitted [her|1] thesis in May. The examiners praised [her|1] and offered [her|1] a post.",
        "[Clara Winterbourne|1] lost [her|1] passport on Friday. The consulate helped [her|1] and sent [her|1] home.",
    ],
    "a team as they": [
        "[Kelbrook United|1] have lost four matches this month. [Their|1] coach resigned on Friday.",
        "[Harrowgate Wanderers|1] are top of the league. [They|1] play again on Sunday.",
        "The [Tolvern Hawks|1] won on Saturday. [Their|1] season ends in May.",
    ],
    "a pronoun that opens its own phrase": [
        "[Stephen Marlowby|1] was found alive on Monday. [His|1] sister had reported [him|1] missing. [His|1] sister later thanked the police.",
        "[Emma Castlereed|1] won the prize on Friday. [Her|1] publisher had nominated [her|1] in May. [Her|1] publisher plans a reprint.",
    ],
    "contractions": [
        "[Brian Tollgate|1] skipped the meeting on Monday. [He|1]'ll return on Friday despite [his|1] cold.",
        "[Megan Ashdowne|1] has left the band. [She|1]’s recording an album with [her|1] brother.",
    ],
    "two speakers say I": [
        '"[I|1] have done nothing wrong," [Arthur Pennywell|1] said. "[I|2] doubt that very much," [Grace Holloran|2] answered.',
        '[Walter Grimsdale|1] said, "[I|1] want a recount." [Frank Osterley|2] replied, "[I|2] won fairly."',
        "“[I|1] am staying,” said [Nina Carrowmore|1]. “[I|2] am not,” said [Judith Ellerby|2].",
    ],
    "a company says we": [
        '"[We|1] will repay [our|1] loans by May," [Dravonix|1] said in a statement.',
        '"[We|1] regret the delay to [our|1] customers," [Telmora|1] said in a press release.',
        '[Kestrane Inc.|1] said in a statement: "[We|1] stand by [our|1] figures."',
    ],
    "a spokesperson is not the company": [
        '[Olivia Brandreth|1], a spokeswoman for [Ventrix|2], said the plant had closed. "[I|1] am very sorry," [she|1] added.',
        '[Thomas Wexcombe|1], a lawyer for [Marlax|2], said the suit would fail. "[I|1] have seen the files," [he|1] said.',
    ],
    "one surname and two people": [
        "[Robert Kestrell|1] and [Alice Kestrell|2] were questioned on Friday. Mr. [Kestrell|1] said [he|1] knew nothing. Mrs. [Kestrell|2] said [she|2] had kept the books.",
        "[Susan Dalmore|1] sued [Peter Dalmore|2] in March. Ms. [Dalmore|1] says [she|1] is owed rent. Mr. [Dalmore|2] says [he|2] paid it.",
    ],
    "one title and two people": [
        "Judge [Harrowby|1] upheld the ruling, and Judge [Pellingham|2] dissented. [Harrowby|1] wrote that [he|1] saw no error. [Pellingham|2] wrote that [he|2] saw several.",
        "Governor [Tarkwell|1] praised the plan, but Governor [Osmundy|2] attacked it. [Tarkwell|1] said [she|1] would sign. [Osmundy|2] said [she|2] would sue.",
    ],
    "acronyms": [
        "[Baltrow Steel Works|1] has sued [Ormond Freight Lines|2]. [BSW|1] wants $4 million, but [OFL|2] denies any fault.",
        "The [Tarnish Valley Authority|1] hired [Corwen Data Services|2] in May. [CDS|2] will bill [TVA|1] monthly.",
    ],
    "two people as they": [
        "[Alan Pemberly and Ruth Oakshott|1] founded a school in 2009. [They|1] now teach 400 pupils.",
        "[Carla Venning and Tom Ashgrove|1] sailed to Iceland in June. [Their|1] boat is for sale.",
    ],
    "an it that refers to nothing": [
        "[Morvane|1] said [it|1] would cut prices. [It|2] is not clear whether rivals will follow.",
        "[Calturis|1] said [it|1] had found the fault. [It|2] seems that a valve had failed.",
        "[Nexora Corp.|1] said [it|1] would appeal. [It|2] is hard to say when a court will rule.",
    ],
    "full stops that end no sentence": [
        "Torvex Inc. President [Charles B. Wendmore|1] said [he|1] would visit Sen. [Alice Thornby|2] in Ft. Marlow on Feb. 3. [Wendmore|1] said [he|1] wants a loan.",
        "Dr. [Helen J. Ostrow|1] met Lt. Col. [Mark Denholt|2] at 9 a.m. on Oct. 2. [Ostrow|1] said [she|1] was satisfied.",
    ],
    "an unknown first name": [
        "[Tavrin Oskelund|1] defeated [William Hartsmere|2] in the final. [She|1] collects the cup on Sunday, and [he|2] will retire.",
        "[Quillon Desmarrow|1] succeeds [Margaret Thornleigh|2] as dean. [He|1] starts in May, and [she|2] will return to research.",
    ],
    "an unknown company": [
        "[Vantrex|1] has hired [Deborah Kinsmere|2] to run [its|1] design studio. [It|1] said [she|2] would join in April.",
        "[Orlumo|1] has appointed [David Fenwright|2] to head [its|1] sales team. [It|1] said [he|2] would be based in Oslo.",
    ],
    "reflexives": [
        '[Laura Denbrook|1] said that [Karen Mossgrave|2] had promoted [herself|2]. "[I|1] read the minutes [myself|1]," [Denbrook|1] said.',
        "[John Carrowby|1] believes that [Philip Eastmere|2] blames [himself|2] for the fire.",
    ],
    "a pronoun before its name": [
        "After [he|1] left the navy, [Martin Oakenshaw|1] opened a boatyard. [He|1] sold it in 2011.",
        "Although [she|1] had never acted, [Fiona Larchmont|1] won the part. [She|1] was only nineteen.",
        "In [his|1] first speech, [Edward Sallowby|1] promised lower taxes.",
    ],
    "a job title never overrules a pronoun or a title": [
        "The [nurse|1] finished [his|1] shift at noon. [He|1] went straight home.",
        "The [mechanic|1] said [she|1] would need [her|1] tools.",
        "Mrs. [Ardley|1], the chairman, said [she|1] would resign.",
        "Mr. [Pollard|1], a midwife, said [he|1] loves [his|1] work.",
    ],
}
TEXTS = [text for texts in KINDS.values() for text in texts]
CASES = [pytest.param(text, id=f"{kind} {n}") for kind, texts in KINDS.items() for n, text in enumerate(texts, 1)]
PIPELINES = ["penn", "default", "neural"]


@cache
def articles(pipeline):
    return dict(zip(TEXTS, mucoref.resolve_all([MARK.sub(r"\1", t) for t in TEXTS], pipeline=pipeline), strict=True))


def chain_at(article, start, end):
    around = [
        m for m in article.mentions if m.start <= start and end <= m.end and m.min_start < end and start < m.min_end
    ]
    return min(around, key=lambda mention: mention.end - mention.start).chain if around else None


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("text", CASES)
def test_the_marked_mentions_are_chained_as_marked(text, pipeline):
    article, marks = articles(pipeline)[text], []
    for mark in MARK.finditer(text):
        start = len(MARK.sub(r"\1", text[: mark.start()]))
        marks.append((mark[1], mark[2], chain_at(article, start, start + len(mark[1]))))
    wrong = [
        (words, others)
        for (words, number, chain), (others, other_number, other_chain) in combinations(marks, 2)
        if (number == other_number) != (chain is not None and chain == other_chain)
    ]
    assert not wrong, [[mention.text for mention in chain] for chain in article.chains]


@pytest.mark.parametrize("pipeline", PIPELINES)
@pytest.mark.parametrize("text", ["", " \r\n", "Update", "Withdrawn.", "***", "🙂"])
def test_next_to_no_text_gives_no_chains(text, pipeline):
    assert mucoref.resolve(text, pipeline=pipeline).chains == []


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_the_reference_cases(data, pipeline):
    cases = list(map(json.loads, (data / "cases/cases.jsonl").read_bytes().splitlines()))
    wrong = []
    for case, article in zip(cases, mucoref.resolve_all([c["text"] for c in cases], pipeline=pipeline), strict=True):
        for verdict in ("same", "different"):
            for pair in case.get(verdict, ()):
                one, other = (chain_at(article, *span) for span in pair)
                if (verdict == "same") != (one is not None and one == other):
                    wrong.append((case["id"], verdict, [case["text"][start:end] for start, end in pair]))
        if case.get("resolved", article.resolved) != article.resolved:
            wrong.append((case["id"], article.resolved))
        if not any(case.get(key) for key in ("same", "different", "resolved")) and article.chains:
            wrong.append((case["id"], article.chains))
    assert cases
    assert not wrong
