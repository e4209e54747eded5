import numpy as np

from mucoref.annotators.tagging.common.context import Context, features, parse_templates
from mucoref.annotators.tagging.common.word_features import word_features
from mucoref.annotators.tagging.common.word_types import WordTypes


def test_a_template_sees_its_own_sentence_alone():
    words = WordTypes(np.array([0, 1, 0, 1]), np.array([0, 2, 4]), word_features(["go", "on"]), np.zeros(2, np.int64))
    slots, types, tags, columns = Context.of(words, np.array([1, 2, 3, 2]))
    keys = features(types, tags, columns, slots, parse_templates(["word@-1 word@4 word", "tag@-1"]))
    assert (keys[:2] == keys[2:]).tolist() == [[True, True], [True, False]]
    assert keys[0, 0] != keys[1, 0]
