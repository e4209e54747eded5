import pytest

from mucoref.resources.recipes.corpora.treebanks import Document, penn_sentences
from mucoref.resources.recipes.examples.tag_conventions import in_gum_conventions


@pytest.mark.parametrize(
    ("tree", "tags"),
    [
        ("(VP (TO to) (VP (VB go) (PP (TO to) (NP (NN bed)))))", "TO VB IN NN"),
        ('(NP (" ") (NN one) (" ") (, ;) (" ") (NN 1999) (" "))', "`` NN '' : `` CD ''"),
        ("(VP (VBD left) (NP (JJ Grand) (NN Harbour) (NNS Mills)))", "VBD XX NNP NNPS"),
        ("(NP (JJ Grand) (NN Harbour) (NNS Mills))", "JJ NN NNS"),
    ],
)
def test_masc_tags_become_those_of_gum(tree, tags):
    [sentence] = in_gum_conventions(Document("one", "", penn_sentences(f"({tree})"))).sentences
    assert [word.tag for word in sentence.words] == tags.split()
