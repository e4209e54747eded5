import pytest

import mucoref

TEXT = "Halvor Corp shut a mill. Big Timber said it would sell land. Brill Corp sued. Brill Inc did not."
ALIASES = "# ours\nHalvör = Halvor Corp = Big Timber\n\nBrill Corp != Brill Inc\n"


def resolve(tmp_path, text, aliases, encoding="utf-8", **options):
    (tmp_path / "aliases.txt").write_bytes(aliases.encode(encoding))
    return mucoref.resolve(text, settings={"names.aliases": tmp_path / "aliases.txt"}, **options)


@pytest.mark.parametrize("pipeline", ["penn", "default"])
@pytest.mark.parametrize("scheme", ["muc7", "ontonotes"])
def test_aliases_join_and_part_names_under_every_pipeline(tmp_path, pipeline, scheme):
    article = resolve(tmp_path, TEXT, ALIASES, pipeline=pipeline, scheme=scheme)
    assert [[each.text for each in chain] for chain in article.chains] == [["Halvor Corp", "Big Timber", "it"]]
    assert [each.name for each in article.entities] == ["Halvör", "Brill Corp", "Brill Inc"]
    assert "said Halvör would" in article.resolved


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_means_the_same(tmp_path, encoding):
    aliases = ALIASES.replace("\n", "\r\n").replace("Big Timber", "BIG TIMBER")
    assert (
        resolve(tmp_path, TEXT, aliases, encoding).entities[0][:4] == resolve(tmp_path, TEXT, ALIASES).entities[0][:4]
    )


def test_an_alias_overrules_a_veto_and_spares_ordinary_words(tmp_path):
    article = resolve(
        tmp_path, "Orchard NV grew. Orchard Plc shrank. An orchard burned.", "Orchard = Orchard NV = Orchard Plc"
    )
    assert [[each.text for each in chain] for chain in article.chains] == [["Orchard NV", "Orchard Plc"]]


def test_aliases_hold_across_articles(tmp_path):
    for number, sentence in enumerate(TEXT.split(". ")):
        (tmp_path / "in").mkdir(exist_ok=True)
        (tmp_path / f"in/{number}.txt").write_text(f"{sentence}.")
    (tmp_path / "aliases.txt").write_text(ALIASES, "utf-8")
    run = mucoref.run(tmp_path / "in", tmp_path / "run", settings=[f"names.aliases={tmp_path / 'aliases.txt'}"])
    (tmp_path / "aliases.txt").unlink()
    found = {each.name: each.documents for each in run.entities}
    assert found == {"Halvör": ["0", "1"], "Brill Corp": ["2"], "Brill Inc": ["3"]}


@pytest.mark.parametrize("aliases", ["A = B\nC, D", "A = B\nC = B", "A = B\nB != A", "A = B\nC = D != E", "A = B\nC ="])
def test_a_bad_line_is_named(tmp_path, aliases):
    with pytest.raises(mucoref.MucorefError, match=r"aliases\.txt, line 2"):
        resolve(tmp_path, TEXT, aliases)
