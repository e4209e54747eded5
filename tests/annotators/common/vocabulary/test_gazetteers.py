from mucoref.annotators.common.vocabulary import gazetteers
from mucoref.annotators.common.vocabulary.gazetteers import acronyms
from mucoref.annotators.common.vocabulary.word_lists import word_map, word_rows, word_set


def test_lists_ignore_comments_blank_lines_and_windows_habits(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes("\ufeff# A comment\r\n\r\nsir\tm\thonorific\r\nplc\r\n".encode())
    assert word_rows(path) == [["sir", "m", "honorific"], ["plc"]]
    assert word_map(path) == {"sir": "m\thonorific", "plc": ""}
    assert "plc" in word_set(path)


def test_first_names_know_their_sex_and_other_uses():
    assert gazetteers.first_name("Mary").female > 0.95 > gazetteers.first_name("Pat").female > 0.05
    assert [gazetteers.first_name(name).also for name in ("April", "Georgia", "John")] == ["time", "place", "-"]
    assert gazetteers.first_name("Halvex") is None


def test_titles_ignore_case_and_full_stops():
    assert gazetteers.title("MRS.") == ("f", "honorific")


def test_acronyms_may_skip_small_words_and_designators():
    assert {"bc", "boc"} <= acronyms(["bank", "of", "corvantia", "ltd"])
    assert "t&s" in acronyms(["tarvell", "and", "sons"])
    assert not acronyms(["halvex", "inc"]) - {"hi"}
