import json
import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mucoref
from mucoref.annotators.common.schemas.discourse import QUOTES, SPEAKERS
from mucoref.annotators.common.schemas.mentions import MENTIONS
from mucoref.pipeline.layers import TOKENS

LINES = ["I sold the barn.", "I bought a boat.", "I kept my horse."]
PEOPLE = ["Greta Holm", "Piet Varga", "Greta Holm"]
LAYOUTS = [
    "{name}: {line}\n",
    "{name}:\n{line}\n\n",
    "{name}  00:0{n}\n{line}\n\n",
    "{name}   0:0{n}\n{line}\n",
    "{name} (00:0{n}):\n{line}\n\n",
    "{name} (00:0{n}): {line}\n",
    "{name} [10:0{n} AM] {line}\n",
    "{name} — Today at 10:0{n} AM\n{line}\n",
    "[{name}] 10:02:0{n}\n{line}\n\n",
    "00:00:0{n} {name}\n{line}\n",
    "[00:00:0{n}] {name}: {line}\n",
    "3/4/20, 10:0{n} - {name}: {line}\n",
    "[04.03.20, 10:0{n}:11] {name}: {line}\n",
    "10:02:0{n} From {name} to Everyone: {line}\n",
    "[10:0{n}] {handle}: {line}\n",
    "10:0{n} <{handle}> {line}\n",
    "<{handle}> {line}\n",
    "{handle}: {line}\n",
    "{handle}  10:0{n} AM\n{line}\n",
    "[2020-05-04T10:0{n}:11Z] {handle}: {line}\n",
    "{name}\n00:0{n}\n{line}\n\n",
    "00:0{n}\n{name}\n{line}\n\n",
    "**{name}:** {line}\n",
    "{name} - {line}\n",
    "{handle}> {line}\n",
    ">> {surname}: {line}\n",
    "MS. {surname}. {line}\n\n",
    "{surname}\n{line}\n\n",
    "{name} -- Chief Executive\n{line}\n\n",
]


def transcript(layout):
    return "".join(
        layout.format(name=name, handle=name.split()[0].lower(), surname=name.split()[1].upper(), line=line, n=number)
        for number, (name, line) in enumerate(zip(PEOPLE, LINES, strict=True))
    )


def chains_of_i(article):
    """For each `I`, the start of the first `I` in its chain."""
    starts = [each.start() for each in re.finditer(r"\bI\b", article.text)]
    chains = [[mention.start for mention in chain if mention.start in starts] for chain in article.chains]
    first = {start: chain[0] for chain in chains for start in chain}
    return [starts.index(first.get(start, start)) for start in starts]


@pytest.fixture(scope="module")
def turns(annotated):
    def find(text):
        article = annotated(text, "speakers")
        tokens = article.rows(TOKENS)
        return [
            (each.speaker, each.name, text[tokens[each.start].start : tokens[each.end - 1].end])
            for each in article.rows(SPEAKERS)
        ]

    return find


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_transcripts_and_chats(turns, layout, line_end):
    found = turns(transcript(layout).replace("\n", line_end))
    assert [(speaker, words) for speaker, _, words in found] == list(zip([0, 1, 0], LINES, strict=True))


@pytest.mark.parametrize("pipeline", ["penn", "default", "neural"])
def test_each_speaker_has_one_i_of_their_own(pipeline):
    articles = mucoref.resolve_all(map(transcript, LAYOUTS), pipeline=pipeline)
    assert dict(zip(LAYOUTS, map(chains_of_i, articles), strict=True)) == {layout: [0, 1, 0] for layout in LAYOUTS}


def stated_files():
    said = list(zip(PEOPLE, LINES, strict=True))
    rows = [
        "".join(f"t 0 0 {word} - - - - - {name.replace(' ', '_')} * -\n" for word in re.findall(r"\w+|\.", line))
        for name, line in said
    ]
    return {
        "a.conll": "#begin document (t)\n" + "\n".join(rows) + "\n#end document\n",
        "b.vtt": "WEBVTT\n\n" + "".join(f"00:01.000 --> 00:02.000\n<v {name}>{line}\n\n" for name, line in said),
        "c.sgm": "<DOC><TEXT>"
        + "".join(f"<TURN><SPEAKER>{name}</SPEAKER>{line}</TURN>" for name, line in said)
        + "</TEXT></DOC>",
        "d.eml": f"From: {PEOPLE[0]} <g@example.com>\n\n{LINES[0]}\n\n{PEOPLE[1]} wrote:\n> {LINES[1]}\n\n{LINES[2]}\n",
        "e.jsonl": json.dumps(
            {"sentences": [re.findall(r"\w+|\.", line) for line in LINES], "speakers": [[name] * 5 for name in PEOPLE]}
        ),
    }


@pytest.mark.parametrize("pipeline", ["penn", "default", "neural"])
def test_each_stated_speaker_has_one_i_of_their_own(tmp_path, pipeline):
    for name, content in stated_files().items():
        (tmp_path / name).write_text(content)
    run = mucoref.run(sorted(tmp_path.iterdir()), tmp_path / "run", pipeline=pipeline)
    assert list(map(chains_of_i, run)) == [[0, 1, 0]] * len(stated_files())
    for doc in "bcd":
        assert "Greta Holm" in {
            mention.text for chain in run[doc].chains for mention in chain if "my" in (each.text for each in chain)
        }


def test_quoted_replies_belong_to_their_authors(turns):
    text = (
        "I agree.\n\nOn 4 May 2020 at 9:10 AM Piet Varga <p@example.com> wrote:\n> I doubt\n> it.\n>\n"
        "> Greta Holm wrote:\n>> I won.\n> I lost.\n\nI left."
    )
    found = [(speaker, name, words[:7]) for speaker, name, words in turns(text)]
    piet = (1, "Piet Varga")
    assert found == [
        (0, "", "I agree"),
        (*piet, "I doubt"),
        (2, "Greta Holm", "I won."),
        (*piet, "I lost."),
        (0, "", "I left."),
    ]


def test_a_header_starts_an_earlier_message(turns):
    text = (
        "I agree.\n\n-----Original Message-----\n"
        "From: Piet Varga [mailto:p@example.com]\nSent: Monday\nSubject: Barn\n\nI doubt it."
    )
    assert turns(text)[1:] == [(1, "Piet Varga", "I doubt it.")]


def test_a_surname_is_the_one_speaker_who_bears_it(turns):
    labels = ["JOHN ADLER", "HOST", "MR. ADLER", "ANN LEE", "ANN", "HOST"]
    assert [speaker for speaker, *_ in turns("".join(f"{label}: I see.\n" for label in labels))] == [0, 1, 0, 2, 3, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Note: the mill is shut.\n\nSource: the mill.",
        "Oak: a tree.\nElm: a tree.\nAsh: a tree.\nYew: a tree.\nFir: a tree that we like.",
        "Prices\n\nThey rose.\n\nWages\n\nThey fell.\n\nPrices\n\nThey fell.\n\nWages\n\nWe saw them rise.",
        "I said we would meet at 10:30\nand that I would leave at 11:45\nif I could.",
        "In 1901 Holm wrote:\n\nThe barn is old.",
    ],
)
def test_no_turns(turns, text):
    assert turns(text) == []


_PIECES = ["\n", "\n\n", "> ", "Ann Lee", "bo", ": ", " 10:02", "I ", "?", " wrote:", "From: ", "To: ", "<bo> ", "Q. "]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(_PIECES), max_size=30))
def test_turns_lie_apart_and_each_is_a_passage(annotated, pieces):
    article = annotated("".join(pieces), "speakers", "quotes")
    turns = article.rows(SPEAKERS)
    assert all(one.end <= other.start for one, other in pairwise(turns))
    voices = {quote[:2]: quote.voice for quote in article.rows(QUOTES) if quote.kind == "turn"}
    pairs = {(turn.speaker, voices[turn[:2]]) for turn in turns}
    assert len(pairs) == len(dict(pairs)) == len(set(dict(pairs).values()))


@pytest.mark.parametrize("layout", ["{}  10:0{} AM\n", "[10:0{1}] {0}: "])
def test_the_time_of_a_turn_is_no_mention(annotated, layout):
    article = annotated(
        f"{layout.format('Greta Holm', 1)}I won.\n\n{layout.format('Piet Varga', 2)}I saw it.", "mentions"
    )
    forms = article.column(TOKENS, "form")
    assert {forms[head] for head in article.column(MENTIONS, "head")} <= {"Greta", "Holm", "Piet", "Varga", "I", "it"}


@pytest.mark.parametrize(
    "text",
    [
        "I won.\n\n> I lost.",
        ">> I won\nat last.\n>> I lost.",
        "I won.\n\nOn 4 May at 9:10, Piet wrote:\n\nI lost.",
        "I won.\n\n2020-05-04 9:10 GMT Piet <p@example.com>:\n> I lost.",
    ],
)
def test_a_speaker_needs_no_label_to_stand_apart(turns, text):
    assert [(speaker, words[:5]) for speaker, _, words in turns(text)] == [(0, "I won"), (1, "I los")]


def test_under_a_title_each_speaker_may_speak_once(turns):
    names = ["Operator", "speaker 2", "Adi", "Greta Holm", "Piet Varga", "Una Orr"]
    found = turns("Barn Inc. earnings call\n\n" + "".join(f"{name}: I will begin.\n\n" for name in names))
    assert [(speaker, name) for speaker, name, _ in found] == list(enumerate(names))


def test_a_speaker_is_the_same_after_a_long_silence():
    middle = "".join(f"{name}: The barn had a roof, a door and a loft. Did it?\n" for name in ("piet", "una") * 60)
    assert chains_of_i(mucoref.resolve(f"bo: I won.\n{middle}bo: I left.\nuna: I stayed.")) == [0, 0, 2]
