from mucoref.annotators.tagging.common import word_features as t


def test_case():
    cases = t.word_features(["élan", "Élan", "NATO", "1980s", "?!", "I"])[:, t.CASE]
    assert cases.tolist() == [t.SMALL, t.CAPITAL, t.ALL_CAPITALS, t.DIGIT, t.SIGN, t.CAPITAL]


def test_digits_are_alike_and_only_the_exact_form_heeds_case():
    year, other_year, small, capital = t.word_features(["1987", "2003", "öl", "Öl"])
    assert year.tolist() == other_year.tolist()
    assert small[t.LOWER] == capital[t.LOWER]
    assert small[t.EXACT] != capital[t.EXACT]


def test_suffixes():
    walking, talking, sing = t.word_features(["walking", "TALKING", "sing"])[:, t.SUFFIX :]
    assert walking.tolist() == talking.tolist()
    assert (walking == sing).tolist() == [True, True, True, False, False]


def test_word_classes_cover_inflected_forms():
    aardvarks, wombats, wombat, nonsense = t.word_features(["aardvarks", "Wombats", "wombat", "zzxqy"])[:, t.WORD_CLASS]
    assert aardvarks == wombats != wombat != nonsense == 0
