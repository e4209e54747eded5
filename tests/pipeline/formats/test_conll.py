import pytest

from mucoref.pipeline.errors import InputError
from mucoref.pipeline.formats.conll import read_conll

FILE = """#begin document (mill); part 000
mill 0 0 Ida    NNP  (TOP(S(NP*  -    - - Bo * (1|(2)
mill 0 1 's     POS  *           -    - - Bo * -
mill 0 2 mill   NN   *)          -    - - Bo * 1)
mill 0 3 shut   VBD  (VP*)))     shut - - Bo * -

mill 0 0 -LRB-  -LRB- (TOP(NP*   -    - - -  * -
mill 0 1 It     PRP  *))         -    - - -  * (1)
#end document
#begin document (mill); part 002
Go -
# (4)
#end document
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_documents_keep_their_words_sentences_and_chains(line_end):
    first, second = read_conll(FILE.replace("\n", line_end), "k")
    assert (first.doc, first.text, first.sentences) == ("mill", "Ida 's mill shut\n( It", [(0, 4), (4, 6)])
    assert first.words[0][3:7] == ("Ida", "NNP", "(TOP(S(NP*", "Bo")
    chains = [[first.text[each.start : each.end] for each in chain] for chain in first.chains()]
    assert chains == [["Ida 's mill", "It"], ["Ida"]]
    assert (second.doc, second.text, len(second.mentions)) == ("mill#2", "Go #", 1)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("* 1)", "* -", "k, line 2: .* never closed"),
        ("* 1)", "* 3)", "k, line 4: .* never opened"),
        ("* 1)", "* one", "k, line 4: .* not a coreference mark"),
        ("#end document\n#begin", "#begin", "k, line 1: .* never ends"),
        ("#end document\n#begin", "#end document\nstray -\n#begin", "k, line 10: .* outside"),
    ],
)
def test_a_broken_file_is_named_with_its_line(right, wrong, message):
    with pytest.raises(InputError, match=message):
        read_conll(FILE.replace(right, wrong), "k")


def test_a_document_without_a_name_takes_that_of_its_file():
    [document] = read_conll("# begin document\n0 Ida (1)\n# end document\n", "keys/mill.conll")
    assert document.doc == "mill"
