import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.conllu import read_conllu
from mucoref.pipeline.scoring.api import score

FILE = """# newdoc id = mill
# global.Entity = eid-etype-head
# speaker = Bo
1-2 Ida's _ _ _ _ _ _ _ _
1 Ida _ PROPN NNP _ 3 nmod:poss _ Entity=(e1[1/2]-place-3(e2-person-1)
2 's _ PART POS _ 1 case _ _
3 mill _ NOUN NN _ 4 nsubj _ Entity=e1[1/2])
4 shut _ VERB VBD _ 0 root _ _
5 nearby _ ADV _ _ 3 advmod _ Entity=(e1[2/2]-place-3)|SpaceAfter=No
6 . _ PUNCT . _ 4 punct _ _

# newpar
1 The _ DET DT _ 2 det _ Entity=(e1-place
2 place _ NOUN NN _ 0 root _ Entity=e1)
2.1 _ _ _ _ _ _ _ _ Entity=(e2-person-1)
"""
FILE = "".join(line if line[0] == "#" else line.replace(" ", "\t") for line in FILE.splitlines(keepends=True))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_text_tags_and_trees_are_kept(line_end):
    [document] = read_conllu(FILE.replace("\n", line_end), "k")
    assert (document.doc, document.text) == ("mill", "Ida's mill shut nearby.\n\nThe place")
    assert document.sentences == [(0, 6), (6, 8)]
    assert [(word.tag, word.head, word.relation, word.speaker) for word in document.words[4::3]] == [
        ("ADV", 3, "advmod", "Bo"),
        ("NN", 0, "root", ""),
    ]


def test_heads_gaps_and_empty_nodes():
    [document] = read_conllu(FILE, "k")
    assert [document.text[slice(*each.head)] for each in document.mentions] == ["mill", "Ida", "place"]
    assert [document.text[slice(*gap)] for gap in document.mentions[0].gaps] == [" shut "]
    assert [each.chain for each in document.mentions] == [0, 1, 0]
    assert "no words" in document.warnings[0]


@pytest.mark.parametrize(("match", "right"), [("exact", 0), ("partial", 1), ("head", 1)])
def test_a_part_of_a_discontinuous_mention_matches_only_inexactly(match, right):
    response = FILE.replace("Entity=(e1[2/2]-place-3)|", "").replace("[1/2]", "")
    assert score(read_conllu(FILE, "k"), read_conllu(response, "r"), match=match).counts["muc"] == (right, 1, right, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Entity=e1)", "_", "k, line 13: .* never closed"),
        ("Entity=e1)", "Entity=e3)", "k, line 14: .* never opened"),
        ("Entity=e1)", "Entity=e1", "k, line 14: .* not well formed"),
        ("\tshut\t", " shut ", "k, line 8: .* not a token"),
    ],
)
def test_a_broken_file_is_named_with_its_line(right, wrong, message):
    with pytest.raises(InputError, match=message):
        read_conllu(FILE.replace(right, wrong), "k")
