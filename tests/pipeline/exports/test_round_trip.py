"""A CoNLL file comes back as it was, but for its coreference."""

import json
import re
import shutil

import pytest

import mucoref
from mucoref.pipeline.exports.tokenized import brackets
from mucoref.pipeline.layers import ChainMention
from mucoref.resources.recipes.corpora.files import archive_files

CONLLU = """# newdoc id = wharf/2
# global.Entity = GRP-etype
# sent_id = w7
# speaker = Una
# text = Tarvell Corp. can't sell its 12 000 barrels.
1 Tarvell Tarvell PROPN NNP _ 2 compound _ Entity=(4-organization
2 Corp. Corp. PROPN NNP _ 5 nsubj _ Entity=4)
3-4 can't _ _ _ _ _ _ _ _
3 ca can AUX MD _ 5 aux _ _
4 n't not PART RB _ 5 advmod _ _
5 sell sell VERB VB _ 0 root _ _
6 its its PRON PRP$ _ 8 nmod:poss _ Bridge=4<5|Discourse=joint|Entity=(5-place)|Gloss=own
7 12~000 12~000 NUM CD _ 8 nummod _ _
8 barrels barrel NOUN NNS _ 5 obj _ SpaceAfter=No
9 . . PUNCT . _ 5 punct _ _

# newdoc id = barn
# sent_id = b1
# text = The girl said she won
1 The the DET DT _ 2 det _ _
1.1 _ _ PRON _ _ _ _ 3:nsubj Entity=(9-person)
2 girl girl NOUN NN _ 3 nsubj _ _
3 said say VERB VBD _ 0 root _ _
4 she she PRON PRP _ 5 nsubj _ _
5 won win VERB VBD _ 3 ccomp _ _

"""
CONLLU = re.sub(r"(?m)^\d.*", lambda row: row[0].replace(" ", "\t").replace("~", " "), CONLLU)
CONLL = """#begin document (bc/talk/07); part 000
bc/talk/07  0  0  Walter   NNP    (TOP(S(NP*  -     -  -  Una_Lund  (PERSON*  (7
bc/talk/07  0  1  Hesketh  NNP    *)          -     -  -  Una_Lund  *)        7)
bc/talk/07  0  2  sold     VBD    (VP*        sell  -  -  Una_Lund  *         (8)
bc/talk/07  0  3  his      PRP$   (NP*        -     -  -  Una_Lund  *         -
bc/talk/07  0  4  barn     NN     *))         -     -  -  Una_Lund  *         -
bc/talk/07  0  5  /.       .      *))         -     -  -  Una_Lund  *         -

#end document
"""


def exported(folder, name, content, format):
    (folder / "in").mkdir(exist_ok=True)
    (folder / "in" / name).write_bytes(content.encode())
    run = mucoref.run(folder / "in", folder / "run", pipeline="penn")
    shutil.rmtree(folder / "in")
    return {path.name: path.read_bytes().decode() for path in mucoref.export(run, format, folder / format)}


def without_coreference(content):
    content = re.sub(r"# global\.Entity.*\n|(?<=[\t|])(Entity|Bridge|SplitAnte)=[^|\r\n]*\|?", "", content)
    return re.sub(r"(?m)(\||(?<=\t)_)(?=\r?$)", "", content)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_conllu(tmp_path, line_end):
    content = CONLLU.replace("\n", line_end)
    [(name, back)] = exported(tmp_path, "task.conllu", content, "conllu").items()
    assert (name, without_coreference(back)) == ("task.conllu", without_coreference(CONLLU))
    assert re.findall("global.Entity = (.*)", back) == ["eid-etype-head-other"]
    assert re.search(r"\tDiscourse=joint\|Entity=\(\w+-organization-1\)\|Gloss=own", back)
    # `girl` is the head, after an empty node.
    assert re.findall(r"-person-(\d)", back) == ["3", "1"]
    assert mucoref.score(tmp_path / "conllu", tmp_path / "run", match="head")["conll"].f1 == 1


def test_conllu_without_coreference_gets_its_header(tmp_path):
    [back] = exported(tmp_path, "blind.conllu", re.sub(r"# global.*\n", "", CONLLU), "conllu").values()
    assert back.splitlines()[:2] == ["# newdoc id = wharf/2", "# global.Entity = eid-etype-head-other"]
    assert back.count("global.Entity") == 1


def test_conll(tmp_path):
    content = CONLL + CONLL.replace("part 000", "part 001")
    expected = content.replace("(7", "(0").replace("7)\n", "0)\n").replace("(8)", "-")
    expected = re.sub(r"(his .*)-", r"\1(0)", expected)
    assert exported(tmp_path, "talk.gold_conll", content, "conll") == {"talk.gold_conll.conll": expected}


def test_other_formats_keep_the_speakers(tmp_path):
    [conllu] = exported(tmp_path, "a.conll", CONLL, "conllu").values()
    assert "# sent_id = bc_talk_07-1\n# speaker = Una_Lund\n" in conllu
    [line] = exported(tmp_path, "a.conll", CONLL, "jsonl").values()
    assert json.loads(line)["speakers"] == [["Una_Lund"] * 6]
    [conll] = exported(tmp_path, "a.jsonl", line, "conll").values()
    assert conll.splitlines()[1].split()[9] == "Una_Lund"


def test_marks_close_before_they_open():
    mentions = [ChainMention(*span, *span, chain) for chain, span in enumerate([(0, 2), (1, 3), (1, 2), (2, 3)])]
    marks = brackets(mentions, lambda each: str(each.chain), lambda each: str(each.chain))
    assert ["".join(marks[token]) for token in range(3)] == ["(0", "0)(1(2)", "(3)1)"]


def test_gum(data, tmp_path):
    for name, content in archive_files("gum/dev.tar.xz", "dep/GUM_[cn]*.conllu").items():
        (tmp_path / name).mkdir()
        [back] = exported(tmp_path / name, name, content.decode(), "conllu").values()
        assert without_coreference(back) == without_coreference(content.decode())
    assert list(tmp_path.iterdir())
